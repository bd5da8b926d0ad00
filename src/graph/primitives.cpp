#include "graph/primitives.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/check.h"
#include "graph/engine.h"
#include "graph/export_tracer.h"
#include "graph/passes.h"
#include "graph/quantized.h"

namespace everygrad::graph {
namespace {

using plan::Primitive;

/// Returns the bits with which a kernel computes for `number` as an element of `dtype`.
uint32_t bits_of(double number, DType dtype) {
  if (is_floating(dtype)) return std::bit_cast<uint32_t>(round_to(dtype, number));
  return std::isnan(number) ? 0 : static_cast<int32_t>(std::clamp<double>(number, INT32_MIN, INT32_MAX));
}

/// Builds one node that runs over the indices of `space`. `order` lists the dimensions from outermost to innermost.
class Builder {
 public:
  Builder(Engine& engine, Primitive primitive, DType dtype, const Shape& space, const IntList& order,
          std::span<const Role> roles = {})
      : space_(space), order_(order), result_{.shape = space} {
    const auto role = [&](int64_t d) { return roles.empty() ? Role::kept : roles[d]; };
    double size = 1;
    for (const int64_t d : order) {
      if (role(d) == Role::reduced) result_.shape[d] = 1;
      size *= static_cast<double>(result_.shape[d]);
    }
    if (size > INT32_MAX) check_shape(result_.shape);
    result_.strides = dense_strides(result_.shape, order);
    result_.node = engine.make(dtype, static_cast<int64_t>(size));
    operation().primitive = primitive;
    for (const int64_t d : order) operation().add_dim(space[d], role(d));
  }

  Node& node() const { return *result_.node; }
  plan::Operation& operation() const { return node().operation; }

  /// Adds an operand, which broadcasts to the space.
  void read(const Value& value) {
    plan::Operand& operand = add(static_cast<uint32_t>(value.offset), value.node);
    const auto missing = static_cast<int64_t>(space_.size() - value.rank());
    for (const int64_t d : order_) {
      operand.strides.push_back(d >= missing && value.shape[d - missing] > 1 ? value.strides[d - missing] : 0);
    }
  }

  void read(const Window& window) {
    read(window.view);
    for (const Bound& bound : window.bounds) {
      operation().bounds.push_back(
          {operation().arity() - 1, {in_order(bound.weights), static_cast<uint32_t>(bound.offset)}, bound.limit});
    }
  }

  /// Adds an operand with no strides yet. `word` is its offset into `array` or, with no array, the bits of a number.
  plan::Operand& add(uint32_t word, const NodeRef& array = {}) const {
    NodeRef& input = node().inputs.emplace_back();
    if (array) input = array;
    plan::Operand& operand = operation().operands.emplace_back();
    operand.word = word;
    return operand;
  }

  IntList in_order(const IntList& weights) const {
    IntList ordered;
    for (const int64_t d : order_) ordered.push_back(space_[d] > 1 ? weights[d] : 0);
    return ordered;
  }

  Value finish() {
    result_.engine().record(result_.node);
    return std::move(result_);
  }

 private:
  const Shape& space_;
  const IntList& order_;
  Value result_;
};

/// The least and greatest of `offset` plus the sum of each index of `shape` times its weight.
Range range_over(const Shape& shape, const IntList& weights, int64_t offset) {
  Range range{offset, offset};
  for (size_t d = 0; d < shape.size(); ++d) {
    int64_t& end = weights[d] < 0 ? range.low : range.high;
    end += weights[d] * (shape[d] - 1);
  }
  return range;
}

/// Removes the bounds that always hold. Returns false if no element lies within the window.
bool drop_redundant_bounds(Window& window) {
  bool overlaps = window.view.node->size > 0 && window.view.shape.product() > 0;
  std::erase_if(window.bounds, [&](const Bound& bound) {
    const Range range = range_over(window.view.shape, bound.weights, bound.offset);
    overlaps = overlaps && bound.limit > 0;
    return range.low >= 0 && range.high < bound.limit;
  });
  return overlaps;
}

DType result_dtype(ScalarOp op, DType last_operand) {
  if (backend::is_comparison(op)) return DType::boolean;
  return op == ScalarOp::to_integer || op == ScalarOp::to_bits ? DType::int32 : last_operand;
}

/// The dtype that a number is converted to, as an operand of `op`. As in PyTorch, arithmetic on 16-bit floats takes it
/// as a float32, but a number that is compared with elements, or may become one, is rounded as they are.
DType number_dtype(ScalarOp op, DType last_operand, DType result) {
  if (backend::picks_an_operand(op)) return result;
  const DType computed = backend::dtype_of(backend::operand_type(op));
  return backend::is_comparison(op) && is_floating(computed) ? last_operand : computed;
}

/// Shrinks the broadcast dimensions of `value` to size 1.
Value unbroadcast(Value value) {
  for (size_t d = 0; d < value.rank(); ++d) {
    if (value.strides[d] == 0 && value.shape[d] > 1) value.shape[d] = 1;
  }
  return value;
}

/// If `node` is a pending conversion of a whole 16-bit array to float32, returns that array, and otherwise `node`. The
/// two hold equal values at equal positions.
NodeRef before_widening(const NodeRef& node) {
  const plan::Operation& operation = node->operation;
  if (!node->pending || node->dtype != DType::float32 || operation.primitive != Primitive::map ||
      operation.op != ScalarOp::copy || node->inputs.size() != 1) {
    return node;
  }
  const NodeRef& source = node->inputs[0];
  if (!source || !is_half(source->dtype) || source->is_quantized() || source->size != node->size) return node;
  const Value read{source, operation.dims, operation.operands[0].strides};
  return is_packed(read, row_major_order(read.rank())) ? source : node;
}

/// Collapses `shape` to [outer, the size of `dim`, inner].
Shape collapse_around(const Shape& shape, size_t dim) {
  return {shape.slice(0, dim).product(), shape[dim], shape.slice(dim + 1, shape.size()).product()};
}

/// Whether the device has a Scatter kernel for `count` indices and a result of size `elements`.
bool has_scatter(const Engine& engine, int64_t count, int64_t elements) {
  const backend::Traits& traits = engine.traits();
  return traits.scatter && count <= traits.max_scatter_count && count * elements <= traits.max_scatter_pairs;
}

Value scatter_node(const Value& updates, const Value& index, int64_t limit, const Value* base) {
  const Shape result{updates.shape[0], limit, updates.shape[2]};
  const IntList order = row_major_order(3);
  Builder builder(updates.engine(), Primitive::scatter, updates.dtype(), result, order);
  builder.operation().dims = updates.shape;
  builder.operation().lookup = {result[2], limit};
  builder.read(updates.node->is_quantized() ? dense(updates, order) : updates);
  builder.read(index);
  if (base != nullptr) builder.read(*base);
  return builder.finish();
}

/// Copies `values` if they are a view of the node of `base`, since a patch cannot read the array that it overwrites.
Value copy_if_aliased(const Value& base, const Value& values) {
  if (values.node.get() != base.node.get()) return values;
  return expand(copy(unbroadcast(values), values.dtype(), memory_order(values)), values.shape);
}

/// Computes `patch` without in-place writes, by selecting each element's old or new value.
Value patch_by_select(const Value& base, const Region& region, Value values) {
  Value inside = expand(full(base.engine(), {}, DType::boolean, 1, {}), region.counts);
  IntList after = base.shape;
  for (size_t d = 0; d < base.rank(); ++d) {
    if (region.steps[d] > 1) {
      values = spread(values, d, region.steps[d]);
      inside = spread(inside, d, region.steps[d]);
    }
    after[d] -= region.starts[d] + values.shape[d];
  }
  return map(ScalarOp::select, {pad(inside, region.starts, after, 0), pad(values, region.starts, after, 0), base});
}

}  // namespace

Value full(Engine& engine, const Shape& shape, DType dtype, double number, const IntList& order) {
  const TraceScope trace_scope(TracedOp::full, shape, number);
  Builder builder(engine, Primitive::map, dtype, shape, order);
  const uint32_t bits = builder.add(bits_of(number, dtype)).word;
  if (!is_floating(dtype)) builder.node().range = {static_cast<int32_t>(bits), static_cast<int32_t>(bits)};
  return trace_scope(builder.finish());
}

Value iota(Engine& engine, const Shape& shape, const IntList& weights) {
  const TraceScope trace_scope(TracedOp::iota, shape, weights);
  const IntList order = row_major_order(shape.size());
  Builder builder(engine, Primitive::iota, DType::int32, shape, order);
  builder.add(0).strides = builder.in_order(weights);
  builder.node().range = range_over(shape, weights, 0);
  builder.node().range_is_tight = true;
  return trace_scope(builder.finish());
}

Value iota_along(Engine& engine, const Shape& shape, size_t dim) {
  Shape line = IntList::filled(shape.size(), 1);
  line[dim] = shape[dim];
  return iota(engine, line, IntList::filled(shape.size(), 1));
}

Value map(ScalarOp op, std::initializer_list<Arg> args, std::optional<DType> dtype) {
  const TraceScope trace_scope(TracedOp::map, op);
  for (const Arg* arg = args.begin(); trace_scope && arg != args.end(); ++arg) {
    if (arg->value != nullptr) {
      trace_scope.take(*arg->value);
    } else {
      trace_scope.take(arg->number);
    }
  }
  // The result has `shape`, but is computed only over `space`, which has size 1 where every operand is broadcast.
  size_t rank = 0;
  for (const Arg& arg : args) rank = std::max(rank, arg.value != nullptr ? arg.value->rank() : 0);
  Shape shape = IntList::filled(rank, 1), space = shape;
  const Value *last = nullptr, *widest = nullptr;
  int64_t most = -1;
  for (const Arg& arg : args) {
    if (arg.value == nullptr) continue;
    last = arg.value;
    int64_t count = 1;
    for (size_t own = 0, d = rank - last->rank(); d < rank; ++own, ++d) {
      const int64_t size = last->shape[own];
      if (size != 1) shape[d] = size;
      const bool is_broadcast = size == 1 || (size > 1 && last->strides[own] == 0);
      if (is_broadcast) continue;
      space[d] = size;
      count *= size;
    }
    if (count > most) widest = last;
    most = std::max(most, count);
  }
  const IntList order = widest->rank() == rank ? memory_order(*widest) : row_major_order(rank);
  const DType result = dtype.value_or(result_dtype(op, last->dtype()));
  Builder builder(last->engine(), Primitive::map, result, space, order);
  builder.operation().op = op;
  for (const Arg& arg : args) {
    if (arg.value != nullptr) {
      builder.read(*arg.value);
    } else {
      builder.add(bits_of(arg.number, number_dtype(op, last->dtype(), result)));
    }
  }
  Value mapped = space == shape ? builder.finish() : expand(builder.finish(), shape);
  trace_scope.gives(mapped);
  return mapped;
}

Value copy(const Value& value, DType dtype, const IntList& order) {
  const TraceScope trace_scope(TracedOp::copy, value);
  Builder builder(value.engine(), Primitive::map, dtype, value.shape, order);
  builder.read(value);
  builder.node().range = value.node->range;
  return trace_scope(builder.finish());
}

Value cast(const Value& value, DType dtype) {
  const DType from = value.dtype();
  if (from == dtype) return value;
  if (value.node->is_quantized() && is_floating(dtype)) return with_dtype(value, dtype);
  if (dtype == DType::boolean) return map(is_floating(from) ? ScalarOp::ne : ScalarOp::ine, {value, 0});
  if (is_floating(dtype) && !is_floating(from)) return map(ScalarOp::to_real, {value}, dtype);
  if (is_floating(from) && !is_floating(dtype)) return cast(map(ScalarOp::to_integer, {value}), dtype);
  if (dtype == DType::uint8 && from != DType::boolean) return map(ScalarOp::iand, {value, UINT8_MAX}, dtype);
  const TraceScope trace_scope(TracedOp::copy, value);
  return trace_scope(expand(copy(unbroadcast(value), dtype, memory_order(value)), value.shape));
}

Value reduce(ScalarOp op, const Value& value, const IntList& dims) {
  std::vector<Role> roles(value.rank(), Role::kept);
  Shape shape = value.shape;
  for (const int64_t d : dims) {
    roles[d] = Role::reduced;
    shape[d] = 1;
  }
  if (shape == value.shape) return value;
  const IntList order = memory_order(value);
  if (value.shape.product() == 0) {
    const uint32_t bits = backend::identity_bits(op);
    const double identity =
        is_floating(value.dtype()) ? double{std::bit_cast<float>(bits)} : static_cast<int32_t>(bits);
    return full(value.engine(), shape, value.dtype(), identity, order);
  }
  const TraceScope trace_scope(TracedOp::reduce, op, value, dims);
  Builder builder(value.engine(), Primitive::reduce, value.dtype(), value.shape, order, roles);
  builder.operation().op = op;
  builder.read(value);
  return trace_scope(builder.finish());
}

Value window(Window window, double fill) {
  const Value& view = window.view;
  const IntList order = memory_order(view);
  if (!drop_redundant_bounds(window)) return full(view.engine(), view.shape, view.dtype(), fill, order);
  if (window.bounds.empty()) return view;
  Builder builder(view.engine(), Primitive::window, view.dtype(), view.shape, order);
  builder.read(window);
  builder.add(bits_of(fill, view.dtype()));
  return builder.finish();
}

Value contract(Window left, Window right, std::span<const Role> roles, Triangle triangle, std::optional<DType> result) {
  const IntList order = row_major_order(roles.size());
  Shape shape;
  for (const int64_t d : order) {
    if (roles[d] != Role::reduced) shape.push_back(left.view.shape[d]);
  }
  Engine& engine = left.view.engine();
  const DType dtype = result.value_or(left.view.dtype());
  if (!drop_redundant_bounds(left) || !drop_redundant_bounds(right))
    return full(engine, shape, dtype, 0, row_major_order(shape.size()));
  Builder builder(engine, Primitive::contract, dtype, left.view.shape, order, roles);
  builder.operation().triangle = triangle;
  // A product widens its factors as it loads them, so it needs no float32 copy of a 16-bit array.
  for (Window* factor : {&left, &right}) factor->view.node = before_widening(factor->view.node);
  builder.read(left);
  builder.read(right);
  return reshape(builder.finish(), shape);
}

Value gather(const Value& source, size_t dim, const Value& index) {
  const TraceScope trace_scope(TracedOp::gather, source, dim, index);
  const IntList order = row_major_order(index.rank());
  Builder builder(source.engine(), Primitive::gather, source.dtype(), index.shape, order);
  builder.operation().lookup = {source.strides[dim], source.shape[dim]};
  builder.read(narrow({source.node, index.shape, source.strides, source.offset}, dim, 0, 1));
  builder.read(index);
  builder.node().range = source.node->range;
  return trace_scope(builder.finish());
}

Value scatter_add(const Value& updates, size_t dim, const Value& index, int64_t limit) {
  Engine& engine = updates.engine();
  Shape shape = updates.shape;
  shape[dim] = limit;
  if (updates.shape.product() == 0) return full(engine, shape, updates.dtype(), 0, row_major_order(shape.size()));
  if (is_half(updates.dtype())) {
    return cast(scatter_add(cast(updates, DType::float32), dim, index, limit), updates.dtype());
  }

  const TraceScope trace_scope(TracedOp::scatter_add, updates, dim, index, shape);
  const Shape space = collapse_around(updates.shape, dim);
  const Value flat_updates = reshape(updates, space);
  const Value flat_index = reshape(index, space);
  if (has_scatter(engine, space[1], shape.product())) {
    return trace_scope(reshape(scatter_node(flat_updates, flat_index, limit, nullptr), shape));
  }
  const ScalarOp op = is_floating(updates.dtype()) ? ScalarOp::add : ScalarOp::iadd;
  const auto [is_hit, total] = scatter_in_passes(op, flat_updates, unbroadcast(flat_index), limit);
  return trace_scope(reshape(map(ScalarOp::select, {is_hit, total, 0}), shape));
}

Value scatter_into(const Value& base, size_t dim, const Value& index, const Value& updates, ScalarOp op) {
  if (updates.shape.product() == 0) return base;
  if (is_half(base.dtype()) && op != ScalarOp::copy) {
    return cast(scatter_into(cast(base, DType::float32), dim, index, cast(updates, DType::float32), op), base.dtype());
  }
  const TraceScope trace_scope(TracedOp::scatter_into, base, dim, index, updates, op);
  const Shape space = collapse_around(updates.shape, dim);
  const int64_t limit = base.shape[dim];
  const Value flat_base = reshape(dense(base, row_major_order(base.rank())), collapse_around(base.shape, dim));
  const Value flat_updates = reshape(copy_if_aliased(flat_base, updates), space);
  const Value flat_index = reshape(index, space);
  if (op == ScalarOp::copy && base.engine().traits().in_place &&
      has_scatter(base.engine(), space[1], space.product())) {
    return trace_scope(reshape(scatter_node(flat_updates, flat_index, limit, &flat_base), base.shape));
  }
  const auto [is_hit, total] = scatter_in_passes(op, flat_updates, unbroadcast(flat_index), limit);
  const Value changed = op == ScalarOp::copy ? total : map(op, {flat_base, total});
  return trace_scope(reshape(map(ScalarOp::select, {is_hit, changed, flat_base}), base.shape));
}

Value view_of(Value value, const Region& region) {
  for (size_t d = 0; d < value.rank(); ++d) {
    value = every(narrow(value, d, region.starts[d], region.counts[d] * region.steps[d]), d, region.steps[d]);
  }
  return value;
}

Value patch(const Value& base, const Region& region, const Value& values) {
  if (region.counts.product() == 0) return base;
  if (region.counts == base.shape) return values;
  const TraceScope trace_scope(TracedOp::patch, base, region.starts, region.counts, region.steps, values);
  if (!base.engine().traits().in_place) return trace_scope(patch_by_select(base, region, values));
  const IntList order = memory_order(base);
  const Value whole = dense(base, order);
  const Value source = copy_if_aliased(whole, values);
  Builder builder(base.engine(), Primitive::patch, base.dtype(), base.shape, order);
  for (size_t i = 0; i < order.size(); ++i) builder.operation().dims[i] = region.counts[order[i]];
  builder.read(source);
  builder.read(view_of(whole, region));
  return trace_scope(builder.finish());
}

Value with_validation(const Value& value, const Value& status, std::function<void(int32_t)> validate) {
  const TraceScope trace_scope(TracedOp::copy, value);
  const IntList status_order = row_major_order(status.rank());
  const IntList order = memory_order(value);
  Builder status_copy(value.engine(), Primitive::map, DType::int32, status.shape, status_order);
  status_copy.read(status);
  status_copy.node().validate = std::move(validate);
  const NodeRef validated = status_copy.finish().node;

  Builder builder(value.engine(), Primitive::map, value.dtype(), value.shape, order);
  builder.read(value);
  builder.node().inputs.emplace_back() = validated;
  return trace_scope(builder.finish());
}

Value with_range_check(const Value& index, int64_t limit, std::optional<int64_t> ignored) {
  const Range range = index.node->range;
  if (index.shape.product() == 0 || (range.low >= 0 && range.high < limit)) return index;
  if (limit == 0) fail(ErrorKind::out_of_range, "every index is out of range for size 0");

  // The status is an index that is out of range, or 0 if there is none. Flipping the sign bit makes 0 the smallest
  // value, so that a maximum finds such an index.
  Value is_outside = map(ScalarOp::ior, {map(ScalarOp::ilt, {index, 0}), map(ScalarOp::ile, {limit, index})});
  if (ignored) is_outside = map(ScalarOp::iand, {is_outside, map(ScalarOp::ine, {index, *ignored})});
  const Value flipped = map(ScalarOp::ixor, {map(ScalarOp::select, {is_outside, index, 0}), INT32_MIN});
  const Value largest = reduce(ScalarOp::imax, flipped, row_major_order(index.rank()));
  return with_validation(index, largest, [call = Call::current(), limit](int32_t flipped_index) {
    if (flipped_index == INT32_MIN) return;
    throw Error(ErrorKind::out_of_range, concat(call != nullptr ? call : "indexing", ": index ",
                                                flipped_index ^ INT32_MIN, " is out of range for size ", limit));
  });
}

}  // namespace everygrad::graph
