#pragma once

#include <deque>
#include <map>

#include "everygrad/module.h"

namespace everygrad::nn {

/// Gives a module tensors and layers by their dotted paths, and makes and owns the modules in between.
class ModuleTree {
 public:
  explicit ModuleTree(Module& root) : modules_{{"", &root}} {}

  /// Returns the member. A parameter trains if `tensor` requires a gradient.
  Tensor& add(std::string_view path, const Tensor& tensor, Module::Role role);
  void add(std::string_view path, const std::shared_ptr<Module>& module);
  /// Returns `wanted`, changed as needed so that it has no empty name and clashes with no earlier path.
  std::string free_path(std::string_view wanted);

 private:
  Module& parent_of(std::string_view path);

  /// Null for the path of a tensor.
  std::map<std::string, Module*, std::less<>> modules_;
  std::map<std::string, int64_t> repeats_;
  std::deque<Tensor> tensors_;
  std::vector<std::shared_ptr<Module>> owned_;
};

}  // namespace everygrad::nn
