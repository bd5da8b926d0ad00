// The losses of functional.h, as modules. nn.h describes the form.
#pragma once

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

/// The base of the losses. The weights in their options become buffers.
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

/// As `cross_entropy`.
class CrossEntropyLoss : public Loss {
 public:
  explicit CrossEntropyLoss(const CrossEntropyOptions& options = {});
};

/// As `nll_loss`.
class NLLLoss : public Loss {
 public:
  explicit NLLLoss(const NLLLossOptions& options = {});
};

/// As `binary_cross_entropy`.
class BCELoss : public Loss {
 public:
  explicit BCELoss(const BinaryCrossEntropyOptions& options = {});
};

/// As `binary_cross_entropy_with_logits`.
class BCEWithLogitsLoss : public Loss {
 public:
  explicit BCEWithLogitsLoss(const BinaryCrossEntropyWithLogitsOptions& options = {});
};

/// As `kl_div`.
class KLDivLoss : public Loss {
 public:
  explicit KLDivLoss(const KLDivOptions& options = {});
};

/// As `mse_loss`.
class MSELoss : public Loss {
 public:
  explicit MSELoss(const ErrorLossOptions& options = {});
};

/// As `l1_loss`.
class L1Loss : public Loss {
 public:
  explicit L1Loss(const ErrorLossOptions& options = {});
};

/// As `huber_loss`.
class HuberLoss : public Loss {
 public:
  explicit HuberLoss(const HuberLossOptions& options = {});
};

/// As `smooth_l1_loss`.
class SmoothL1Loss : public Loss {
 public:
  explicit SmoothL1Loss(const SmoothL1LossOptions& options = {});
};

}  // namespace everygrad::nn
