// Gradient helpers shared by modules and optimizers.
#pragma once

#include <vector>

#include "everygrad/tensor.h"

namespace everygrad::nn {

/// Clears each gradient. If `set_to_none` is false, fills it with zeros instead.
void zero_grads(const std::vector<Tensor>& parameters, bool set_to_none);

}  // namespace everygrad::nn
