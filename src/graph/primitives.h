// The primitives: with custom.h's, the only functions that record nodes. Each keeps the memory order of its input, so
// that images which a convolution wrote channels-last stay that way.
#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "graph/value.h"

namespace everygrad::graph {

using backend::Role;
using backend::ScalarOp;
using backend::Triangle;

/// An operand of `map`: a value, or a host number, which takes the type that the op needs.
struct Arg {
  Arg(const Value& value) : value(&value) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Arg(T number) : number(static_cast<double>(number)) {}

  const Value* value = nullptr;
  double number = 0;
};

/// One number everywhere, dense in `order`.
Value full(Engine& engine, const Shape& shape, DType dtype, double number, const IntList& order);

/// The int32 sum of each index times its weight.
Value iota(Engine& engine, const Shape& shape, const IntList& weights);
/// The index along `dim`, with size 1 along the other dimensions of `shape`.
Value iota_along(Engine& engine, const Shape& shape, size_t dim);

/// A scalar op over operands that broadcast, one of them at least a value. Comparisons give bool, and other ops the
/// dtype of their last value, unless `dtype` says otherwise.
Value map(ScalarOp op, std::initializer_list<Arg> args, std::optional<DType> dtype = {});

/// A new node, dense in `order`. Only integers that fit may change their dtype.
Value copy(const Value& value, DType dtype, const IntList& order);
/// Converts as PyTorch does.
Value cast(const Value& value, DType dtype);

/// Folds `dims` with `op`, leaving them with size 1.
Value reduce(ScalarOp op, const Value& value, const IntList& dims);

/// Holds where 0 <= offset + the sum of each index times its weight < limit.
struct Bound {
  IntList weights;
  int64_t offset;
  int64_t limit;
};

/// A view that may stray outside its node, with the bounds within which it does not.
struct Window {
  Value view;
  std::vector<Bound> bounds = {};
};

/// The window's elements, and `fill` outside its bounds.
Value window(Window window, double fill);

/// The sum, over the dimensions whose role is `reduced`, of the product of two windows of one shape, which are zero
/// outside their bounds. The result is row-major over the other dimensions, and those of one role are adjacent.
Value contract(Window left, Window right, std::span<const Role> roles, Triangle triangle = Triangle::none);

/// `source` at `index` along `dim`, with the shape of `index`. An index out of range is clamped: see
/// `with_range_check`.
Value gather(const Value& source, size_t dim, const Value& index);

/// Zeros with `limit` entries along `dim`, plus each of `updates` at its `index`, which has the same shape.
Value scatter_add(const Value& updates, size_t dim, const Value& index, int64_t limit);

/// `base`, with each of `updates` at its `index`, which has the same shape. `op` multiplies, or as `copy` replaces, and
/// then the last of equal indices wins.
Value scatter_into(const Value& base, size_t dim, const Value& index, const Value& updates, ScalarOp op);

/// Along each dimension, some entries that are `steps` apart.
struct Region {
  IntList starts, counts, steps;
};

Value view_of(Value value, const Region& region);
/// `base`, with `values` in `region`. If nothing else needs `base`, only the region is written.
Value patch(const Value& base, const Region& region, const Value& values);

/// `value`, poisoned if `judge` throws when it is given the one integer of `status`.
Value with_validation(const Value& value, const Value& status, std::function<void(int32_t)> validate);

/// `index`, poisoned if it holds a value outside [0, limit) other than `ignored`.
Value with_range_check(const Value& index, int64_t limit, std::optional<int64_t> ignored = {});

}  // namespace everygrad::graph
