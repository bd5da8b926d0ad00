#include "everygrad/autocast.h"

#include "base/check.h"
#include "base/dtype.h"

namespace everygrad {
namespace {

std::optional<DType> autocast_dtype;

}  // namespace

std::optional<DType> get_autocast_dtype() { return autocast_dtype; }

void set_autocast_dtype(std::optional<DType> dtype) {
  if (dtype) check(is_half(*dtype), "autocast: the dtype must be float16 or bfloat16, not ", *dtype);
  autocast_dtype = dtype;
}

}  // namespace everygrad
