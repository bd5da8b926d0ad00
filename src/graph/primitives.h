// The primitives. These functions and `record_custom` are the only ones that record nodes. Each keeps the memory order
// of its input, so images that a convolution wrote channels-last stay that way.
//
// A primitive on 16-bit floats computes in float32, and rounds its result once.
#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "graph/value.h"

namespace everygrad::graph {

using backend::Role;
using backend::ScalarOp;
using backend::Triangle;

/// An operand of `map`: a value or a host number. A number is converted to the type that the op needs.
struct Arg {
  Arg(const Value& value) : value(&value) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Arg(T number) : number(static_cast<double>(number)) {}

  const Value* value = nullptr;
  double number = 0;
};

/// Returns a value that is filled with `number`, and dense in `order`.
Value full(Engine& engine, const Shape& shape, DType dtype, double number, const IntList& order);

/// Returns, at each point of `shape`, the int32 sum of each index times its weight.
Value iota(Engine& engine, const Shape& shape, const IntList& weights);
/// Returns the int32 index along `dim`, with size 1 along the other dimensions of `shape`.
Value iota_along(Engine& engine, const Shape& shape, size_t dim);

/// Applies a scalar op elementwise. The operands broadcast, and at least one must be a value. Unless `dtype` is given,
/// comparisons give bool, conversions to integers give int32, and other ops give the dtype of their last value.
Value map(ScalarOp op, std::initializer_list<Arg> args, std::optional<DType> dtype = {});

/// Copies `value` to a new node that is dense in `order`. `dtype` must have the same compute type as the value's.
/// Floats are rounded to it, and integers must fit it.
Value copy(const Value& value, DType dtype, const IntList& order);
/// Converts to `dtype` as PyTorch does.
Value cast(const Value& value, DType dtype);

/// Reduces `dims` with `op`. They remain, with size 1.
Value reduce(ScalarOp op, const Value& value, const IntList& dims);

/// A condition that is true where 0 <= offset + the sum of each index times its weight < limit.
struct Bound {
  IntList weights;
  int64_t offset;
  int64_t limit;
};

/// A view that may address elements outside its node. It is read only where all of its bounds hold.
struct Window {
  Value view;
  std::vector<Bound> bounds = {};
};

/// Returns the window's elements, with `fill` outside its bounds.
Value window(Window window, double fill);

/// Multiplies two windows of one shape, which are zero outside their bounds, and sums over the dimensions whose role is
/// `reduced`. The result is row-major over the other dimensions. Dimensions of one role must be adjacent.
/// Floating-point windows may differ in dtype. The sums are float32, and are rounded to `result`, which defaults to the
/// dtype of `left`.
Value contract(Window left, Window right, std::span<const Role> roles, Triangle triangle = Triangle::none,
               std::optional<DType> result = {});

/// Reads `source` at `index` along `dim`. The result has the shape of `index`. An index out of range is clamped;
/// `with_range_check` makes it an error.
Value gather(const Value& source, size_t dim, const Value& index);

/// Starts from zeros with `limit` entries along `dim`, and adds each of `updates` at its `index`. The updates and the
/// index have one shape.
Value scatter_add(const Value& updates, size_t dim, const Value& index, int64_t limit);

/// Returns `base` with each of `updates` applied at its `index`, which has the same shape. `op` multiplies, takes the
/// maximum or the minimum, or is `copy` to overwrite. With `copy`, the last of equal indices wins.
Value scatter_into(const Value& base, size_t dim, const Value& index, const Value& updates, ScalarOp op);

/// A strided slice: along each dimension, `counts` entries that begin at `starts` and are `steps` apart.
struct Region {
  IntList starts, counts, steps;
};

Value view_of(Value value, const Region& region);
/// Returns `base` with `values` in `region`. If nothing else needs `base`, only the region is written.
Value patch(const Value& base, const Region& region, const Value& values);

/// Returns `value`. Reading it, or anything computed from it, fails if `validate` throws for the int32 in `status`.
Value with_validation(const Value& value, const Value& status, std::function<void(int32_t)> validate);

/// Returns `index`. Reading it, or anything computed from it, fails if it holds a value outside [0, limit) other than
/// `ignored`.
Value with_range_check(const Value& index, int64_t limit, std::optional<int64_t> ignored = {});

}  // namespace everygrad::graph
