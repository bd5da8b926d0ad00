// A value is a strided view of a node, as a PyTorch tensor is of its storage. Views record nothing: their strides
// become the loads of whichever kernel reads them.
//
// Nothing in this layer checks its arguments. The ops have done so.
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

/// 0, 1, ..., rank - 1.
IntList row_major_order(size_t rank);
/// The dimensions from outermost to innermost in memory. Those that have no place there stay where they are.
IntList memory_order(const Value& value);
/// The strides of `shape` stored without gaps, with its dimensions in `order`.
IntList dense_strides(const Shape& shape, const IntList& order);
IntList row_major_strides(const Shape& shape);
/// Whether the elements lie without gaps in `order`, from wherever they start.
bool is_packed(const Value& value, const IntList& order);
/// Whether the elements lie without gaps in `order`, and fill their node.
bool is_dense(const Value& value, const IntList& order);

Value permute(Value value, const IntList& dims);
/// Broadcasts to `shape`, which may have more dimensions.
Value expand(Value value, const Shape& shape);
Value narrow(Value value, size_t dim, int64_t start, int64_t length);
/// The first entry along `dim`, and each `step`th after it.
Value every(Value value, size_t dim, int64_t step);
Value flip(Value value, size_t dim);
/// A view if the strides allow one, and a row-major copy otherwise.
Value reshape(const Value& value, const Shape& shape);

/// The same values, dense in `order`: a copy unless they already are, in a buffer of our own.
Value dense(const Value& value, const IntList& order);
/// A node that holds just these elements, in row-major order.
NodeRef row_major_node(const Value& value);

/// Copies row-major elements to the device.
Value upload(Engine& engine, std::span<const std::byte> elements, DType dtype, const Shape& shape);
/// Copies the elements to the host, in row-major order.
Future<std::vector<std::byte>> download(const Value& value);
/// The same values, in the same memory order, on another device.
Value transfer(const Value& value, Engine& engine);

/// Throws unless a tensor can have this shape.
void check_shape(const Shape& shape);

/// As `upload`, for a CPU and a shape that is not empty. `fill` writes the elements where they will stay.
Value fill_on_cpu(Engine& engine, DType dtype, const Shape& shape, const std::function<void(std::byte*)>& fill);

}  // namespace everygrad::graph
