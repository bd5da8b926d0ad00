// A module is a tree of named parameters and buffers. It refers to its own members, so it is neither copied nor moved,
// and assigning to a registered member (`head.weight = embedding.weight`) is seen at once.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::nn {

struct LoadOptions {
  /// Whether a missing or unexpected key is an error.
  bool strict = true;
  /// Gives the module's key for each of the source's; an empty one drops the entry.
  std::function<std::string(const std::string&)> rename = {};
};

/// The keys that a load which is not strict passed over.
struct IncompatibleKeys {
  std::vector<std::string> missing_keys;
  std::vector<std::string> unexpected_keys;
};

/// Copies `source` into the cells of `destination`, or throws before it has changed any. One key fills a tied tensor.
IncompatibleKeys load_state_dict(const StateDict& destination, const StateDict& source,
                                 const LoadOptions& options = {});

/// The base of all layers and models. Each declares a `forward` with the signature that suits it.
class Module {
 public:
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  virtual ~Module() = default;

  /// Declares a child, which must live as long as this module.
  void register_module(std::string_view name, Module& module);
  /// Declares a member as a parameter, and makes it require a gradient. It is passed over while it holds no tensor.
  void register_parameter(std::string_view name, Tensor& parameter);
  /// Declares a member as state that is not trained. A persistent one is part of the state dict.
  void register_buffer(std::string_view name, Tensor& buffer, bool persistent = true);

  /// Whether dropout and batch norm behave as in training.
  bool training() const;
  /// Sets the mode of this module and all below it.
  virtual void train(bool mode = true);
  /// As `train(false)`.
  void eval() { train(false); }

  /// The modules registered directly in this one.
  const std::vector<std::pair<std::string, Module*>>& named_children() const { return children_; }
  /// This module and all below it, under names such as "layer1.0". A shared one appears once.
  std::vector<std::pair<std::string, Module*>> named_modules();
  /// Calls `function` on every module below this one, children first, and then on this one.
  void apply(const std::function<void(Module&)>& function);
  /// Every parameter; a tied one appears once.
  std::vector<Tensor> parameters(bool recurse = true) const;
  /// As `parameters`, under names such as "fc1.weight".
  StateDict named_parameters(std::string_view prefix = "", bool recurse = true) const;
  /// Every buffer; a shared one appears once.
  std::vector<Tensor> buffers(bool recurse = true) const;
  /// As `buffers`, under names such as "bn1.running_mean".
  StateDict named_buffers(std::string_view prefix = "", bool recurse = true) const;

  /// The parameters and persistent buffers, detached, under every name that they have.
  StateDict state_dict() const;
  /// Copies values into the module's own cells, or throws before it has changed any.
  IncompatibleKeys load_state_dict(const StateDict& state_dict, const LoadOptions& options = {});

  /// Moves parameters, gradients and buffers. They keep their cells, so optimizers stay attached.
  void to(const Device& device);
  /// Clears every parameter's gradient, or fills it with zeros.
  void zero_grad(bool set_to_none = true);
  /// Freezes every parameter, or lets it train again.
  void requires_grad_(bool requires_grad = true);
  /// A table of the modules below this one, with their tensors' shapes and their numbers of parameters.
  std::string summary() const;

  /// Internal.
  enum class Role : uint8_t { parameter, buffer, transient_buffer };
  /// Internal.
  struct Member {
    std::string name;
    Tensor* tensor;
    Role role;
  };
  /// Internal: the tensors that are registered directly in this module, also those that hold none.
  const std::vector<Member>& members() const { return members_; }

 private:
  void check_new_name(std::string_view name) const;
  void collect(const std::string& prefix, bool recurse, std::vector<Member>& members) const;
  StateDict distinct_members(std::string_view prefix, bool recurse, bool parameters) const;

  std::vector<Member> members_;
  std::vector<std::pair<std::string, Module*>> children_;
  bool training_ = true;
};

/// Keeps a module in evaluation mode while it lives. Then each module below it has its own mode again.
class EvalGuard {
 public:
  explicit EvalGuard(Module& module);
  EvalGuard(const EvalGuard&) = delete;
  EvalGuard& operator=(const EvalGuard&) = delete;
  ~EvalGuard();

 private:
  std::vector<std::pair<Module*, bool>> modes_;
};

/// A module that takes one tensor, and gives one.
class Layer : public Module {
 public:
  virtual Tensor forward(const Tensor& input) = 0;
};

/// Modules of one type, named "0", "1" and so on.
template <class M>
class ModuleList : public Module {
 public:
  /// Constructs a module at the end.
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
  /// The module of that name. Throws unless there is one, and it is an M.
  template <class M = Layer>
  M& at(std::string_view name) const {
    M* module = dynamic_cast<M*>(find(name));
    if (module == nullptr) refuse(name);
    return *module;
  }

 private:
  Module* find(std::string_view name) const;
  [[noreturn]] void refuse(std::string_view name) const;

  std::vector<std::unique_ptr<Module>> modules_;
};

/// Modules of any types, named "0", "1" and so on, each of which takes the output of the one before.
class Sequential : public Layer {
 public:
  /// Constructs a module at the end.
  template <class M, class... Arguments>
  M& emplace(Arguments&&... arguments) {
    const auto module = std::make_shared<M>(std::forward<Arguments>(arguments)...);
    register_module(std::to_string(stages_.size()), *module);
    stages_.emplace_back([module](const Tensor& input) { return module->forward(input); });
    return *module;
  }

  size_t size() const { return stages_.size(); }
  Module& operator[](size_t index) { return *named_children().at(index).second; }
  Tensor forward(const Tensor& input) override;

 private:
  std::vector<std::function<Tensor(const Tensor&)>> stages_;
};

}  // namespace everygrad::nn
