#include "graph/fusion_barrier.h"

#include <utility>

#include "graph/engine.h"

namespace everygrad::graph {

// The barrier is a window with no bounds, since nothing fuses into the load of a window.
Value fusion_barrier(const Value& value) {
  NodeRef node = value.engine().make(value.dtype(), value.shape.product());
  node->inputs = {row_major_node(value), NodeRef()};
  node->operation = {.primitive = plan::Primitive::window, .dims = node->size};
  node->operation.operands.emplace_back().strides = 1;
  node->operation.operands.emplace_back();
  value.engine().record(node);
  return {std::move(node), value.shape, row_major_strides(value.shape)};
}

}  // namespace everygrad::graph
