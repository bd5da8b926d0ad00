// Clearing and clipping gradients. Clipping always multiplies, even by 1, to avoid reading the norm back to the host.
#include "nn/gradients.h"

#include <cmath>

#include "everygrad/nn/utils.h"
#include "ops/common.h"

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

Tensor utils::clip_grad_norm_(const TensorList& parameters, double max_norm, double norm_type,
                              bool error_if_nonfinite) {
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
    // The norm is float32, since that of float16 gradients may not fit float16.
    const Tensor wide = ops::upcast(grad);
    const Tensor part = std::isinf(norm_type) ? wide.abs().max()
                        : norm_type == 2      ? wide.square().sum()
                                              : wide.abs().pow(norm_type).sum();
    parts.push_back(part.to(grads.front().device()));
  }
  if (grads.empty()) return zeros({});

  Tensor norm = std::isinf(norm_type) ? stack(parts).max() : stack(parts).sum().pow(1 / norm_type);
  if (error_if_nonfinite) norm = ops::require(norm, isfinite(norm), "the norm of the gradients is not finite");
  const Tensor scale = (max_norm / (norm + 1e-6)).clamp({}, 1.0);
  for (const Tensor& grad : grads) grad.mul_(scale.to(grad.device()));
  return norm;
}

void utils::clip_grad_value_(const TensorList& parameters, double clip_value) {
  const Call call("clip_grad_value_");
  check(clip_value >= 0, "clip_value must not be negative: ", clip_value);
  const NoGradGuard no_grad;
  for (const Tensor& parameter : parameters) {
    if (parameter.grad().defined()) parameter.grad().clamp_(-clip_value, clip_value);
  }
}

}  // namespace everygrad::nn
