// PyTorch's `torch.autocast`, for mixed precision. While it is on, matrix products, convolutions and attention convert
// their inputs to a 16-bit dtype, and ops that need the range, such as losses, convert theirs to float32.
#pragma once

#include <optional>

#include "everygrad/dtype.h"

namespace everygrad {

/// Returns the dtype that autocast converts to, or nothing if autocast is off.
std::optional<DType> get_autocast_dtype();
/// Turns autocast on with float16 or bfloat16, or off with no dtype.
void set_autocast_dtype(std::optional<DType> dtype);

/// Turns autocast on or off until the guard goes out of scope.
class AutocastGuard {
 public:
  explicit AutocastGuard(std::optional<DType> dtype) : previous_(get_autocast_dtype()) { set_autocast_dtype(dtype); }
  ~AutocastGuard() { set_autocast_dtype(previous_); }
  AutocastGuard(const AutocastGuard&) = delete;
  AutocastGuard& operator=(const AutocastGuard&) = delete;

 private:
  std::optional<DType> previous_;
};

}  // namespace everygrad
