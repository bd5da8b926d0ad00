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

}  // namespace everygrad::nn
