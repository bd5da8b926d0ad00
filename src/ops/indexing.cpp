// Gathering and scattering, which are each other's gradients.
#include <algorithm>
#include <cmath>

#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// Starts from zeros with `limit` entries along `dim`, and adds each of `updates` at its `index`. The index broadcasts
/// to the shape of the updates.
Tensor scatter_add_along(const Tensor& updates, int64_t dim, const Tensor& index, int64_t limit) {
  if (updates.size(dim) == 1 && is_floating(updates.dtype())) {
    // With one update in each row, as in a loss, a comparison replaces the scatter, and can fuse with neighbouring ops.
    Shape shape = updates.shape();
    shape[dim] = limit;
    return where(eq(index, wrap(graph::iota_along(value_of(index).engine(), shape, dim))), updates, 0);
  }
  const graph::Value spread = graph::expand(value_of(index), updates.shape());
  return record(wrap(graph::scatter_add(value_of(updates), dim, spread, limit)), {updates}, {index},
                [dim](const Context& c) { return Tensors{take_along(c.grad, dim, expand(c.saved[0], c.shape(0)))}; });
}

/// Narrows `tensor` to the sizes of `shape`, from index 0. Dimension `except` stays whole.
Tensor leading_block(Tensor tensor, const Shape& shape, int64_t except = -1) {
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

/// Checks a list of indices along `dim`, and broadcasts it over the other dimensions of `input`.
Tensor broadcast_index_list(const Tensor& index, const Tensor& input, int64_t dim) {
  check(index.dim() <= 1, "the index must be a list, but its shape is ", index.shape());
  Shape line = IntList::filled(input.dim(), 1), shape = input.shape();
  line[dim] = shape[dim] = index.numel();
  return expand(reshape(checked_index(index, input.size(dim)), line), shape);
}

/// Adds `alpha` times `updates` to `input` at `index`. Along the other dimensions, the updates may be smaller than the
/// input.
Tensor add_at(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& updates, Scalar alpha = 1) {
  check_dtype(updates, input.dtype(), "the source");
  const Tensor scaled = alpha.value() == 1 ? upcast(updates) : upcast(updates) * alpha;
  check_dtype(scaled, is_half(input.dtype()) ? DType::float32 : input.dtype(), "the source times alpha");
  const Tensor sums = scatter_add_along(widened(scaled), dim, index, input.size(dim));
  IntList missing = input.shape();
  for (int64_t d = 0; d < input.dim(); ++d) missing[d] -= sums.size(d);
  return to(input + pad_dims(sums, IntList::filled(input.dim(), 0), missing, 0), input.dtype());
}

Tensor multiply_along(const Tensor& base, int64_t dim, const Tensor& index, const Tensor& updates) {
  const ScalarOp op = is_floating(base.dtype()) ? ScalarOp::mul : ScalarOp::imul;
  const Tensor products =
      wrap(graph::scatter_into(value_of(widened(base)), dim, value_of(index), value_of(widened(updates)), op));
  return record(to(products, base.dtype()), {base, updates}, {}, [](const Context&) -> Tensors {
    fail(ErrorKind::invalid_argument, "as in PyTorch, it has no gradient when it multiplies");
  });
}

/// Multiplies like `multiply_along`, for floats, with a gradient that is right at zeros too.
Tensor product_along(const Tensor& base, int64_t dim, const Tensor& index, const Tensor& updates) {
  const auto gradient = [dim](const Context& c) {
    const Tensor &start = c.saved[0], &places = c.saved[1], &factors = c.saved[2];
    const Tensor is_zero = to_floating(eq(factors, 0)), nonzero = factors + is_zero;
    const Tensor product = product_along(ones_like(start), dim, places, nonzero);
    const Tensor zeros = scatter_add_along(is_zero, dim, places, start.size(dim));
    const Tensor of_others = take_along(c.grad * start * product, dim, places) / nonzero;
    return Tensors{where(eq(zeros, 0), c.grad * product, 0),
                   where(eq(take_along(zeros, dim, places), is_zero), of_others, 0)};
  };
  return record(multiply_along(detach(base), dim, index, detach(updates)), {base, updates}, {base, index, updates},
                gradient);
}

/// Takes the largest or smallest of each element of `base` and its updates. Those that tie share the gradient evenly.
Tensor extreme_along(const Tensor& base, int64_t dim, const Tensor& index, const Tensor& updates, bool largest) {
  const ScalarOp op = is_floating(base.dtype()) ? (largest ? ScalarOp::max : ScalarOp::min)
                                                : (largest ? ScalarOp::imax : ScalarOp::imin);
  const Tensor result = wrap(graph::scatter_into(value_of(base), dim, value_of(index), value_of(updates), op));
  return record(result, {base, updates}, {base, index, updates, result}, [dim](const Context& c) {
    const Tensor &places = c.saved[1], &best = c.saved[3];
    const Tensor base_wins = eq(c.saved[0], best), wins = eq(c.saved[2], take_along(best, dim, places));
    const Tensor share = c.grad / (scatter_add_along(to_floating(wins), dim, places, best.size(dim)) + base_wins);
    return Tensors{where(base_wins, share, 0), where(wins, take_along(share, dim, places), 0)};
  });
}

Tensor reduce_along(const Tensor& given, int64_t dim, const Tensor& index, const Tensor& updates,
                    std::string_view reduce, bool include_self) {
  const bool is_float = is_floating(given.dtype());
  const double highest = is_float ? HUGE_VAL : INT32_MAX, lowest = -highest - 1;
  const double neutral = reduce == "amax" ? lowest : reduce == "amin" ? highest : reduce == "prod" ? 1 : 0;
  const Tensor count = scatter_add_along(ones_like(index), dim, index, given.size(dim));
  const Tensor base = include_self ? given : masked_fill(given, gt(count, 0), neutral);
  if (reduce == "prod") return product_along(base, dim, index, updates);
  if (reduce == "amax" || reduce == "amin") return extreme_along(base, dim, index, updates, reduce == "amax");
  Tensor total = add_at(base, dim, index, updates);
  if (reduce == "sum") return total;
  const Tensor divisor = include_self ? count + 1 : maximum(count, 1);
  return is_float ? total / divisor : floor_divide(total, divisor);
}

/// Undoes `with_dim`: if `like` has no dimensions, neither has the result.
Tensor shaped_as(const Tensor& result, const Tensor& like) {
  return like.dim() == 0 ? fresh(reshape(result, {})) : result;
}

/// Checks a scatter's arguments, and returns `input` with the block that the index covers replaced by
/// `combine(block, dim, index, updates)`.
Tensor scatter_with(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src,
                    const std::function<Tensor(const Tensor&, int64_t, const Tensor&, const Tensor&)>& combine) {
  check_same_device({input, index, src});
  check_dtype(src, input.dtype(), "the source");
  const int64_t d = wrap_dim(input, dim);
  const Tensor base = with_dim(input);
  if (index.numel() == 0) return clone(input);
  check_index_fits(with_dim(index), base, d, "the input");
  check_index_fits(with_dim(index), with_dim(src), -1, "the source");
  const Tensor places = checked_index(with_dim(index), base.size(d));
  const Tensor part = leading_block(base, places.shape(), d);
  const Tensor changed = combine(part, d, places, leading_block(with_dim(src), places.shape()));
  const graph::Region region{IntList::filled(base.dim(), 0), part.shape(), IntList::filled(base.dim(), 1)};
  return shaped_as(part.shape() == base.shape() ? changed : put_region(base, region, changed), input);
}

}  // namespace

Tensor ops::checked_index(const Tensor& index, int64_t limit, std::optional<int64_t> ignored) {
  check(index.dtype() == DType::int32 || index.dtype() == DType::uint8, "indices must be int32, not ", index.dtype());
  return wrap(graph::with_range_check(graph::cast(value_of(index), DType::int32), limit, ignored));
}

Tensor ops::take_along(const Tensor& input, int64_t dim, const Tensor& index) {
  return record(wrap(graph::gather(value_of(input), dim, value_of(index))), {input}, {index}, [dim](const Context& c) {
    return Tensors{scatter_add_along(c.grad, dim, c.saved[0], c.shape(0)[dim])};
  });
}

Tensor ops::wrapped_index(const Tensor& index, int64_t size) {
  if (index.dtype() != DType::int32 || value_of(index).node->range.low >= 0) return checked_index(index, size);
  return checked_index(where(eq(index, clamp(index, -size, -1)), index + size, index), size);
}

Tensor ops::select_along(const Tensor& input, int64_t dim, const std::vector<int32_t>& list) {
  const IntList order = graph::memory_order(value_of(input));
  const Tensor index = tensor(list, std::ssize(list), {.device = input.device()});
  const Tensor stored = index_select(permute(input, order), std::ranges::find(order, dim) - order.begin(), index);
  return fresh(movedim(stored, graph::row_major_order(order.size()), order));
}

Tensor ops::replace_along(const Tensor& base, int64_t dim, const Tensor& index, const Tensor& updates) {
  const Tensor result =
      wrap(graph::scatter_into(value_of(base), dim, value_of(index), value_of(updates), ScalarOp::copy));
  return record(result, {base, updates}, {index}, [dim](const Context& c) {
    const Tensor& places = c.saved[0];
    const Tensor of_updates = c.needs(1) ? take_along(c.grad, dim, places) : Tensor();
    return Tensors{c.needs(0) ? replace_along(c.grad, dim, places, expand_as(new_zeros(c.grad, {}), places)) : Tensor(),
                   of_updates};
  });
}

Tensor gather(const Tensor& input, int64_t dim, const Tensor& index) {
  const Call call("gather");
  check_same_device({input, index});
  const int64_t d = wrap_dim(input, dim);
  const Tensor source = with_dim(input), places = with_dim(index);
  check_index_fits(places, source, d, "the input");
  return shaped_as(take_along(leading_block(source, places.shape(), d), d, checked_index(places, source.size(d))),
                   index);
}

Tensor take_along_dim(const Tensor& input, const Tensor& indices, std::optional<int64_t> dim) {
  const Call call("take_along_dim");
  if (!dim) return take_along_dim(flatten(input), flatten(indices), 0);
  check_same_device({input, indices});
  check(input.dim() == indices.dim() && input.dim() > 0, "the indices ", indices.shape(), " do not fit the input ",
        input.shape());
  const int64_t d = wrap_dim(input, *dim);
  Shape entries = input.shape(), places = indices.shape();
  entries[d] = places[d] = 1;
  entries = places = broadcast_shapes(entries, places);
  entries[d] = input.size(d);
  places[d] = indices.size(d);
  return take_along(expand(input, entries), d, expand(wrapped_index(indices, entries[d]), places));
}

Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index) {
  const Call call("index_select");
  check_same_device({input, index});
  const int64_t d = wrap_dim(input, dim);
  const Tensor source = with_dim(input);
  const TraceScope trace_scope(input.dim() > 0 ? TracedOp::index_select : TracedOp::parts, value_of(input), d,
                               value_of(index));
  return traced(trace_scope, shaped_as(take_along(source, d, broadcast_index_list(index, source, d)), input));
}

Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src,
               std::optional<std::string_view> reduce) {
  const Call call("scatter");
  if (reduce == "add") return scatter_add(input, dim, index, src);
  check(!reduce || reduce == "multiply", R"(reduce must be "add" or "multiply", not ")", reduce.value_or(""), "\"");
  return scatter_with(input, dim, index, src, reduce ? multiply_along : replace_along);
}

Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, Scalar value,
               std::optional<std::string_view> reduce) {
  const Call call("scatter");
  return scatter(input, dim, index, expand_as(new_full(input, {}, value), index), reduce);
}

Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src) {
  const AutocastCall call("scatter_add", {input, src});
  if (call.is_active()) return scatter_add(call(input), dim, index, call(src));
  check_same_device({input, index, src});
  const int64_t d = wrap_dim(input, dim);
  const Tensor base = with_dim(input), places = with_dim(index);
  if (index.numel() == 0 && places.dim() != base.dim()) return clone(input);
  check_index_fits(places, base, d, "the input");
  check_index_fits(places, with_dim(src), -1, "the source");
  return shaped_as(add_at(base, d, checked_index(places, base.size(d)), leading_block(with_dim(src), places.shape())),
                   input);
}

Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha) {
  const Call call("index_add");
  check_same_device({input, index, source});
  const int64_t d = wrap_dim(input, dim);
  const Tensor base = with_dim(input);
  const Tensor places = broadcast_index_list(index, base, d);
  check(with_dim(source).shape() == places.shape(), "the source's shape must be ", places.shape(), ", not ",
        source.shape());
  return shaped_as(add_at(base, d, places, with_dim(source), alpha), input);
}

Tensor scatter_reduce(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce,
                      bool include_self) {
  const Call call("scatter_reduce");
  choice_of("reduce", reduce, {"sum", "prod", "mean", "amax", "amin"});
  return scatter_with(
      input, dim, index, src, [&](const Tensor& base, int64_t d, const Tensor& at, const Tensor& updates) {
        return to(reduce_along(widened(upcast(base)), d, at, widened(upcast(updates)), reduce, include_self),
                  base.dtype());
      });
}

Tensor index_copy(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source) {
  const Call call("index_copy");
  const Tensor places = broadcast_index_list(index, with_dim(input), wrap_dim(input, dim));
  check(with_dim(source).shape() == places.shape(), "the source's shape must be ", places.shape(), ", not ",
        source.shape());
  return scatter_with(input, dim, places, source, replace_along);
}

Tensor index_fill(const Tensor& input, int64_t dim, const Tensor& index, const Operand& value) {
  const Call call("index_fill");
  check(index.dim() <= 1, "the index must be a list, but its shape is ", index.shape());
  const int64_t d = wrap_dim(input, dim), size = with_dim(input).size(d);
  const Tensor is_listed = scatter(new_zeros(input, size, {DType::boolean}), 0, wrapped_index(flatten(index), size), 1);
  Shape line = IntList::filled(input.dim(), 1);
  if (input.dim() > 0) line[d] = size;
  return masked_fill(input, reshape(is_listed, line), value);
}

Tensor masked_scatter(const Tensor& input, const Tensor& mask, const Tensor& source) {
  const Call call("masked_scatter");
  check_dtype(mask, DType::boolean, "the mask");
  check_dtype(source, input.dtype(), "the source");
  const Tensor chosen = expand(mask, broadcast_shapes(input.shape(), mask.shape()));
  const Tensor counts = cumsum(flatten(chosen), 0);
  const Tensor places = require(clamp(counts, 0, source.numel()), le(counts, source.numel()),
                                "the source has fewer elements than the mask has true ones");
  return where(chosen, reshape(take_along(pad_along(flatten(source), 0, 1, 0, 0), 0, places), chosen.shape()), input);
}

Tensor take(const Tensor& input, const Tensor& index) {
  const Call call("take");
  check_same_device({input, index});
  return fresh(reshape(take_along(flatten(input), 0, wrapped_index(flatten(index), input.numel())), index.shape()));
}

}  // namespace everygrad
