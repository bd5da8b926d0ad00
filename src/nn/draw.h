#pragma once

#include <cmath>

#include "everygrad/tensor.h"

namespace everygrad::nn {

/// PyTorch's usual start for a weight or a bias: uniform within 1 / sqrt(the number of inputs to one output).
inline Tensor draw(const Tensor& tensor, int64_t fan_in) {
  const double bound = fan_in > 0 ? 1 / std::sqrt(static_cast<double>(fan_in)) : 0;
  return tensor.uniform_(-bound, bound);
}

}  // namespace everygrad::nn
