// A Tensor points to a variable, which is its place in the autograd graph. The variable's cell holds the current value.
// A detached tensor is another variable with the same cell.
#pragma once

#include <cstdint>
#include <memory>

#include "autograd/hooks.h"
#include "everygrad/tensor.h"
#include "graph/value.h"

namespace everygrad::autograd {

struct Function;
struct ViewStep;

/// Returns a number that is larger than any it returned before.
uint64_t next_version();

struct Cell {
  graph::Value value;
  /// Every write gives the cell a new version.
  uint64_t version = next_version();
};

/// Where a gradient goes: to an output of a recorded function, to a leaf, or nowhere.
struct Edge {
  std::shared_ptr<Function> function;
  size_t output = 0;
  std::weak_ptr<Variable> leaf;
  bool requires_grad = false;
};

/// Links a view to its base. The functions for it are in views.h.
struct ViewLink {
  /// Null if the tensor is not a view. A base is never a view itself.
  std::shared_ptr<Variable> base;
  /// The last of the steps that lead from the base to the view.
  std::shared_ptr<ViewStep> step;
  /// The version of the base that the view's value was made from.
  uint64_t version = 0;
};

struct Variable {
  std::shared_ptr<Cell> cell;
  Edge edge;
  Tensor grad;
  ViewLink view = {};
  /// Those of a leaf. Each takes its gradient and returns one.
  Hooks<Tensor(const Tensor&)> hooks = {};
};

inline const graph::Value& value_of(const Tensor& tensor) { return tensor.variable().cell->value; }

/// Returns a tensor with a new cell and no history.
Tensor wrap(graph::Value value);

/// Puts `value` in the cell of `target`, keeping the target's memory order. The value has the target's shape and dtype.
/// If the target is a view, this updates the cell of its base.
void assign(const Tensor& target, const graph::Value& value);

}  // namespace everygrad::autograd
