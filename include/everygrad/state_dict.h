// The two containers for training state: named tensors and named numbers.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad {

/// Tensors by name, in insertion order. An entry shares storage with the tensor that was added.
class StateDict {
 public:
  using value_type = std::pair<std::string, Tensor>;
  using const_iterator = std::vector<value_type>::const_iterator;

  StateDict() = default;
  StateDict(std::initializer_list<value_type> entries);

  size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  const_iterator begin() const { return entries_.begin(); }
  const_iterator end() const { return entries_.end(); }

  bool contains(std::string_view name) const { return positions_.contains(name); }
  /// Returns the tensor with this name. Throws if there is none.
  Tensor at(std::string_view name) const;
  /// Appends an entry, or replaces the entry with this name.
  void set(std::string_view name, const Tensor& tensor);
  /// Returns the tensors in order.
  std::vector<Tensor> values() const;

 private:
  std::vector<value_type> entries_;
  std::map<std::string, size_t, std::less<>> positions_;
};

/// Plain numbers by name, for hyperparameters and counters. A bool is stored as 0 or 1.
using Numbers = std::map<std::string, double, std::less<>>;

}  // namespace everygrad
