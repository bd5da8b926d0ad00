// Clearing and clipping gradients. Clipping always multiplies, by 1 if need be, so that it never reads the norm back.
#include "nn/gradients.h"

#include <cmath>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/nn.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"

namespace everygrad::nn {

void zero_grads(const std::vector<Tensor>& parameters, bool set_to_none) {
  const NoGradGuard no_grad;
  for (const Tensor& parameter : parameters) {
    if (set_to_none) {
      parameter.set_grad({});
    } else if (const Tensor grad = parameter.grad(); grad.defined()) {
      grad.zero_();
    }
  }
}

Tensor utils::clip_grad_norm_(const std::vector<Tensor>& parameters, double max_norm, double norm_type) {
  const Call call("clip_grad_norm_");
  check(max_norm >= 0, "max_norm must not be negative: ", max_norm);
  check(norm_type > 0, "norm_type must be positive: ", norm_type);
  const NoGradGuard no_grad;

  std::vector<Tensor> grads;
  std::vector<Tensor> parts;
  for (const Tensor& parameter : parameters) {
    const Tensor grad = parameter.grad();
    if (!grad.defined() || grad.numel() == 0) continue;
    grads.push_back(grad);
    const Tensor part = std::isinf(norm_type) ? grad.abs().max()
                        : norm_type == 2      ? grad.square().sum()
                                              : grad.abs().pow(norm_type).sum();
    parts.push_back(part.to(grads.front().device()));
  }
  if (grads.empty()) return zeros({});

  Tensor norm = std::isinf(norm_type) ? stack(parts).max() : stack(parts).sum().pow(1 / norm_type);
  const Tensor scale = (max_norm / (norm + 1e-6)).clamp({}, 1.0);
  for (const Tensor& grad : grads) grad.mul_(scale.to(grad.device()));
  return norm;
}

}  // namespace everygrad::nn
