// PyTorch's `torch.amp.GradScaler`, for training in float16. Small gradients underflow in float16, so the scaler
// multiplies the loss by a large "scale" before `backward`, and divides the gradients by it afterwards. If a gradient
// overflows instead, the optimizer's step is skipped and the scale is lowered. All of that happens on the device, so a
// step reads nothing back. Declarations follow the conventions in nn.h.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "everygrad/optim.h"

namespace everygrad::amp {

struct GradScalerOptions {
  double init_scale = 65536;
  /// Multiplies the scale after `growth_interval` steps in a row without an overflow.
  double growth_factor = 2;
  /// Multiplies the scale after an overflow, but never takes it below 2^-14.
  double backoff_factor = 0.5;
  int64_t growth_interval = 2000;
  /// If false, `step` only calls the optimizer's, and the other methods do nothing.
  bool enabled = true;
};

/// Scales the loss so that float16 gradients do not underflow, and skips the steps in which they overflow.
class GradScaler {
 public:
  explicit GradScaler(const GradScalerOptions& options = {});

  /// Returns `outputs`, usually the loss, times the scale.
  Tensor scale(const Tensor& outputs);
  /// Divides the optimizer's gradients by the scale now, for example to clip them. Otherwise `step` does so.
  void unscale_(optim::Optimizer& optimizer);
  /// Takes the optimizer's step, unless a gradient is infinite or NaN. A skipped step changes neither the parameters
  /// nor the optimizer's state.
  void step(optim::Optimizer& optimizer);
  /// Adjusts the scale, or sets it to `new_scale`. Call it once, after the `step` of every optimizer.
  void update(std::optional<double> new_scale = {});

  /// Reads the scale from the device. It is 1 if the scaler is not enabled.
  Future<double> get_scale() const;
  /// Returns the option `enabled`.
  bool is_enabled() const { return options_.enabled; }

  /// Returns the tensors "scale" and "_growth_tracker", and the options as numbers. It is empty if the scaler is not
  /// enabled.
  optim::OptimizerState state_dict() const;
  /// Restores a saved state. If it throws, nothing has changed.
  void load_state_dict(const optim::OptimizerState& state_dict);

  /// Internal: a bool scalar that is true if a gradient has overflowed since the last `update`.
  Tensor found_inf() const;

 private:
  /// What has been done for one optimizer since the last `update`.
  struct Check {
    const optim::Optimizer* optimizer;
    Tensor found_inf;
    bool has_stepped;
  };

  Check* check_of(const optim::Optimizer& optimizer);
  std::vector<Tensor> scaled_gradients(const optim::Optimizer& optimizer) const;

  GradScalerOptions options_;
  /// The scale, and the number of steps since it last changed. They are undefined until the first loss tells the
  /// device.
  Tensor scale_, growth_tracker_;
  std::vector<Check> checks_;
};

}  // namespace everygrad::amp
