// Ops that only change shape and strides. They record no node, except for a reshape that strides cannot express.
#include <algorithm>

#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// Returns `sizes`, with a -1 replaced so that the shape holds `count` elements.
Shape infer_size(const IntList& sizes, int64_t count, const Shape& original) {
  Shape shape = sizes;
  int64_t* unknown = std::ranges::find(shape, -1);
  if (unknown != shape.end()) *unknown = 1;
  check(std::ranges::all_of(shape, [](int64_t size) { return size >= 0; }),
        "only one size may be -1, and no other negative: ", sizes);
  double known = 1;
  for (const int64_t size : shape) known *= static_cast<double>(size);
  if (unknown != shape.end() && known > 0) {
    *unknown = static_cast<int64_t>(static_cast<double>(count) / known);
    known *= static_cast<double>(*unknown);
  }
  check(known == static_cast<double>(count) && (unknown == shape.end() || count > 0 || *unknown == 0), "cannot give ",
        count, " elements of ", original, " the shape ", sizes);
  return shape;
}

/// Replaces the dimensions of `shape` from `first` to `last` (exclusive) by `sizes`.
Shape splice(const Shape& shape, size_t first, size_t last, const IntList& sizes) {
  Shape result = shape.slice(0, first);
  for (const int64_t size : sizes) result.push_back(size);
  for (const int64_t size : shape.slice(last, shape.size())) result.push_back(size);
  return result;
}

/// Returns matrices [..., N, N] with the vectors [..., N] on their diagonals.
Tensor on_diagonal(const Tensor& vectors) {
  const Tensor is_diagonal = eye(vectors.size(-1), {}, {DType::boolean, vectors.device()});
  return where(is_diagonal, unsqueeze(vectors, -1), false);
}

}  // namespace

Tensor reshape(const Tensor& input, const IntList& shape) {
  const Call call("reshape");
  const Shape result = infer_size(shape, input.numel(), input.shape());
  graph::check_shape(result);
  const graph::Value& value = value_of(input);
  graph::Value reshaped = graph::reshape(value, result);
  // If the reshape had to copy, its gradient returns to the input's memory order, so that earlier layers keep theirs.
  const bool is_copy = reshaped.node.get() != value.node.get();
  const IntList order = is_copy ? graph::memory_order(value) : IntList{};
  const auto gradient = [order](const Context& c) {
    const Tensor grad = reshape(c.grad, c.shape(0));
    return order.empty() ? grad : in_order(grad, order);
  };
  return view_op(input, std::move(reshaped), reshape, result, gradient, is_copy);
}

Tensor view(const Tensor& input, const IntList& shape) {
  const Call call("view");
  return reshape(input, shape);
}

Tensor reshape_as(const Tensor& input, const Tensor& other) {
  const Call call("reshape_as");
  return reshape(input, other.shape());
}

Tensor view_as(const Tensor& input, const Tensor& other) {
  const Call call("view_as");
  return reshape(input, other.shape());
}

Tensor flatten(const Tensor& input, int64_t start_dim, int64_t end_dim) {
  const Call call("flatten");
  const int64_t first = wrap_dim(input, start_dim);
  const int64_t last = wrap_dim(input, end_dim) + 1;
  check(first < last, "start_dim ", start_dim, " comes after end_dim ", end_dim, " in the shape ", input.shape());
  if (input.dim() == 0) return reshape(input, 1);
  return reshape(input, splice(input.shape(), first, last, input.shape().slice(first, last).product()));
}

Tensor unflatten(const Tensor& input, int64_t dim, const IntList& sizes) {
  const Call call("unflatten");
  const int64_t d = wrap_dim(input, dim);
  check(input.dim() > 0 && !sizes.empty(), "cannot split a dimension of ", input.shape(), " into ", sizes);
  return reshape(input, splice(input.shape(), d, d + 1, infer_size(sizes, input.size(d), input.shape())));
}

Tensor squeeze(const Tensor& input) { return squeeze(input, graph::row_major_order(input.dim())); }

Tensor squeeze(const Tensor& input, const IntList& dim) {
  const Call call("squeeze");
  const IntList dims = dim.empty() ? dim : wrap_dims(input, dim);
  Shape shape;
  for (int64_t d = 0; d < input.dim(); ++d) {
    if (input.size(d) != 1 || std::ranges::count(dims, d) == 0) shape.push_back(input.size(d));
  }
  return reshape(input, shape);
}

Tensor unsqueeze(const Tensor& input, int64_t dim) {
  const Call call("unsqueeze");
  const int64_t d = wrap_dim(input, dim, 1);
  return reshape(input, splice(input.shape(), d, d, 1));
}

Tensor permute(const Tensor& input, const IntList& dims) {
  const Call call("permute");
  check(dims.size() == input.shape().size(), dims, " does not list every dimension of ", input.shape());
  const IntList order = wrap_dims(input, dims);
  return view_op(input, graph::permute(value_of(input), order), permute, order, [order](const Context& c) {
    IntList inverse = order;
    for (size_t d = 0; d < order.size(); ++d) inverse[order[d]] = static_cast<int64_t>(d);
    return permute(c.grad, inverse);
  });
}

Tensor movedim(const Tensor& input, const IntList& source, const IntList& destination) {
  const Call call("movedim");
  check(source.size() == destination.size(), "source ", source, " and destination ", destination, " differ in length");
  const IntList from = wrap_dims(input, source);
  const IntList to = wrap_dims(input, destination);
  IntList order = IntList::filled(input.dim(), -1);
  for (size_t i = 0; i < from.size(); ++i) order[to[i]] = from[i];
  for (int64_t d = 0; d < input.dim(); ++d) {
    if (std::ranges::count(from, d) == 0) *std::ranges::find(order, -1) = d;
  }
  return permute(input, order);
}

Tensor transpose(const Tensor& input, int64_t dim0, int64_t dim1) {
  const Call call("transpose");
  IntList order = graph::row_major_order(input.dim());
  const int64_t first = wrap_dim(input, dim0);
  const int64_t second = wrap_dim(input, dim1);
  if (first != second) std::swap(order[first], order[second]);
  return permute(input, order);
}

Tensor t(const Tensor& input) {
  const Call call("t");
  check(input.dim() <= 2, "the input can have two dimensions at most, but its shape is ", input.shape());
  return transpose(input, 0, -1);
}

Tensor expand(const Tensor& input, const IntList& size) {
  const Call call("expand");
  Shape shape = size;
  for (int64_t d = 1; d <= input.dim() && d <= static_cast<int64_t>(size.size()); ++d) {
    if (shape[size.size() - d] == -1) shape[size.size() - d] = input.size(-d);
  }
  check(broadcasts_to(input.shape(), shape), "the shape ", input.shape(), " does not broadcast to ", size);
  graph::check_shape(shape);
  return view_op(input, graph::expand(value_of(input), shape), expand, shape, [](const Context& c) { return c.grad; });
}

Tensor expand_as(const Tensor& input, const Tensor& other) {
  const Call call("expand_as");
  return expand(input, other.shape());
}

Tensor broadcast_to(const Tensor& input, const IntList& size) {
  const Call call("broadcast_to");
  return expand(input, size);
}

Tensor diagonal(const Tensor& input, int64_t offset, int64_t dim1, int64_t dim2) {
  const Call call("diagonal");
  check(input.dim() >= 2, "the input needs two dimensions at least, but its shape is ", input.shape());
  const Tensor matrices = movedim(input, {dim1, dim2}, {-2, -1});
  const int64_t rows = matrices.size(-2), columns = matrices.size(-1);
  const int64_t top = -std::clamp<int64_t>(offset, -rows, 0);
  const int64_t left = std::clamp<int64_t>(offset, 0, columns);
  const int64_t count = std::min(rows - top, columns - left);
  const Tensor square = narrow(narrow(matrices, -2, top, count), -1, left, count);
  const TraceScope trace_scope(TracedOp::diagonal, value_of(square));
  graph::Value line = value_of(square);
  line.strides[line.rank() - 2] += line.strides.back();
  line.strides.erase(line.rank() - 1);
  line.shape.erase(line.rank() - 1);
  const auto replay = [](const Tensor& base, const IntList& /*none*/) { return diagonal(base, 0, -2, -1); };
  return view_op(square, trace_scope(line), replay, {}, [](const Context& c) { return on_diagonal(c.grad); });
}

Tensor diag(const Tensor& input, int64_t diagonal) {
  const Call call("diag");
  check(input.dim() == 1 || input.dim() == 2, "expected a vector or a matrix, not ", input.shape());
  return input.dim() == 2 ? fresh(everygrad::diagonal(input, diagonal)) : diag_embed(input, diagonal);
}

Tensor diag_embed(const Tensor& input, int64_t offset, int64_t dim1, int64_t dim2) {
  const Call call("diag_embed");
  check(input.dim() > 0, "it needs a dimension");
  const int64_t shift = std::clamp<int64_t>(offset, -INT32_MAX, INT32_MAX);
  const int64_t left = std::max<int64_t>(shift, 0);
  const int64_t top = left - shift;
  return fresh(movedim(pad(on_diagonal(input), {left, top, top, left}), {-2, -1}, {dim1, dim2}));
}

Tensor flip(const Tensor& input, const IntList& dims) {
  const Call call("flip");
  graph::Value value = value_of(input);
  for (const int64_t d : dims.empty() ? dims : wrap_dims(input, dims)) value = graph::flip(value, d);
  // PyTorch's flip copies, so the result is not linked as a view, and writing to it leaves the input alone.
  return record(wrap(value), {input}, {}, [dims](const Context& c) { return Tensors{flip(c.grad, dims)}; });
}

Tensor narrow(const Tensor& input, int64_t dim, int64_t start, int64_t length) {
  const Call call("narrow");
  check(input.dim() > 0, "the input has no dimensions");
  const int64_t d = wrap_dim(input, dim);
  const int64_t size = input.size(d);
  const int64_t first = start < 0 ? start + size : start;
  check(first >= 0 && length >= 0 && length <= size - first, length, " entries from ", start, " do not fit dimension ",
        dim, " of ", input.shape());
  return copy_if_base_is_assigned(narrow_unchecked(input, d, first, length));
}

Tensor ops::replay_narrow(const Tensor& input, const IntList& arguments) {
  return narrow(input, arguments[0], arguments[1], arguments[2]);
}

Tensor ops::narrow_unchecked(const Tensor& input, int64_t dim, int64_t first, int64_t length) {
  return view_op(input, graph::narrow(value_of(input), dim, first, length), replay_narrow, {dim, first, length},
                 [=](const Context& c) { return pad_along(c.grad, dim, first, c.shape(0)[dim] - first - length, 0); });
}

Tensor ops::copy_if_base_is_assigned(Tensor view) {
  graph::Value& value = view.variable().cell->value;
  if (value.node->was_assigned && view.numel() <= value.node->size / 2) {
    value = graph::copy(value, value.dtype(), graph::memory_order(value));
  }
  return view;
}

Tensor select(const Tensor& input, int64_t dim, int64_t index) {
  const Call call("select");
  check(input.dim() > 0, "the input has no dimensions");
  const int64_t size = input.size(dim);
  check(index >= -size && index < size, "index ", index, " is out of range for dimension ", dim, " of ", input.shape());
  return squeeze(narrow(input, dim, index, 1), dim);
}

}  // namespace everygrad
