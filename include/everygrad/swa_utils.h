// PyTorch's `torch.optim.swa_utils`: an average of a model's weights over its training.
#pragma once

#include "everygrad/module.h"

namespace everygrad::optim::swa_utils {

struct AveragingOptions {
  /// For an exponential moving average, the share of the old average that is kept, such as 0.999. By default all
  /// updates count equally.
  std::optional<double> decay = {};
  /// Whether floating-point buffers are averaged too. Otherwise they are copied.
  bool use_buffers = false;
};

/// Holds the average in `module`, a second model of the same architecture, which must outlive it. It freezes that model
/// and converts it to float32, since 16 bits would round small updates away.
class AveragedModel : public nn::Module {
 public:
  explicit AveragedModel(nn::Module& module, const AveragingOptions& options = {});
  /// Adds the present weights of `model` to the average. The first call copies them.
  void update_parameters(const nn::Module& model);

  Tensor n_averaged;

 private:
  nn::Module* module_;
  AveragingOptions options_;
};

/// Moves each of `averages` towards the tensor of the same name in `tensors`, as the update after `n_averaged` others.
/// Integers are copied.
void update_averages(const StateDict& averages, const StateDict& tensors, const Tensor& n_averaged,
                     std::optional<double> decay = {});

}  // namespace everygrad::optim::swa_utils
