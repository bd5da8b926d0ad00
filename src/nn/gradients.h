// What modules and optimizers both do to a list of parameters.
#pragma once

#include <vector>

#include "everygrad/tensor.h"

namespace everygrad::nn {

/// Clears each gradient, or fills it with zeros.
void zero_grads(const std::vector<Tensor>& parameters, bool set_to_none);

}  // namespace everygrad::nn
