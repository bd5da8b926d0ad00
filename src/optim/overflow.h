// Finds gradients that have overflowed, without reading them back from the device.
#pragma once

#include <vector>

#include "everygrad/optim.h"

namespace everygrad::optim {

/// The lowest scale that a GradScaler backs off to, which is float16's smallest normal number. A scale of zero would
/// turn every gradient into NaN when it is divided out.
inline constexpr double kLowestScale = 0x1p-14;

/// Returns the gradient of each parameter that has one.
std::vector<Tensor> gradients_of(const Optimizer& optimizer);

/// Returns a bool scalar that is true if any element is infinite or NaN. There must be at least one tensor, and the
/// result is on its device.
Tensor has_non_finite(const std::vector<Tensor>& tensors);

}  // namespace everygrad::optim
