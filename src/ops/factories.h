// What the factories share with the random ones, and what others need of those.
#pragma once

#include "everygrad/random.h"
#include "ops/common.h"

namespace everygrad::ops {

inline Device device_of(const TensorOptions& options) { return options.device ? *options.device : default_device(); }

/// `options`, with the dtype and device of `input` where it names none.
inline TensorOptions options_like(const Tensor& input, const TensorOptions& options) {
  return {options.dtype.value_or(input.dtype()), options.device.value_or(input.device()), options.requires_grad};
}

/// A new tensor as `options` ask for it, which is as `dtype` if they name none.
inline Tensor apply_options(const Tensor& tensor, const TensorOptions& options, DType dtype) {
  const Tensor result = to(tensor, options.dtype.value_or(dtype));
  return options.requires_grad ? result.requires_grad_() : result;
}

/// The integers below `count` in a random order.
std::vector<int32_t> shuffled(size_t count, Generator random);

}  // namespace everygrad::ops
