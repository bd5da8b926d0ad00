// What a Tensor points to. A variable is a place in the autograd graph; its cell, which `detach` shares, holds the
// current value.
#pragma once

#include <cstdint>
#include <memory>

#include "everygrad/tensor.h"
#include "graph/value.h"

namespace everygrad::autograd {

struct Function;
struct ViewStep;

/// A number that is larger than any that it gave before.
uint64_t next_version();

struct Cell {
  graph::Value value;
  /// Every write gives the cell a new one.
  uint64_t version = next_version();
};

/// Where a gradient goes: to an output of a recorded function, to a leaf, or nowhere.
struct Edge {
  std::shared_ptr<Function> function;
  size_t output = 0;
  std::weak_ptr<Variable> leaf;
  bool requires_grad = false;
};

/// What ties a view to the tensor that it is a view of. views.h has the functions.
struct ViewLink {
  /// Null for a tensor that is no view. It is never a view itself.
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
};

inline const graph::Value& value_of(const Tensor& tensor) { return tensor.variable().cell->value; }

/// A tensor with a cell of its own, and no history.
Tensor wrap(graph::Value value);

/// Rebinds the cell of `target`, keeping its memory order. `value` has its shape and dtype. For a view, it
/// rebinds the cell of its base.
void assign(const Tensor& target, const graph::Value& value);

}  // namespace everygrad::autograd
