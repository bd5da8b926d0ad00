#include "nn/module_tree.h"

#include <algorithm>

#include "base/check.h"

namespace everygrad::nn {
namespace {

std::string_view last_name(std::string_view path) { return path.substr(path.rfind('.') + 1); }

}  // namespace

Module& ModuleTree::parent_of(std::string_view path) {
  const std::string_view parent = path.substr(0, path.find('.') == path.npos ? 0 : path.rfind('.'));
  if (!modules_.contains(parent)) add(parent, std::make_shared<Module>());
  Module* const found = modules_.find(parent)->second;
  check(found != nullptr, "\"", parent, "\" names both a tensor and a module");
  return *found;
}

Tensor& ModuleTree::add(std::string_view path, const Tensor& tensor, Module::Role role) {
  Tensor& member = tensors_.emplace_back();
  if (role == Module::Role::parameter) {
    parent_of(path).register_parameter(last_name(path), member);
  } else {
    parent_of(path).register_buffer(last_name(path), member, role == Module::Role::buffer);
  }
  modules_.emplace(path, nullptr);
  return member = tensor;
}

void ModuleTree::add(std::string_view path, const std::shared_ptr<Module>& module) {
  parent_of(path).register_module(last_name(path), *module);
  modules_.emplace(path, module.get());
  owned_.push_back(module);
  for (const Module::Member& member : module->members()) modules_.emplace(concat(path, ".", member.name), nullptr);
}

std::string ModuleTree::free_path(std::string_view wanted) {
  // Deeper paths would only be a way to overflow the stack.
  constexpr int64_t kDeepest = 32;
  std::string path;
  int64_t depth = 0;
  for (const char letter : wanted) {
    const auto known = letter == '.' ? modules_.find(path) : modules_.end();
    const bool cannot_end =
        path.empty() || path.ends_with('.') || (known != modules_.end() && known->second == nullptr);
    path += letter == '.' && (cannot_end || ++depth > kDeepest) ? '_' : letter;
  }
  if (path.empty() || path.ends_with('.')) path += '_';
  while (modules_.contains(path)) path += concat("_", ++repeats_[path]);
  return path;
}

}  // namespace everygrad::nn
