// What a Tensor points to. A variable is a place in the autograd graph; its cell, which `detach` shares, holds the
// current value.
#pragma once

#include <memory>

#include "everygrad/tensor.h"
#include "graph/value.h"

namespace everygrad::autograd {

struct Function;

struct Cell {
  graph::Value value;
  /// A view is a snapshot of its base, so a write to it would vanish. It is refused.
  bool is_view = false;
};

/// Where a gradient goes: to an output of a recorded function, to a leaf, or nowhere.
struct Edge {
  std::shared_ptr<Function> function;
  size_t output = 0;
  std::weak_ptr<Variable> leaf;
  bool requires_grad = false;
};

struct Variable {
  std::shared_ptr<Cell> cell;
  Edge edge;
  Tensor grad;
};

inline const graph::Value& value_of(const Tensor& tensor) { return tensor.variable().cell->value; }

/// A tensor with a cell of its own, and no history.
Tensor wrap(graph::Value value, bool is_view = false);

/// Rebinds the cell of `target`, keeping its memory order. `value` has its shape and dtype. A view is refused.
void assign(const Tensor& target, const graph::Value& value);

}  // namespace everygrad::autograd
