// An optimizer's step, around the subclass's update rule: master copies, unscaling, and skipping.
//
// Whether a step is skipped is known only on the device. So every update is computed, and each tensor then selects its
// old or its new value. That is elementwise, and fuses into the update's kernel. The count of steps is on the device
// too. Parameters share it, and all that is computed from it, so that no parameter needs a kernel for a scalar.
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "autograd/function.h"
#include "autograd/state.h"
#include "everygrad/autocast.h"
#include "everygrad/optim.h"
#include "ops/common.h"
#include "optim/overflow.h"

namespace everygrad::optim {
namespace {

/// The smallest magnitude that rounds to infinity in float16.
constexpr double kFloat16Overflow = 65520;

/// Returns the float32 value of a 16-bit parameter. Where the master copy no longer rounds to the parameter, the
/// program has overwritten the parameter, and its value is used instead.
Tensor precise_value(const Tensor& parameter, Tensor& master) {
  if (!master.defined()) master = ops::upcast(parameter);
  autograd::move_to(master, parameter.device());
  return where(master.to(parameter.dtype()) == parameter, master, ops::upcast(parameter));
}

}  // namespace

/// What one step computes once, for all parameters of a group that have the same count and device.
struct Optimizer::SharedStep {
  bool applies_to(const State& state, const Device& own_device) const {
    return state.step == old_step && state.count.shared_variable() == old_count.shared_variable() &&
           own_device == device;
  }

  int64_t old_step;
  Tensor old_count;
  Device device;
  /// The count after this step. It is undefined if the host's is enough.
  Tensor count = {};
  Tensor skip = {};
  Tensor inverse_scale = {};
  std::vector<Operand> factors = {};
};

Optimizer::SharedStep Optimizer::begin_step(const Numbers& options, const State& state, const Device& device,
                                            const Tensor& skip, const Tensor& inverse_scale) const {
  SharedStep shared{state.step, state.count, device};
  if (!skip.defined() && !state.count.defined()) {
    shared.factors = step_factors(options, state.step + 1);
    return shared;
  }
  const Tensor count = state.count.defined() ? state.count.to(device) : full({}, state.step, {DType::int32, device});
  shared.count = count + 1;
  shared.factors = step_factors(options, shared.count.to(DType::float32));
  if (skip.defined()) {
    shared.skip = skip.to(device);
    shared.count = where(shared.skip, count, shared.count);
  }
  if (!inverse_scale.defined()) return shared;

  // A GPU kernel may have as few as eight buffers, so these scalars share one.
  std::vector<Tensor> scalars{inverse_scale.to(device)};
  for (const Operand& factor : shared.factors) scalars.push_back(factor.tensor());
  const Tensor packed = stack(scalars);
  shared.inverse_scale = packed[0];
  for (size_t i = 0; i < shared.factors.size(); ++i) shared.factors[i] = packed[i + 1];
  return shared;
}

void Optimizer::update_parameter(const Tensor& parameter, const Numbers& options, const SharedStep& shared,
                                 State& state) {
  Tensor grad = ops::upcast(parameter.grad());
  if (shared.inverse_scale.defined()) {
    // The update takes the float32 product, since a 16-bit gradient may underflow once it is unscaled.
    grad = grad * shared.inverse_scale;
    parameter.grad().copy_(grad);
  }
  const bool has_master = is_half(parameter.dtype());
  if (!has_master) state.master = {};
  const Tensor current = has_master ? precise_value(parameter, state.master) : parameter;
  StateDict old_state;
  if (shared.skip.defined()) {
    for (const auto& [name, tensor] : state.tensors) old_state.set(name, autograd::snapshot(tensor.to(shared.device)));
  }

  ++state.step;
  state.count = shared.count;
  state.factors = shared.factors;
  Tensor next = update(current, grad, options, state);
  state.factors.clear();

  if (parameter.dtype() == DType::float16) next = where(next.abs() < kFloat16Overflow, next, current);
  if (shared.skip.defined()) {
    for (const auto& [name, tensor] : state.tensors) {
      const Tensor old = old_state.contains(name) ? old_state.at(name) : full_like(tensor, state.fills[name]);
      autograd::update_state(tensor, where(shared.skip, old, tensor));
    }
    next = where(shared.skip, current, next);
  }
  if (has_master) autograd::update_state(state.master, next);
  autograd::update_state(parameter, has_master ? next.to(parameter.dtype()) : next);
}

void Optimizer::run_step(const Tensor& skip, const Tensor& inverse_scale) {
  const NoGradGuard no_grad;
  const AutocastGuard full_precision(std::nullopt);
  // The number of each parameter that is updated, and its count before the step.
  std::vector<std::pair<size_t, Tensor>> updated;
  size_t number = 0;
  for (const ParamGroup& group : groups_) {
    std::vector<SharedStep> shared;
    for (const Tensor& parameter : group.params) {
      State& state = states_[number++];
      if (!parameter.grad().defined()) continue;
      const Device device = parameter.device();
      auto own = std::ranges::find_if(shared, [&](const SharedStep& step) { return step.applies_to(state, device); });
      if (own == shared.end()) own = shared.insert(own, begin_step(group.options, state, device, skip, inverse_scale));
      updated.emplace_back(number - 1, state.count);
      update_parameter(parameter, group.options, *own, state);
    }
  }
  // If the step runs out of memory and is rolled back, the callback restores the step counts.
  autograd::end_step([self = std::weak_ptr(self_), updated = std::move(updated)] {
    const std::shared_ptr<Optimizer*> optimizer = self.lock();
    if (!optimizer) return;
    for (const auto& [undone, count] : updated) {
      State& state = (*optimizer)->states_[undone];
      --state.step;
      state.count = count;
    }
  });
}

void Optimizer::step() {
  const Call call(name_);
  std::vector<Tensor> may_overflow = gradients_of(*this);
  std::erase_if(may_overflow, [](const Tensor& grad) { return grad.dtype() != DType::float16; });
  run_step(may_overflow.empty() ? Tensor() : has_non_finite(may_overflow), {});
}

void Optimizer::step_unless(const Tensor& skip, const Tensor& inverse_scale) {
  const Call call(name_);
  run_step(skip, inverse_scale);
}

}  // namespace everygrad::optim
