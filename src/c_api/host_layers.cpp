// A host's functions inside built-in modules: hooks, and layers that replace others.
#include "base/check.h"
#include "c_api/host.h"
#include "c_api/types.h"
#include "nn/module_tree.h"

namespace everygrad::host {
namespace {

/// Stands for a host's layer among C++ modules, and lists its tensors for them.
class HostLayer : public nn::Layer {
 public:
  HostLayer(std::function<Tensor(Tensor)> function, const StateDict& parameters, const StateDict& buffers)
      : function_(std::move(function)) {
    for (const auto& [key, tensor] : parameters) tree_.add(key, tensor, Role::parameter);
    for (const auto& [key, tensor] : buffers) tree_.add(key, tensor, Role::buffer);
  }

  Tensor forward(const Tensor& input) override { return function_(input); }

 private:
  std::function<Tensor(Tensor)> function_;
  nn::ModuleTree tree_{*this};
};

eg_value as_instance(RemovableHandle handle) {
  return c_api::to_value(std::make_shared<RemovableHandle>(std::move(handle)));
}

}  // namespace

Tensor forward(nn::Layer& layer, const Tensor& input) {
  auto* hookable = dynamic_cast<nn::HookableLayer*>(&layer);
  return hookable != nullptr ? hookable->forward_unreplaced(input) : layer.forward(input);
}

void set_submodule(nn::Module& module, std::string_view name, const std::function<Tensor(Tensor)>& forward,
                   const StateDict& parameters, const StateDict& buffers) {
  module.set_submodule(name, std::make_shared<HostLayer>(forward, parameters, buffers));
}

eg_value register_hook(const Tensor& tensor, const std::function<std::optional<Tensor>(Tensor)>& hook) {
  return as_instance(tensor.register_hook([hook](const Tensor& grad) { return hook(grad).value_or(Tensor()); }));
}

eg_value register_forward_pre_hook(nn::HookableLayer& layer, const std::function<std::optional<Tensor>(Tensor)>& hook) {
  return as_instance(
      layer.register_forward_pre_hook([hook](const Tensor& input) { return hook(input).value_or(Tensor()); }));
}

eg_value register_forward_hook(nn::HookableLayer& layer,
                               const std::function<std::optional<Tensor>(Tensor, Tensor)>& hook) {
  return as_instance(layer.register_forward_hook(
      [hook](const Tensor& input, const Tensor& output) { return hook(input, output).value_or(Tensor()); }));
}

void remove_hook(const eg_value& hook) {
  check(c_api::Type<RemovableHandle>::accepts(hook), "remove_hook: that is not a hook");
  c_api::Type<RemovableHandle>::read(hook).remove();
}

}  // namespace everygrad::host
