// The state behind everygrad/autocast.h. Autocast applies only to the ops that the user calls, and not to those that an
// op is composed of. ops/autocast.h says what it does to each op.
#pragma once

#include <optional>

#include "everygrad/autocast.h"
#include "everygrad/tensor.h"

namespace everygrad::autograd {

/// Returns the autocast dtype for an op that is called here. Inside another op there is none.
std::optional<DType> active_autocast_dtype();

/// As `AutocastGuard`, but it also works inside a `Call`: the ops that are called next count as the user's.
class AutocastRegion {
 public:
  explicit AutocastRegion(std::optional<DType> dtype);
  ~AutocastRegion();
  AutocastRegion(const AutocastRegion&) = delete;
  AutocastRegion& operator=(const AutocastRegion&) = delete;

 private:
  AutocastGuard guard_;
  int previous_depth_;
};

/// Converts a floating-point tensor to the autocast dtype. A tensor that is converted again before autocast ends, like
/// the weight of a recurrent layer, shares the first copy. Each use still has its own place in the autograd graph, so
/// the gradients are added in the dtype of `tensor`.
Tensor to_autocast_dtype(const Tensor& tensor);

}  // namespace everygrad::autograd
