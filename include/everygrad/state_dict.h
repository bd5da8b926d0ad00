// The two containers that training state travels in: named tensors, and named host numbers.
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

/// Tensors by name, in the order they were added. An entry shares its tensor's cell.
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
  /// The tensor of that name. Throws when there is none.
  Tensor at(std::string_view name) const;
  /// Adds an entry at the end, or replaces the one of that name.
  void set(std::string_view name, const Tensor& tensor);
  /// The tensors, in order.
  std::vector<Tensor> values() const;

 private:
  std::vector<value_type> entries_;
  std::map<std::string, size_t, std::less<>> positions_;
};

/// Host numbers by name: hyperparameters and counters. A bool is 0 or 1.
using Numbers = std::map<std::string, double, std::less<>>;

}  // namespace everygrad
