#include "c_api/native/modules.h"

#include "base/check.h"
#include "c_api/host.h"

namespace everygrad::host {
namespace {

/// Owns the children and tensors that a C++ module would have as data members.
struct Module : nn::Module {
  std::vector<std::shared_ptr<nn::Module>> children;
  std::deque<Tensor> tensors;
};

Module& own(nn::Module& module) {
  auto* found = dynamic_cast<Module*>(&module);
  check(found != nullptr, "nothing can be added to a built-in module");
  return *found;
}

}  // namespace

std::shared_ptr<nn::Module> new_module() { return std::make_shared<Module>(); }

void add_module(nn::Module& parent, std::string_view name, const std::shared_ptr<nn::Module>& child) {
  auto& children = own(parent).children;
  children.reserve(children.size() + 1);
  parent.register_module(name, *child);
  children.push_back(child);
}

Tensor add_parameter(nn::Module& parent, std::string_view name, const Tensor& data) {
  Tensor& parameter = own(parent).tensors.emplace_back(new_leaf(data, false));
  parent.register_parameter(name, parameter);
  return parameter;
}

Tensor add_buffer(nn::Module& parent, std::string_view name, const Tensor& data, bool persistent) {
  Tensor& buffer = own(parent).tensors.emplace_back(new_leaf(data, false));
  parent.register_buffer(name, buffer, persistent);
  return buffer;
}

}  // namespace everygrad::host
