#include "graph/value.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <optional>

#include "backends/host_backend.h"
#include "base/check.h"
#include "base/integers.h"
#include "graph/engine.h"
#include "graph/export_tracer.h"
#include "graph/primitives.h"
#include "graph/quantized.h"

namespace everygrad::graph {
namespace {

/// Returns the strides with which `shape` views the same elements in the same order, if there are such strides.
std::optional<IntList> reshaped_strides(const Value& value, const Shape& shape) {
  IntList strides = IntList::filled(shape.size(), 0);
  if (shape.product() == 0) return strides;
  // Go from the innermost dimension outwards. Each new dimension takes its size from a contiguous run of old ones.
  size_t old = value.rank();
  int64_t available = 1, stride = 0;
  for (size_t d = shape.size(); d-- > 0;) {
    while (available % shape[d] != 0) {
      --old;
      if (value.shape[old] == 1) continue;
      if (available == 1) stride = value.strides[old];
      if (value.strides[old] != stride * available) return std::nullopt;
      available *= value.shape[old];
    }
    strides[d] = stride;
    stride *= shape[d];
    available /= shape[d];
  }
  return strides;
}

template <class T>
Range range_of(std::span<const std::byte> elements) {
  Range range{INT32_MAX, INT32_MIN};
  for (size_t at = 0; at < elements.size(); at += sizeof(T)) {
    T element = 0;
    std::memcpy(&element, &elements[at], sizeof element);
    range = {std::min<int64_t>(range.low, element), std::max<int64_t>(range.high, element)};
  }
  return range;
}

/// Returns the row-major value of a node that holds `elements`.
Value uploaded(NodeRef node, std::span<const std::byte> elements, const Shape& shape) {
  // Knowing the range of labels and token ids saves checking them on the device. Images are too large to scan for that.
  const DType dtype = node->dtype;
  if (dtype == DType::int32) node->range = range_of<int32_t>(elements);
  if (dtype == DType::uint8 && shape.size() == 1) node->range = range_of<uint8_t>(elements);
  node->range_is_tight = dtype == DType::int32 || (dtype == DType::uint8 && shape.size() == 1);
  return {std::move(node), shape, row_major_strides(shape)};
}

}  // namespace

IntList row_major_order(size_t rank) {
  IntList order = IntList::filled(rank, 0);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

IntList memory_order(const Value& value) {
  IntList order = row_major_order(value.rank());
  const auto stride = [&](int64_t dim) { return value.shape[dim] > 1 ? std::abs(value.strides[dim]) : 0; };
  // An insertion sort by falling stride.
  for (size_t i = 1; i < order.size(); ++i) {
    for (size_t at = i, before = i; stride(order[at]) != 0 && before-- > 0;) {
      if (stride(order[before]) == 0) continue;
      if (stride(order[before]) >= stride(order[at])) break;
      std::swap(order[before], order[at]);
      at = before;
    }
  }
  return order;
}

IntList dense_strides(const Shape& shape, const IntList& order) {
  IntList strides = shape;
  int64_t stride = 1;
  for (size_t i = order.size(); i-- > 0;) {
    strides[order[i]] = stride;
    stride *= shape[order[i]];
  }
  return strides;
}

IntList row_major_strides(const Shape& shape) { return dense_strides(shape, row_major_order(shape.size())); }

bool is_packed(const Value& value, const IntList& order) {
  const IntList strides = dense_strides(value.shape, order);
  const auto agrees = [&](int64_t d) { return value.shape[d] == 1 || value.strides[d] == strides[d]; };
  return value.shape.product() == 0 || std::ranges::all_of(order, agrees);
}

bool is_dense(const Value& value, const IntList& order) {
  return value.node->size == value.shape.product() && is_packed(value, order) && !value.node->is_quantized();
}

Value permute(Value value, const IntList& dims) {
  const TraceScope trace_scope(TracedOp::permute, value, dims);
  const Shape shape = value.shape;
  const IntList strides = value.strides;
  for (size_t d = 0; d < dims.size(); ++d) {
    value.shape[d] = shape[dims[d]];
    value.strides[d] = strides[dims[d]];
  }
  trace_scope.gives(value);
  return value;
}

Value expand(Value value, const Shape& shape) {
  const TraceScope trace_scope(TracedOp::expand, value, shape);
  for (size_t d = 0; d < value.rank(); ++d) {
    if (value.shape[d] == 1) value.strides[d] = 0;
  }
  while (value.strides.size() < shape.size()) value.strides.insert(0, 0);
  value.shape = shape;
  trace_scope.gives(value);
  return value;
}

Value narrow(Value value, size_t dim, int64_t start, int64_t length) {
  const TraceScope trace_scope(TracedOp::narrow, value, dim, start, length);
  value.offset += start * value.strides[dim];
  value.shape[dim] = length;
  trace_scope.gives(value);
  return value;
}

Value every(Value value, size_t dim, int64_t step) {
  const TraceScope trace_scope(TracedOp::every, value, dim, step);
  value.shape[dim] = ceil_div(value.shape[dim], step);
  if (value.shape[dim] > 1) value.strides[dim] *= step;
  trace_scope.gives(value);
  return value;
}

Value flip(Value value, size_t dim) {
  const TraceScope trace_scope(TracedOp::flip, value, dim);
  value.offset += (value.shape[dim] - 1) * value.strides[dim];
  value.strides[dim] *= -1;
  trace_scope.gives(value);
  return value;
}

Value reshape(const Value& value, const Shape& shape) {
  const TraceScope trace_scope(TracedOp::reshape, value, shape);
  const std::optional<IntList> strides = reshaped_strides(value, shape);
  Value result = strides ? Value{value.node, shape, *strides, value.offset}
                         : Value{dense(value, row_major_order(value.rank())).node, shape, row_major_strides(shape)};
  trace_scope.gives(result);
  return result;
}

Value dense(const Value& value, const IntList& order) {
  return is_dense(value, order) && !value.node->buffer.is_borrowed() ? value : copy(value, value.dtype(), order);
}

NodeRef row_major_node(const Value& value) {
  const IntList order = row_major_order(value.rank());
  return is_dense(value, order) ? value.node : dense(value, order).node;
}

Value upload(Engine& engine, std::span<const std::byte> elements, DType dtype, const Shape& shape) {
  return uploaded(engine.upload(dtype, elements), elements, shape);
}

Value fill_on_cpu(Engine& engine, DType dtype, const Shape& shape, const std::function<void(std::byte*)>& fill) {
  NodeRef node = engine.make(dtype, shape.product());
  const size_t bytes = static_cast<size_t>(node->size) * element_size(dtype);
  node->buffer = engine.pool().take(engine.traits().bytes(dtype, node->size));
  std::byte* elements = backend::host_data(*node->buffer.get());
  fill(elements);
  return uploaded(std::move(node), {elements, bytes}, shape);
}

Future<std::vector<std::byte>> download(const Value& value) {
  const IntList order = row_major_order(value.rank());
  const bool readable = value.offset == 0 && is_packed(value, order) && !value.node->is_quantized();
  return value.engine().read(readable ? value.node : dense(value, order).node, value.shape.product());
}

Value transfer(const Value& value, Engine& engine) {
  const TraceScope trace_scope(TracedOp::copy, value);
  if (value.node->is_quantized() && value.shape.product() >= value.node->size) {
    // The codes move as they are. A part of a quantized node is unpacked instead, since its blocks may be cut.
    const Value words = transfer(quantized_words_of(value), engine);
    Value moved = value;
    moved.node = from_quantized_words(words, value.node->quantization, value.dtype(), value.node->size).node;
    return trace_scope(std::move(moved));
  }
  const IntList order = memory_order(value);
  NodeRef node = engine.upload(value.dtype(), value.shape.product(), download(permute(value, order)));
  node->range = value.node->range;
  return trace_scope({std::move(node), value.shape, dense_strides(value.shape, order)});
}

void check_shape(const Shape& shape) {
  check(shape.size() <= kMaxRank, "a tensor has at most ", kMaxRank, " dimensions, not ", shape.size(), ": ", shape);
  double elements = 1;
  for (const int64_t size : shape) {
    check(size >= 0, "sizes cannot be negative: ", shape);
    elements *= static_cast<double>(std::max<int64_t>(size, 1));
  }
  if (elements > INT32_MAX) {
    fail(ErrorKind::out_of_memory, "out of memory: the shape ", shape, " has ", elements,
         " elements, over the limit of ", INT32_MAX, " for one tensor");
  }
}

}  // namespace everygrad::graph
