// What the distributions share.
#pragma once

#include <array>

#include "everygrad/distributions.h"
#include "ops/common.h"

namespace everygrad::distributions {

/// Returns two parameters as float32 tensors of one shape. Two numbers go to the default device.
std::array<Tensor, 2> broadcast_pair(const Operand& a, const Operand& b);

inline Tensor positive(const Tensor& parameter, const char* rule) {
  return ops::require_differentiable(parameter, gt(parameter, 0), rule);
}

/// Returns `value`, and checks that all of `is_possible` is true.
inline Tensor within_support(const Tensor& value, const Tensor& is_possible) {
  return ops::require_differentiable(value, is_possible, "a value is outside the distribution's support");
}

/// Draws from the open interval (0, 1), on the device of `like`.
inline Tensor open_uniform(const Shape& shape, const Tensor& like) {
  return maximum(rand(shape, {.device = like.device()}), 0x1p-25);
}

/// Returns `other` as the class of `self`.
template <class Class>
const Class& same_class(const Class* /*self*/, const Distribution& other) {
  return static_cast<const Class&>(other);
}

}  // namespace everygrad::distributions
