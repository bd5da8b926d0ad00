// What happens around a built-in layer's own work: hooks, and another layer in its place.
#include "autograd/hooks.h"

#include <algorithm>

#include "everygrad/module.h"

namespace everygrad::nn {

struct HookableLayer::Extras {
  autograd::Hooks<Tensor(const Tensor&)> before;
  autograd::Hooks<Tensor(const Tensor&, const Tensor&)> after;
  std::shared_ptr<Layer> replacement;
  /// Whether the replacement is running. It may call this layer.
  bool is_replacing = false;
};

HookableLayer::Extras& HookableLayer::extras() {
  check(!is_bypassed,
        "its model reads this layer's weight and never calls it, so it takes no hook and cannot be replaced");
  if (extras_ == nullptr) extras_ = std::make_shared<Extras>();
  return *extras_;
}

Tensor HookableLayer::forward(const Tensor& input) {
  if (extras_ == nullptr || extras_->replacement == nullptr || extras_->is_replacing) return forward_unreplaced(input);
  extras_->is_replacing = true;
  const std::shared_ptr<bool> running(&extras_->is_replacing, [](bool* flag) { *flag = false; });
  return extras_->replacement->forward(input);
}

Tensor HookableLayer::forward_unreplaced(const Tensor& input) {
  if (extras_ == nullptr) return compute(input);
  const auto keep_or_replace = [](Tensor& tensor, const Tensor& other) { tensor = other.defined() ? other : tensor; };
  Tensor given = input;
  for (const auto& [id, hook] : extras_->before.all()) keep_or_replace(given, hook(given));
  Tensor output = compute(given);
  for (const auto& [id, hook] : extras_->after.all()) keep_or_replace(output, hook(given, output));
  return output;
}

RemovableHandle HookableLayer::register_forward_pre_hook(std::function<OptionalTensor(const Tensor&)> hook) {
  const Call call("register_forward_pre_hook");
  return extras().before.add(std::move(hook));
}

RemovableHandle HookableLayer::register_forward_hook(std::function<OptionalTensor(const Tensor&, const Tensor&)> hook) {
  const Call call("register_forward_hook");
  return extras().after.add(std::move(hook));
}

void Module::set_submodule(std::string_view target, const std::shared_ptr<Layer>& layer) {
  const Call call("set_submodule");
  const std::string name(target.substr(0, target.find('.')));
  const auto child = std::ranges::find(children_, name, &std::pair<std::string, Module*>::first);
  check(child != children_.end() && layer != nullptr, "there is no submodule \"", name, "\", or no layer to put there");
  if (name.size() < target.size()) return child->second->set_submodule(target.substr(name.size() + 1), layer);
  // The parent goes on calling the layer that it was built with, which passes the call on.
  HookableLayer* const original =
      replaced_.contains(name) ? replaced_.at(name) : dynamic_cast<HookableLayer*>(child->second);
  check(original != nullptr, "\"", name,
        "\" is not a built-in layer of one input and one output, so it cannot be replaced");
  original->extras().replacement = layer;
  replaced_[name] = original;
  child->second = layer.get();
}

}  // namespace everygrad::nn
