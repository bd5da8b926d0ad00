// Every query walks the module tree once: a module's own members first, then its children, in registration order.
#include "everygrad/module.h"

#include <algorithm>
#include <unordered_set>

#include "autograd/checkpoint.h"
#include "autograd/state.h"
#include "base/check.h"
#include "base/dtype.h"
#include "nn/gradients.h"

namespace everygrad::nn {
namespace {

bool contains_module(const Module& tree, const Module& module) {
  return &tree == &module || std::ranges::any_of(tree.named_children(), [&](const auto& child) {
    return contains_module(*child.second, module);
  });
}

}  // namespace

void Module::check_new_name(std::string_view name) const {
  check(!name.empty() && name.find('.') == std::string_view::npos, "a name must not be empty or hold a dot: \"", name,
        "\"");
  const bool taken = std::ranges::any_of(members_, [&](const Member& member) { return member.name == name; }) ||
                     std::ranges::any_of(children_, [&](const auto& child) { return child.first == name; });
  check(!taken, "the module already has a member named \"", name, "\"");
}

void Module::register_module(std::string_view name, Module& module) {
  const Call call("register_module");
  check_new_name(name);
  check(!contains_module(module, *this), "\"", name, "\" would make the module contain itself");
  children_.emplace_back(name, &module);
}

void Module::register_parameter(std::string_view name, Tensor& parameter) {
  const Call call("register_parameter");
  check_new_name(name);
  if (parameter.defined()) {
    check(parameter.is_leaf(), "\"", name, "\" is the result of an op that records gradients; detach it first");
    parameter.requires_grad_();
  }
  members_.push_back({std::string(name), &parameter, Role::parameter});
}

void Module::register_buffer(std::string_view name, Tensor& buffer, bool persistent) {
  const Call call("register_buffer");
  check_new_name(name);
  members_.push_back({std::string(name), &buffer, persistent ? Role::buffer : Role::transient_buffer});
}

void Module::unregister(std::string_view name) {
  std::erase_if(members_, [&](const Member& member) { return member.name == name; });
}

bool Module::training() const { return autograd::as_in_first_run(this, training_); }

void Module::train(bool mode) {
  training_ = mode;
  for (const auto& child : children_) child.second->train(mode);
}

std::vector<std::pair<std::string, Module*>> Module::named_modules() {
  std::vector<std::pair<std::string, Module*>> all{{"", this}};
  std::unordered_set<const Module*> seen;
  for (const auto& [prefix, child] : children_) {
    for (const auto& [name, module] : child->named_modules()) {
      if (seen.insert(module).second) all.emplace_back(concat(prefix, name.empty() ? "" : ".", name), module);
    }
  }
  return all;
}

void Module::apply(const std::function<void(Module&)>& function) {
  for (const auto& child : children_) child.second->apply(function);
  function(*this);
}

void Module::collect(const std::string& prefix, bool recurse, std::vector<Member>& members) const {
  for (const Member& member : members_) {
    if (member.tensor->defined()) members.push_back({prefix + member.name, member.tensor, member.role});
  }
  if (!recurse) return;
  for (const auto& [name, child] : children_) child->collect(concat(prefix, name, "."), true, members);
}

StateDict Module::distinct_members(std::string_view prefix, bool recurse, bool parameters) const {
  std::vector<Member> members;
  collect(concat(prefix, prefix.empty() ? "" : "."), recurse, members);
  StateDict distinct;
  std::unordered_set<const autograd::Variable*> seen;
  for (const Member& member : members) {
    if ((member.role == Role::parameter) == parameters && seen.insert(&member.tensor->variable()).second) {
      distinct.set(member.name, *member.tensor);
    }
  }
  return distinct;
}

std::vector<Tensor> Module::parameters(bool recurse) const { return named_parameters("", recurse).values(); }

StateDict Module::named_parameters(std::string_view prefix, bool recurse) const {
  return distinct_members(prefix, recurse, true);
}

std::vector<Tensor> Module::buffers(bool recurse) const { return named_buffers("", recurse).values(); }

StateDict Module::named_buffers(std::string_view prefix, bool recurse) const {
  return distinct_members(prefix, recurse, false);
}

StateDict Module::state_dict() const {
  std::vector<Member> members;
  collect("", true, members);
  StateDict state;
  for (const Member& member : members) {
    if (member.role != Role::transient_buffer) state.set(member.name, member.tensor->detach());
  }
  return state;
}

IncompatibleKeys Module::load_state_dict(const StateDict& state_dict, const LoadOptions& options) {
  return nn::load_state_dict(this->state_dict(), state_dict, options);
}

void Module::to(const Device& device) {
  const Call call("to");
  for (const Tensor& parameter : parameters()) autograd::move_to(parameter, device);
  for (const Tensor& buffer : buffers()) autograd::move_to(buffer, device);
}

void Module::to(DType dtype) {
  const Call call("to");
  check(is_floating(dtype), "a module's dtype must be floating-point, not ", dtype);
  for (const auto& [name, parameter] : named_parameters()) autograd::convert_to(parameter, dtype, name);
  for (const auto& [name, buffer] : named_buffers()) autograd::convert_to(buffer, dtype, name);
}

void Module::zero_grad(bool set_to_none) { zero_grads(parameters(), set_to_none); }

void Module::requires_grad_(bool requires_grad) {
  for (const Tensor& parameter : parameters()) parameter.requires_grad_(requires_grad);
}

EvalGuard::EvalGuard(Module& module) {
  for (const auto& entry : module.named_modules()) modes_.emplace_back(entry.second, entry.second->training());
  module.eval();
}

EvalGuard::~EvalGuard() {
  for (const auto& [module, mode] : modes_) module->train(mode);
}

Module* ModuleDict::find(std::string_view name) const {
  const auto found = std::ranges::find(named_children(), name, &std::pair<std::string, Module*>::first);
  return found != named_children().end() ? found->second : nullptr;
}

void ModuleDict::throw_bad_lookup(std::string_view name) const {
  fail(ErrorKind::invalid_argument, "ModuleDict: \"", name,
       contains(name) ? "\" is of another class" : "\" is not in it");
}

Tensor Sequential::compute(const Tensor& input) {
  Tensor output = input;
  for (const auto& stage : stages_) output = stage(output);
  return output;
}

}  // namespace everygrad::nn
