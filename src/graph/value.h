// A value is a strided view of a node, as a PyTorch tensor is a view of its storage. Making a view records no node: its
// strides become the loads of the kernel that reads it.
//
// Nothing in this layer checks its arguments. The ops do that.
#pragma once

#include <functional>
#include <span>

#include "graph/node.h"

namespace everygrad::graph {

struct Value {
  NodeRef node;
  Shape shape;
  IntList strides;
  int64_t offset = 0;

  DType dtype() const { return node->dtype; }
  Engine& engine() const { return *node->engine; }
  size_t rank() const { return shape.size(); }
};

/// Returns 0, 1, ..., rank - 1.
IntList row_major_order(size_t rank);
/// Returns the dimensions from outermost to innermost in memory. Those of size 1 or stride 0 keep their position.
IntList memory_order(const Value& value);
/// Returns the strides of `shape` when it is stored without gaps, with its dimensions in `order`.
IntList dense_strides(const Shape& shape, const IntList& order);
IntList row_major_strides(const Shape& shape);
/// Whether the elements are contiguous in `order`, at any offset.
bool is_packed(const Value& value, const IntList& order);
/// Whether the elements are contiguous in `order`, and cover their whole node, which is not quantized.
bool is_dense(const Value& value, const IntList& order);

Value permute(Value value, const IntList& dims);
/// Broadcasts to `shape`, which may have more dimensions.
Value expand(Value value, const Shape& shape);
Value narrow(Value value, size_t dim, int64_t start, int64_t length);
/// Keeps the first entry along `dim`, and each `step`th after it.
Value every(Value value, size_t dim, int64_t step);
Value flip(Value value, size_t dim);
/// Returns a view if the strides allow one, and otherwise a row-major copy.
Value reshape(const Value& value, const Shape& shape);

/// Returns the same values, dense in `order`. It copies unless they already are, in a buffer that the engine owns.
Value dense(const Value& value, const IntList& order);
/// Returns a node that holds exactly these elements, in row-major order.
NodeRef row_major_node(const Value& value);

/// Copies row-major elements to the device.
Value upload(Engine& engine, std::span<const std::byte> elements, DType dtype, const Shape& shape);
/// Copies the elements to the host, in row-major order.
Future<std::vector<std::byte>> download(const Value& value);
/// Copies the value to another device, keeping its memory order.
Value transfer(const Value& value, Engine& engine);

/// Throws unless a tensor can have this shape.
void check_shape(const Shape& shape);

/// As `upload`, for a CPU device and a shape that is not empty. `fill` writes straight into the node's buffer.
Value fill_on_cpu(Engine& engine, DType dtype, const Shape& shape, const std::function<void(std::byte*)>& fill);

}  // namespace everygrad::graph
