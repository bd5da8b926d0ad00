// The scale and its counter are scalars on the device. `update` changes them with `where`, and never with a branch.
#include <algorithm>
#include <cfloat>
#include <utility>

#include "autograd/state.h"
#include "everygrad/amp.h"
#include "nn/numbers.h"
#include "ops/common.h"
#include "optim/overflow.h"

namespace everygrad::amp {
namespace {

constexpr const char *kScale = "scale", *kGrowthTracker = "_growth_tracker";

void check_scale(double scale) {
  check(scale >= FLT_MIN && scale <= FLT_MAX, "the scale must be a positive float32 number: ", scale);
}

void check_options(const GradScalerOptions& options) {
  check_scale(options.init_scale);
  check(options.growth_factor > 1 && options.growth_factor <= FLT_MAX,
        "growth_factor must be above 1: ", options.growth_factor);
  check(options.backoff_factor > 0 && options.backoff_factor < 1,
        "backoff_factor must be between 0 and 1: ", options.backoff_factor);
  check(options.growth_interval > 0 && options.growth_interval <= INT32_MAX, "growth_interval must be from 1 to ",
        INT32_MAX, ": ", options.growth_interval);
}

}  // namespace

GradScaler::GradScaler(const GradScalerOptions& options) : options_(options) {
  const Call call("GradScaler");
  check_options(options_);
}

Tensor GradScaler::scale(const Tensor& outputs) {
  if (!options_.enabled) return outputs;
  const Call call("GradScaler.scale");
  if (!scale_.defined()) {
    scale_ = full({}, options_.init_scale, {DType::float32, outputs.device()});
    growth_tracker_ = zeros({}, {DType::int32, outputs.device()});
  }
  autograd::move_to(scale_, outputs.device());
  autograd::move_to(growth_tracker_, outputs.device());
  return ops::upcast(outputs) * scale_;
}

GradScaler::Check* GradScaler::check_of(const optim::Optimizer& optimizer) {
  const auto found = std::ranges::find(checks_, &optimizer, &Check::optimizer);
  return found != checks_.end() ? &*found : nullptr;
}

std::vector<Tensor> GradScaler::scaled_gradients(const optim::Optimizer& optimizer) const {
  check(scale_.defined(), "no loss has been scaled; call backward on the result of scale(loss) first");
  std::vector<Tensor> grads = optim::gradients_of(optimizer);
  check(!grads.empty(), "none of the optimizer's parameters has a gradient");
  return grads;
}

void GradScaler::unscale_(optim::Optimizer& optimizer) {
  if (!options_.enabled) return;
  const Call call("GradScaler.unscale_");
  check(check_of(optimizer) == nullptr, "this optimizer's gradients have already been unscaled since the last update");
  const NoGradGuard no_grad;
  const std::vector<Tensor> grads = scaled_gradients(optimizer);
  const Tensor inverse_scale = 1 / scale_;
  std::vector<Tensor> checked;
  checked.reserve(grads.size());
  for (const Tensor& grad : grads) {
    const Tensor scaled = grad.clone();
    grad.copy_(ops::upcast(scaled) * inverse_scale.to(grad.device()));
    // Checking the scaled gradient leaves the product free to fuse with whatever reads it. But at a scale below 1, a
    // float16 gradient may overflow only now.
    checked.push_back(grad.dtype() == DType::float16 ? grad : scaled);
  }
  checks_.push_back({&optimizer, optim::has_non_finite(checked), false});
}

void GradScaler::step(optim::Optimizer& optimizer) {
  if (!options_.enabled) return optimizer.step();
  Tensor inverse_scale;
  {
    const Call call("GradScaler.step");
    if (check_of(optimizer) == nullptr) {
      checks_.push_back({&optimizer, optim::has_non_finite(scaled_gradients(optimizer)), false});
      inverse_scale = 1 / scale_;
    }
    check(!std::exchange(check_of(optimizer)->has_stepped, true),
          "this optimizer has already stepped since the last update");
  }
  try {
    optimizer.step_unless(check_of(optimizer)->found_inf, inverse_scale);
  } catch (...) {
    // A step that has run out of memory is rolled back, and the program may go on with another batch.
    checks_.clear();
    throw;
  }
}

Tensor GradScaler::found_inf() const {
  check(!checks_.empty(), "no optimizer has stepped since the last update");
  Tensor found = checks_[0].found_inf.to(scale_.device());
  for (size_t i = 1; i < checks_.size(); ++i) found = found | checks_[i].found_inf.to(scale_.device());
  return found;
}

void GradScaler::update(std::optional<double> new_scale) {
  if (!options_.enabled) return;
  const Call call("GradScaler.update");
  if (new_scale) {
    check_scale(*new_scale);
    options_.init_scale = *new_scale;
    if (scale_.defined()) scale_ = full_like(scale_, *new_scale);
  } else {
    const Tensor overflowed = found_inf();
    const Tensor good_steps = growth_tracker_ + 1;
    const Tensor is_due = good_steps >= options_.growth_interval;
    const Tensor raised = scale_ * options_.growth_factor;
    const Tensor lowered = maximum(scale_ * options_.backoff_factor, scale_.clamp({}, optim::kLowestScale));
    autograd::update_state(scale_, where(overflowed, lowered, where(is_due & isfinite(raised), raised, scale_)));
    autograd::update_state(growth_tracker_, where(overflowed | is_due, 0, good_steps));
  }
  checks_.clear();
}

Future<double> GradScaler::get_scale() const {
  if (!options_.enabled) co_return 1;
  if (!scale_.defined()) co_return options_.init_scale;
  const std::vector<double> scale = co_await scale_.read<double>();
  co_return scale[0];
}

optim::OptimizerState GradScaler::state_dict() const {
  if (!options_.enabled) return {};
  const bool has_begun = scale_.defined();
  return {{{kScale, has_begun ? scale_.clone() : full({}, options_.init_scale, {DType::float32})},
           {kGrowthTracker, has_begun ? growth_tracker_.clone() : zeros({}, {DType::int32})}},
          {{"growth_factor", options_.growth_factor},
           {"backoff_factor", options_.backoff_factor},
           {"growth_interval", static_cast<double>(options_.growth_interval)}}};
}

void GradScaler::load_state_dict(const optim::OptimizerState& state_dict) {
  if (!options_.enabled) return;
  const Call call("load_state_dict");
  const auto& [tensors, numbers] = state_dict;
  check(!tensors.empty(), "the state is empty, as is that of a scaler that is not enabled");
  const GradScalerOptions options{options_.init_scale, nn::number_at(numbers, "growth_factor"),
                                  nn::number_at(numbers, "backoff_factor"), nn::count_at(numbers, "growth_interval")};
  check_options(options);
  const Tensor scale = tensors.at(kScale).detach(), tracker = tensors.at(kGrowthTracker);
  check(scale.dim() == 0 && scale.dtype() == DType::float32 && tracker.dim() == 0 && tracker.dtype() == DType::int32,
        "the scale must be a float32 scalar, and the growth tracker an int32 scalar");
  options_ = options;
  scale_ = scale.clone();
  growth_tracker_ = tracker.to(scale.device()).clone();
  checks_.clear();
}

}  // namespace everygrad::amp
