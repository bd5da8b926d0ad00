// Reading at indices and adding at indices, which are each other's gradients.
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// Zeros with `limit` entries along `dim`, plus each of `updates` at its `index`, which broadcasts to their shape.
Tensor place_along(const Tensor& updates, int64_t dim, const Tensor& index, int64_t limit) {
  if (updates.size(dim) == 1 && updates.dtype() == DType::float32) {
    // With one update a row, as for a loss, a comparison does it, and fuses with its neighbours.
    Shape shape = updates.shape();
    shape[dim] = limit;
    return where(eq(index, wrap(graph::iota_along(value_of(index).engine(), shape, dim))), updates, 0);
  }
  const graph::Value spread = graph::expand(value_of(index), updates.shape());
  return record(wrap(graph::scatter_add(value_of(updates), dim, spread, limit)), {updates}, {index},
                [dim](const Context& c) { return Tensors{take_along(c.grad, dim, expand(c.saved[0], c.shape(0)))}; });
}

/// The corner of `tensor` that has the sizes of `shape`, but for dimension `except`.
Tensor corner(Tensor tensor, const Shape& shape, int64_t except = -1) {
  for (int64_t d = 0; d < tensor.dim(); ++d) {
    if (d != except && tensor.size(d) != shape[d]) tensor = narrow(tensor, d, 0, shape[d]);
  }
  return tensor;
}

void check_index_fits(const Tensor& index, const Tensor& tensor, int64_t except, const char* name) {
  bool fits = index.dim() == tensor.dim();
  for (int64_t d = 0; fits && d < index.dim(); ++d) fits = d == except || index.size(d) <= tensor.size(d);
  check(fits, "the index ", index.shape(), " does not fit ", name, " ", tensor.shape());
}

/// A list of indices, spread over the other dimensions of `input`.
Tensor list_along(const Tensor& index, const Tensor& input, int64_t dim) {
  check(index.dim() <= 1, "the index must be a list, but its shape is ", index.shape());
  Shape line = IntList::filled(input.dim(), 1), shape = input.shape();
  line[dim] = shape[dim] = index.numel();
  return expand(reshape(checked_index(index, input.size(dim)), line), shape);
}

/// `input` plus `updates` at `index`, where the updates may cover only a corner of the other dimensions.
Tensor add_at(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& updates) {
  check_dtype(updates, input.dtype(), "the source");
  const Tensor sums = place_along(to(updates, promote(input.dtype(), DType::int32)), dim, index, input.size(dim));
  IntList missing = input.shape();
  for (int64_t d = 0; d < input.dim(); ++d) missing[d] -= sums.size(d);
  return to(input + pad_dims(sums, IntList::filled(input.dim(), 0), missing, 0), input.dtype());
}

/// A result for `with_dim(input)`, as one for `input`.
Tensor shaped_as(const Tensor& result, const Tensor& like) {
  return like.dim() == 0 ? fresh(reshape(result, {})) : result;
}

}  // namespace

Tensor ops::checked_index(const Tensor& index, int64_t limit, std::optional<int64_t> ignored) {
  check(index.dtype() == DType::int32 || index.dtype() == DType::uint8, "indices must be int32, not ", index.dtype());
  return wrap(graph::checked(graph::cast(value_of(index), DType::int32), limit, ignored));
}

Tensor ops::take_along(const Tensor& input, int64_t dim, const Tensor& index) {
  return record(wrap(graph::gather(value_of(input), dim, value_of(index))), {input}, {index},
                [dim](const Context& c) { return Tensors{place_along(c.grad, dim, c.saved[0], c.shape(0)[dim])}; });
}

Tensor gather(const Tensor& input, int64_t dim, const Tensor& index) {
  const Call call("gather");
  check_same_device({input, index});
  const int64_t d = wrap_dim(input, dim);
  const Tensor source = with_dim(input), places = with_dim(index);
  check_index_fits(places, source, d, "the input");
  return shaped_as(take_along(corner(source, places.shape(), d), d, checked_index(places, source.size(d))), index);
}

Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index) {
  const Call call("index_select");
  check_same_device({input, index});
  const int64_t d = wrap_dim(input, dim);
  const Tensor source = with_dim(input);
  return shaped_as(take_along(source, d, list_along(index, source, d)), input);
}

Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src) {
  const Call call("scatter_add");
  check_same_device({input, index, src});
  const int64_t d = wrap_dim(input, dim);
  const Tensor base = with_dim(input), places = with_dim(index);
  check_index_fits(places, base, d, "the input");
  check_index_fits(places, with_dim(src), -1, "the source");
  return shaped_as(add_at(base, d, checked_index(places, base.size(d)), corner(with_dim(src), places.shape())), input);
}

Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha) {
  const Call call("index_add");
  check_same_device({input, index, source});
  const int64_t d = wrap_dim(input, dim);
  const Tensor base = with_dim(input), places = list_along(index, base, d);
  check(with_dim(source).shape() == places.shape(), "the source's shape must be ", places.shape(), ", not ",
        source.shape());
  return shaped_as(add_at(base, d, places, with_dim(alpha.value() == 1 ? source : source * alpha)), input);
}

Tensor embedding(const Tensor& input, const Tensor& weight, std::optional<int64_t> padding_idx) {
  const Call call("embedding");
  check(weight.dim() == 2, "the weight must be a matrix, but its shape is ", weight.shape());
  Tensor rows = index_select(weight, 0, flatten(input));
  if (padding_idx) {
    const int64_t count = weight.size(0);
    check(*padding_idx >= -count && *padding_idx < count, "padding_idx ", *padding_idx, " is out of range for ",
          weight.shape());
    rows = where(eq(reshape(input, {input.numel(), 1}), (*padding_idx + count) % count), detach(rows), rows);
  }
  Shape shape = input.shape();
  shape.push_back(weight.size(1));
  return fresh(reshape(rows, shape));
}

}  // namespace everygrad
