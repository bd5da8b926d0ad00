#include "everygrad/nn/losses.h"

namespace everygrad::nn {
namespace {

/// Swaps `weight` and `pos_weight` with the fields of the same name in `options`, if it has them.
void exchange_weights(auto& options, Tensor& weight, Tensor& pos_weight) {
  if constexpr (requires { options.weight; }) std::swap(options.weight, weight);
  if constexpr (requires { options.pos_weight; }) std::swap(options.pos_weight, pos_weight);
}

}  // namespace

template <class Options>
Loss::Loss(Tensor (*function)(const Tensor&, const Tensor&, const Options&), const Options& options) {
  Options without_weights = options;
  exchange_weights(without_weights, weight, pos_weight);
  // Copy the weights, so that moving the module to another device does not move the caller's tensors.
  for (Tensor* buffer : {&weight, &pos_weight}) {
    if (buffer->defined()) *buffer = buffer->detach().clone();
  }
  register_buffer("weight", weight);
  register_buffer("pos_weight", pos_weight);
  function_ = [this, function, without_weights](const Tensor& input, const Tensor& target) {
    Options with_weights = without_weights;
    Tensor weights[] = {weight, pos_weight};
    exchange_weights(with_weights, weights[0], weights[1]);
    return function(input, target, with_weights);
  };
}

CrossEntropyLoss::CrossEntropyLoss(const CrossEntropyOptions& options) : Loss(cross_entropy, options) {}

NLLLoss::NLLLoss(const NLLLossOptions& options) : Loss(nll_loss, options) {}

BCELoss::BCELoss(const BinaryCrossEntropyOptions& options) : Loss(binary_cross_entropy, options) {}

BCEWithLogitsLoss::BCEWithLogitsLoss(const BinaryCrossEntropyWithLogitsOptions& options)
    : Loss(binary_cross_entropy_with_logits, options) {}

KLDivLoss::KLDivLoss(const KLDivOptions& options) : Loss(kl_div, options) {}

MSELoss::MSELoss(const ErrorLossOptions& options) : Loss(mse_loss, options) {}

L1Loss::L1Loss(const ErrorLossOptions& options) : Loss(l1_loss, options) {}

HuberLoss::HuberLoss(const HuberLossOptions& options) : Loss(huber_loss, options) {}

SmoothL1Loss::SmoothL1Loss(const SmoothL1LossOptions& options) : Loss(smooth_l1_loss, options) {}

SoftMarginLoss::SoftMarginLoss(const SoftMarginLossOptions& options) : Loss(soft_margin_loss, options) {}

MultiLabelSoftMarginLoss::MultiLabelSoftMarginLoss(const BinaryCrossEntropyOptions& options)
    : Loss(multilabel_soft_margin_loss, options) {}

HingeEmbeddingLoss::HingeEmbeddingLoss(const HingeEmbeddingLossOptions& options)
    : Loss(hinge_embedding_loss, options) {}

MultiMarginLoss::MultiMarginLoss(const MultiMarginLossOptions& options) : Loss(multi_margin_loss, options) {}

PoissonNLLLoss::PoissonNLLLoss(const PoissonNLLLossOptions& options) : Loss(poisson_nll_loss, options) {}

}  // namespace everygrad::nn
