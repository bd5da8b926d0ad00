#pragma once

#include <cmath>

#include "everygrad/tensor.h"

namespace everygrad::nn {

/// Applies PyTorch's default initialisation of a weight or bias: uniform within +-1 / sqrt(fan_in).
inline Tensor draw(const Tensor& tensor, int64_t fan_in) {
  const double bound = fan_in > 0 ? 1 / std::sqrt(static_cast<double>(fan_in)) : 0;
  return tensor.uniform_(-bound, bound);
}

}  // namespace everygrad::nn
