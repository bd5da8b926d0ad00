// The base class of all optimizers: parameter groups, and saving and loading. step.cpp has the step.
#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "autograd/state.h"
#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "everygrad/optim.h"
#include "nn/gradients.h"
#include "nn/numbers.h"

namespace everygrad::optim {
namespace {

/// Schedulers add this key to a group's hyperparameters.
constexpr std::string_view kInitialLr = "initial_lr";
/// The name of a parameter's master copy in a state dict.
constexpr std::string_view kMaster = "master";
/// If "step" is a tensor, these two numbers go with it: the host's count, which includes the skipped steps, and the
/// first parameter that shares the tensor.
constexpr std::string_view kAttemptedSteps = "attempted_steps", kSameStepAs = "same_step_as";

void check_option(const Numbers& defaults, std::string_view name, double value) {
  check(defaults.contains(name) || name == kInitialLr, "there is no hyperparameter named \"", name, "\"");
  check(std::isfinite(value), name, " must be finite: ", value);
  check(name != "ns_steps" || (value >= 0 && value < 100), name, " must be from 0 to 99: ", value);
}

/// Checks the range of each known hyperparameter.
void check_bounds(const Numbers& options) {
  for (const auto& [name, value] : options) {
    if (name == "lr" || name == "eps" || name == "momentum" || name == "weight_decay" || name == "alpha" ||
        name == "lr_decay" || name == "initial_accumulator_value") {
      check(value >= 0, name, " must not be negative: ", value);
    } else if (name == "rho") {
      check(value >= 0 && value <= 1, name, " must be from 0 to 1: ", value);
    } else if (name == "beta1" || name == "beta2") {
      check(value >= 0 && value < 1, name, " must be at least 0 and below 1: ", value);
    } else if (name == "nesterov" && value != 0 && options.contains("dampening")) {
      check(nn::number_at(options, "momentum") > 0 && nn::number_at(options, "dampening") == 0,
            "nesterov needs a momentum and no dampening");
    }
  }
}

std::string group_key(size_t group, std::string_view name) { return concat("param_groups.", group, ".", name); }
std::string state_key(size_t parameter, std::string_view name) { return concat("state.", parameter, ".", name); }

}  // namespace

Tensor Optimizer::State::buffer(std::string_view name, const Tensor& parameter, double fill) {
  if (!tensors.contains(name)) {
    tensors.set(name, full_like(parameter, fill));
    fills.emplace(name, fill);
  }
  Tensor tensor = tensors.at(name);
  if (tensor.device() != parameter.device()) autograd::move_to(tensor, parameter.device());
  return tensor;
}

Optimizer::Optimizer(const char* name, const std::vector<ParamGroup>& groups, Numbers defaults,
                     std::vector<std::string> buffers, std::optional<int64_t> rank)
    : name_(name), defaults_(std::move(defaults)), buffers_(std::move(buffers)), rank_(rank) {
  const Call call(name_);
  for (const ParamGroup& group : groups) add_param_group(group);
  check(!states_.empty(), "there are no parameters to optimize");
}

void Optimizer::add_param_group(const ParamGroup& param_group) {
  const Call call("add_param_group");
  ParamGroup group{.options = defaults_};
  for (const auto& [name, value] : param_group.options) group.options[name] = value;
  for (const auto& [name, value] : group.options) check_option(defaults_, name, value);
  check_bounds(group.options);

  std::unordered_set<const autograd::Variable*> taken;
  for (const ParamGroup& other : groups_) {
    for (const Tensor& parameter : other.params) taken.insert(&parameter.variable());
  }
  std::unordered_set<const autograd::Variable*> seen;
  for (const Tensor& parameter : param_group.params) {
    check(parameter.is_leaf(), "a parameter must be a leaf, not the result of an op: ", parameter.shape());
    check(!rank_ || parameter.dim() == rank_, "a parameter must have ", rank_.value_or(0),
          " dimensions: ", parameter.shape());
    check(!taken.contains(&parameter.variable()), "a parameter is in more than one group: ", parameter.shape());
    if (seen.insert(&parameter.variable()).second) group.params.push_back(parameter);
  }
  states_.resize(states_.size() + group.params.size());
  groups_.push_back(std::move(group));
}

double Optimizer::option(int64_t group, std::string_view name) const {
  const Call call(name_);
  check(group >= 0 && group < std::ssize(groups_), "there is no group ", group, " among ", groups_.size());
  return nn::number_at(groups_[group].options, name);
}

void Optimizer::set_option(int64_t group, std::string_view name, double value) {
  const Call call(name_);
  check(group >= 0 && group < std::ssize(groups_), "there is no group ", group, " among ", groups_.size());
  check_option(defaults_, name, value);
  groups_[group].options[std::string(name)] = value;
}

void Optimizer::zero_grad(bool set_to_none) {
  for (const ParamGroup& group : groups_) nn::zero_grads(group.params, set_to_none);
}

std::vector<Operand> Optimizer::step_factors(const Numbers& /*options*/, const Operand& /*step*/) const { return {}; }

Tensor Optimizer::empty_buffer(std::string_view /*name*/, const Tensor& parameter) const {
  return zeros_like(parameter, {.dtype = DType::float32});
}

OptimizerState Optimizer::state_dict() const {
  OptimizerState saved;
  for (size_t i = 0; i < groups_.size(); ++i) {
    saved.numbers[group_key(i, "params")] = static_cast<double>(groups_[i].params.size());
    for (const auto& [name, value] : groups_[i].options) saved.numbers[group_key(i, name)] = value;
  }
  std::unordered_map<const autograd::Variable*, size_t> first_with_count;
  for (size_t i = 0; i < states_.size(); ++i) {
    const State& state = states_[i];
    saved.numbers[state_key(i, state.count.defined() ? kAttemptedSteps : "step")] = static_cast<double>(state.step);
    if (state.count.defined()) {
      const size_t first = first_with_count.emplace(&state.count.variable(), i).first->second;
      saved.numbers[state_key(i, kSameStepAs)] = static_cast<double>(first);
      saved.tensors.set(state_key(i, "step"), state.count);
    }
    if (state.master.defined()) saved.tensors.set(state_key(i, kMaster), state.master);
    for (const auto& [name, tensor] : state.tensors) saved.tensors.set(state_key(i, name), tensor);
  }
  return saved;
}

void Optimizer::load_state_dict(const OptimizerState& state_dict) {
  const Call call("load_state_dict");
  const NoGradGuard no_grad;
  const auto& [tensors, numbers] = state_dict;
  std::set<std::string> expected;
  const auto expect = [&](std::string key) { return *expected.insert(std::move(key)).first; };

  std::vector<ParamGroup> groups = groups_;
  std::vector<State> states;
  for (size_t i = 0; i < groups.size(); ++i) {
    auto& [params, options] = groups[i];
    const int64_t count = nn::count_at(numbers, expect(group_key(i, "params")));
    check(count == std::ssize(params), "group ", i, " has ", count, " parameters in the state dict, but ",
          params.size(), " in the optimizer");
    if (numbers.contains(group_key(i, kInitialLr))) options.emplace(kInitialLr, 0);
    for (auto& [name, value] : options) {
      const std::string key = expect(group_key(i, name));
      if (name != kInitialLr || numbers.contains(key)) value = nn::number_at(numbers, key);
      check_option(defaults_, name, value);
    }

    for (const Tensor& parameter : params) {
      const auto key_of = [&](std::string_view name) { return expect(state_key(states.size(), name)); };
      // Copies the saved tensor of that name into `target`.
      const auto load = [&](std::string_view name, const Tensor& target) {
        const Tensor value = state_dict.tensors.at(key_of(name));
        check(value.shape() == target.shape(), "\"", key_of(name), "\" has shape ", value.shape(),
              ", but its parameter needs ", target.shape());
        return target.copy_(value);
      };
      const bool counts_on_device = tensors.contains(key_of("step"));
      State state{.step = nn::count_at(numbers, key_of(counts_on_device ? kAttemptedSteps : "step"))};
      if (counts_on_device) {
        const int64_t first = nn::count_at(numbers, key_of(kSameStepAs));
        const bool is_shared = first < std::ssize(states) && states[first].count.defined();
        state.count = is_shared ? states[first].count : load("step", parameter.new_zeros({}, {DType::int32}));
      }
      if (tensors.contains(key_of(kMaster))) state.master = load(kMaster, Optimizer::empty_buffer(kMaster, parameter));
      for (const std::string& name : buffers_) {
        if (tensors.contains(key_of(name))) state.tensors.set(name, load(name, empty_buffer(name, parameter)));
      }
      states.push_back(std::move(state));
    }
  }
  for (const auto& entry : numbers) check(expected.contains(entry.first), "unexpected key \"", entry.first, "\"");
  for (const auto& entry : tensors) check(expected.contains(entry.first), "unexpected key \"", entry.first, "\"");

  groups_ = std::move(groups);
  states_ = std::move(states);
}

}  // namespace everygrad::optim
