// The last part of Adam's update, which its variants share. Both bias corrections are folded into the step size and
// eps, which leaves one square root and one division for each element.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "everygrad/operators.h"
#include "nn/numbers.h"

namespace everygrad::optim {

/// Returns the step size and eps at `step`, as `Optimizer::step_factors` does.
inline std::vector<Operand> adam_factors(const Numbers& options, const Operand& step) {
  const double lr = nn::number_at(options, "lr"), eps = nn::number_at(options, "eps");
  const double beta1 = nn::number_at(options, "beta1"), beta2 = nn::number_at(options, "beta2");
  if (step.scalar()) {
    const double root_correction = std::sqrt(1 - std::pow(beta2, step.scalar()->value()));
    return {lr * root_correction / (1 - std::pow(beta1, step.scalar()->value())), eps * root_correction};
  }
  // In float32, 1 - beta^step would lose most of its digits for a beta near 1. The bound keeps log(0) finite.
  const auto correction = [&](double beta) { return -(step.tensor() * std::max(std::log(beta), -100.0)).expm1(); };
  const Tensor root_correction = correction(beta2).sqrt();
  return {lr * root_correction / correction(beta1), eps * root_correction};
}

/// Returns the amount to subtract from a parameter, given its two moments and the result of `adam_factors`.
inline Tensor adam_ratio(const Tensor& mean, const Tensor& square, const std::vector<Operand>& factors) {
  return mean / (square.sqrt() + factors[1]) * factors[0];
}

}  // namespace everygrad::optim
