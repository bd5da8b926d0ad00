// Helpers for ops on 16-bit floats. Every op rounds its result, so an op of several steps widens its inputs with
// `upcast`, computes in float32, and rounds once with `downcast`. Its gradient function does the same, except that
// `backward` does the rounding. What it saves for backward is the 16-bit tensor, if that is large.
#pragma once

#include <initializer_list>

#include "ops/common.h"

namespace everygrad::ops {

/// As `upcast` of a tensor. A number stays as it is.
inline Operand upcast(const Operand& operand) { return operand.scalar() ? operand : Operand(upcast(operand.tensor())); }

/// Rounds a result that was computed in float32 to `dtype`, if that is a 16-bit float.
inline Tensor downcast(const Tensor& result, DType dtype) { return is_half(dtype) ? to(result, dtype) : result; }

/// As `check_floating`, but the floating-point dtypes may differ.
inline void check_any_floating(std::initializer_list<Tensor> tensors) {
  for (const Tensor& tensor : tensors) {
    if (tensor.defined() || &tensor == tensors.begin()) check_floating({tensor});
  }
  check_same_device(tensors);
}

}  // namespace everygrad::ops
