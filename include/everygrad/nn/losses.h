// The losses of functional.h, as modules. Declarations follow the conventions in nn.h.
#pragma once

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

/// The base class of the losses. `weight` and `pos_weight` from the options become buffers.
class Loss : public Module {
 public:
  Tensor forward(const Tensor& input, const Tensor& target) { return function_(input, target); }

  OptionalTensor weight;
  OptionalTensor pos_weight;

 protected:
  template <class Options>
  Loss(Tensor (*function)(const Tensor&, const Tensor&, const Options&), const Options& options);

 private:
  std::function<Tensor(const Tensor&, const Tensor&)> function_;
};

/// Computes `cross_entropy`.
class CrossEntropyLoss : public Loss {
 public:
  explicit CrossEntropyLoss(const CrossEntropyOptions& options = {});
};

/// Computes `nll_loss`.
class NLLLoss : public Loss {
 public:
  explicit NLLLoss(const NLLLossOptions& options = {});
};

/// Computes `binary_cross_entropy`.
class BCELoss : public Loss {
 public:
  explicit BCELoss(const BinaryCrossEntropyOptions& options = {});
};

/// Computes `binary_cross_entropy_with_logits`.
class BCEWithLogitsLoss : public Loss {
 public:
  explicit BCEWithLogitsLoss(const BinaryCrossEntropyWithLogitsOptions& options = {});
};

/// Computes `kl_div`.
class KLDivLoss : public Loss {
 public:
  explicit KLDivLoss(const KLDivOptions& options = {});
};

/// Computes `mse_loss`.
class MSELoss : public Loss {
 public:
  explicit MSELoss(const ErrorLossOptions& options = {});
};

/// Computes `l1_loss`.
class L1Loss : public Loss {
 public:
  explicit L1Loss(const ErrorLossOptions& options = {});
};

/// Computes `huber_loss`.
class HuberLoss : public Loss {
 public:
  explicit HuberLoss(const HuberLossOptions& options = {});
};

/// Computes `smooth_l1_loss`.
class SmoothL1Loss : public Loss {
 public:
  explicit SmoothL1Loss(const SmoothL1LossOptions& options = {});
};

/// Computes `soft_margin_loss`.
class SoftMarginLoss : public Loss {
 public:
  explicit SoftMarginLoss(const SoftMarginLossOptions& options = {});
};

/// Computes `multilabel_soft_margin_loss`.
class MultiLabelSoftMarginLoss : public Loss {
 public:
  explicit MultiLabelSoftMarginLoss(const BinaryCrossEntropyOptions& options = {});
};

/// Computes `hinge_embedding_loss`.
class HingeEmbeddingLoss : public Loss {
 public:
  explicit HingeEmbeddingLoss(const HingeEmbeddingLossOptions& options = {});
};

/// Computes `multi_margin_loss`.
class MultiMarginLoss : public Loss {
 public:
  explicit MultiMarginLoss(const MultiMarginLossOptions& options = {});
};

/// Computes `poisson_nll_loss`.
class PoissonNLLLoss : public Loss {
 public:
  explicit PoissonNLLLoss(const PoissonNLLLossOptions& options = {});
};

/// Computes `margin_ranking_loss`.
class MarginRankingLoss : public Module {
 public:
  explicit MarginRankingLoss(const MarginLossOptions& options = {}) : options_(options) {}
  Tensor forward(const Tensor& input1, const Tensor& input2, const Tensor& target) {
    return margin_ranking_loss(input1, input2, target, options_);
  }

 private:
  MarginLossOptions options_;
};

/// Computes `cosine_embedding_loss`.
class CosineEmbeddingLoss : public Module {
 public:
  explicit CosineEmbeddingLoss(const MarginLossOptions& options = {}) : options_(options) {}
  Tensor forward(const Tensor& input1, const Tensor& input2, const Tensor& target) {
    return cosine_embedding_loss(input1, input2, target, options_);
  }

 private:
  MarginLossOptions options_;
};

/// Computes `triplet_margin_loss`.
class TripletMarginLoss : public Module {
 public:
  explicit TripletMarginLoss(const TripletMarginLossOptions& options = {}) : options_(options) {}
  Tensor forward(const Tensor& anchor, const Tensor& positive, const Tensor& negative) {
    return triplet_margin_loss(anchor, positive, negative, options_);
  }

 private:
  TripletMarginLossOptions options_;
};

/// Computes `gaussian_nll_loss`.
class GaussianNLLLoss : public Module {
 public:
  explicit GaussianNLLLoss(const GaussianNLLLossOptions& options = {}) : options_(options) {}
  Tensor forward(const Tensor& input, const Tensor& target, const Operand& var) {
    return gaussian_nll_loss(input, target, var, options_);
  }

 private:
  GaussianNLLLossOptions options_;
};

/// Computes `ctc_loss`.
class CTCLoss : public Module {
 public:
  explicit CTCLoss(const CTCLossOptions& options = {}) : options_(options) {}
  Tensor forward(const Tensor& log_probs, const Tensor& targets, const Tensor& input_lengths,
                 const Tensor& target_lengths) {
    return ctc_loss(log_probs, targets, input_lengths, target_lengths, options_);
  }
  Tensor forward(const Tensor& log_probs, const Tensor& targets, const IntList& input_lengths,
                 const IntList& target_lengths) {
    return ctc_loss(log_probs, targets, input_lengths, target_lengths, options_);
  }

 private:
  CTCLossOptions options_;
};

}  // namespace everygrad::nn
