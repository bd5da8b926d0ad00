// Helpers that the plain and the random factories share.
#pragma once

#include "everygrad/random.h"
#include "ops/common.h"

namespace everygrad::ops {

inline Device device_of(const TensorOptions& options) { return options.device ? *options.device : default_device(); }

/// Returns `options`, with the dtype and the device of `input` as defaults.
inline TensorOptions options_like(const Tensor& input, const TensorOptions& options) {
  return {options.dtype.value_or(input.dtype()), options.device.value_or(input.device()), options.requires_grad};
}

/// Applies the dtype and `requires_grad` of `options` to a new tensor. `dtype` is the default.
inline Tensor apply_options(const Tensor& tensor, const TensorOptions& options, DType dtype) {
  const Tensor result = to(tensor, options.dtype.value_or(dtype));
  return options.requires_grad ? result.requires_grad_() : result;
}

/// Returns the integers below `count` in a random order.
std::vector<int32_t> shuffled(size_t count, Generator random);

}  // namespace everygrad::ops
