// PyTorch's `torch.nn.Module`: a tree of named parameters and buffers. A module holds pointers to its own members, so
// it cannot be copied or moved. Assigning to a registered member (`head.weight = embedding.weight`) takes effect
// immediately.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::nn {

class HookableLayer;
class Layer;

struct LoadOptions {
  /// Whether a missing or unexpected key is an error.
  bool strict = true;
  /// Maps each source key to the module's key. Return an empty string to drop the entry.
  std::function<std::string(const std::string&)> rename = {};
};

/// The keys that a non-strict load skipped.
struct IncompatibleKeys {
  std::vector<std::string> missing_keys;
  std::vector<std::string> unexpected_keys;
};

/// Copies `source` into the tensors of `destination`. If it throws, nothing has changed. A tied tensor needs only one
/// of its keys.
IncompatibleKeys load_state_dict(const StateDict& destination, const StateDict& source,
                                 const LoadOptions& options = {});

/// The base class of all layers and models. Each subclass declares `forward` with whatever signature it needs.
class Module {
 public:
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  virtual ~Module() = default;

  /// Registers a submodule, which must live as long as this module.
  void register_module(std::string_view name, Module& module);
  /// Registers a member as a parameter, and makes it require a gradient. It is skipped while it is undefined.
  void register_parameter(std::string_view name, Tensor& parameter);
  /// Registers a member as a buffer: state that is not trained. Persistent buffers are included in the state dict.
  void register_buffer(std::string_view name, Tensor& buffer, bool persistent = true);

  /// Puts `layer` in the place of a built-in layer, such as "fc" or "layer1.0.conv1". Calls to the old one go to it.
  void set_submodule(std::string_view target, const std::shared_ptr<Layer>& layer);

  /// Returns true in training mode, which affects layers such as dropout and batch norm.
  bool training() const;
  /// Sets the training mode of this module and all its submodules.
  virtual void train(bool mode = true);
  /// Same as `train(false)`.
  void eval() { train(false); }

  /// Returns the direct submodules.
  const std::vector<std::pair<std::string, Module*>>& named_children() const { return children_; }
  /// Returns this module and all its submodules, with names such as "layer1.0". A shared module appears once.
  std::vector<std::pair<std::string, Module*>> named_modules();
  /// Calls `function` on every submodule, children first, and then on this module.
  void apply(const std::function<void(Module&)>& function);
  /// Returns all parameters. A tied parameter appears once.
  std::vector<Tensor> parameters(bool recurse = true) const;
  /// Like `parameters`, with names such as "fc1.weight".
  StateDict named_parameters(std::string_view prefix = "", bool recurse = true) const;
  /// Returns all buffers. A shared buffer appears once.
  std::vector<Tensor> buffers(bool recurse = true) const;
  /// Like `buffers`, with names such as "bn1.running_mean".
  StateDict named_buffers(std::string_view prefix = "", bool recurse = true) const;

  /// Returns the parameters and persistent buffers, detached. A tied tensor appears under each of its names.
  StateDict state_dict() const;
  /// Copies values into the module's existing tensors. If it throws, nothing has changed.
  IncompatibleKeys load_state_dict(const StateDict& state_dict, const LoadOptions& options = {});

  /// Moves parameters, gradients and buffers to `device` in place, so existing optimizers keep working.
  void to(const Device& device);
  /// Converts floating-point parameters, gradients and buffers to a floating-point `dtype`, also in place.
  void to(DType dtype);
  /// Clears every parameter's gradient. If `set_to_none` is false, fills it with zeros instead.
  void zero_grad(bool set_to_none = true);
  /// Freezes or unfreezes every parameter.
  void requires_grad_(bool requires_grad = true);
  /// Returns a table of this module and its submodules, with their parameter shapes and counts.
  std::string summary() const;

  /// Internal.
  enum class Role : uint8_t { parameter, buffer, transient_buffer };
  /// Internal.
  struct Member {
    std::string name;
    Tensor* tensor;
    Role role;
  };
  /// Internal: the tensors registered directly in this module, including undefined ones.
  const std::vector<Member>& members() const { return members_; }
  /// Internal: forgets a parameter or a buffer.
  void unregister(std::string_view name);

 private:
  void check_new_name(std::string_view name) const;
  void collect(const std::string& prefix, bool recurse, std::vector<Member>& members) const;
  StateDict distinct_members(std::string_view prefix, bool recurse, bool parameters) const;

  std::vector<Member> members_;
  std::vector<std::pair<std::string, Module*>> children_;
  /// The layers that it was built with, where `set_submodule` has put others.
  std::map<std::string, HookableLayer*> replaced_;
  bool training_ = true;
};

/// Puts a module in evaluation mode until the guard goes out of scope, then restores each submodule's previous mode.
class EvalGuard {
 public:
  explicit EvalGuard(Module& module);
  EvalGuard(const EvalGuard&) = delete;
  EvalGuard& operator=(const EvalGuard&) = delete;
  ~EvalGuard();

 private:
  std::vector<std::pair<Module*, bool>> modes_;
};

/// A module that maps one tensor to one tensor.
class Layer : public Module {
 public:
  virtual Tensor forward(const Tensor& input) = 0;
};

/// A layer that takes hooks, and that `set_submodule` can replace. All built-in layers are. To write one, override
/// `compute` in place of `forward`.
class HookableLayer : public Layer {
 public:
  /// Runs `compute`, between the hooks.
  Tensor forward(const Tensor& input) override;
  /// Has `forward` call `hook` with the input first. A tensor that it returns replaces the input.
  RemovableHandle register_forward_pre_hook(std::function<OptionalTensor(const Tensor&)> hook);
  /// Has `forward` call `hook` with the input and the output last. A tensor that it returns replaces the output.
  RemovableHandle register_forward_hook(std::function<OptionalTensor(const Tensor&, const Tensor&)> hook);

  /// Internal: as `forward`, even if the layer has been replaced.
  Tensor forward_unreplaced(const Tensor& input);
  /// Internal: whether its model reads its weight without calling it.
  bool is_bypassed = false;
  /// Internal: for each tensor that a weight norm or the like computes, what makes it a parameter again.
  std::map<std::string, std::function<void()>> undo_parametrization;

 protected:
  virtual Tensor compute(const Tensor& input) = 0;

 private:
  friend class Module;
  struct Extras;
  Extras& extras();

  std::shared_ptr<Extras> extras_;
};

/// A list of modules of one type, named "0", "1" and so on.
template <class M>
class ModuleList : public Module {
 public:
  /// Constructs a module and appends it.
  template <class... Arguments>
  M& emplace(Arguments&&... arguments) {
    M& module = modules_.emplace_back(std::forward<Arguments>(arguments)...);
    register_module(std::to_string(modules_.size() - 1), module);
    return module;
  }

  size_t size() const { return modules_.size(); }
  M& operator[](size_t index) { return modules_.at(index); }
  auto begin() { return modules_.begin(); }
  auto end() { return modules_.end(); }

 private:
  std::deque<M> modules_;
};

/// Modules of any types, by name.
class ModuleDict : public Module {
 public:
  /// Constructs a module under a new name.
  template <class M, class... Arguments>
  M& emplace(std::string_view name, Arguments&&... arguments) {
    auto module = std::make_unique<M>(std::forward<Arguments>(arguments)...);
    register_module(name, *module);
    return static_cast<M&>(*modules_.emplace_back(std::move(module)));
  }

  size_t size() const { return modules_.size(); }
  bool contains(std::string_view name) const { return find(name) != nullptr; }
  /// Returns the module with this name. Throws if it is missing or is not an M.
  template <class M = Layer>
  M& at(std::string_view name) const {
    M* module = dynamic_cast<M*>(find(name));
    if (module == nullptr) throw_bad_lookup(name);
    return *module;
  }

 private:
  Module* find(std::string_view name) const;
  [[noreturn]] void throw_bad_lookup(std::string_view name) const;

  std::vector<std::unique_ptr<Module>> modules_;
};

/// A chain of modules, named "0", "1" and so on. Each takes the output of the previous one.
class Sequential : public HookableLayer {
 public:
  /// Constructs a module and appends it.
  template <class M, class... Arguments>
  M& emplace(Arguments&&... arguments) {
    const auto module = std::make_shared<M>(std::forward<Arguments>(arguments)...);
    register_module(std::to_string(stages_.size()), *module);
    stages_.emplace_back([module](const Tensor& input) { return module->forward(input); });
    return *module;
  }

  size_t size() const { return stages_.size(); }
  Module& operator[](size_t index) { return *named_children().at(index).second; }

 private:
  Tensor compute(const Tensor& input) override;

  std::vector<std::function<Tensor(const Tensor&)>> stages_;
};

}  // namespace everygrad::nn
