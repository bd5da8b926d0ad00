#include <algorithm>
#include <cmath>

#include "ops/autocast.h"
#include "ops/loss_watch.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// Reduces `dims`, which keep size 1. Records no gradient.
Tensor reduce_no_grad(const Tensor& input, const IntList& dims, ScalarOp floating_op, ScalarOp integer_op) {
  return wrap(graph::reduce(is_floating(input.dtype()) ? floating_op : integer_op, value_of(input), dims));
}

int64_t count_over(const Tensor& input, const IntList& dims) {
  int64_t count = 1;
  for (const int64_t d : dims) count *= input.size(d);
  return count;
}

/// Removes the reduced dimensions from a result, unless `keepdim` is set.
Tensor apply_keepdim(const Tensor& result, const IntList& dims, bool keepdim) {
  return keepdim ? result : fresh(squeeze(result, dims));
}

IntList optional_dim(const Tensor& input, std::optional<int64_t> dim) {
  return wrap_dims(input, dim ? IntList{*dim} : IntList{});
}

Tensor extreme(const Tensor& input, const IntList& dims, bool largest) {
  check(count_over(input, dims) > 0, "there is no extreme of nothing: the shape is ", input.shape());
  return largest ? reduce_no_grad(input, dims, ScalarOp::max, ScalarOp::imax)
                 : reduce_no_grad(input, dims, ScalarOp::min, ScalarOp::imin);
}

/// Returns a mask of the elements that equal their `extreme`. A NaN always counts as the extreme.
Tensor equals_extreme(const Tensor& input, const Tensor& extreme) {
  return is_floating(input.dtype()) ? logical_or(eq(input, extreme), isnan(input)) : eq(input, extreme);
}

/// Computes `amax` or `amin`. Elements that tie share the gradient equally.
Tensor extreme_with_shared_ties(const Tensor& input, const IntList& dim, bool keepdim, bool largest) {
  const IntList dims = wrap_dims(input, dim);
  const Tensor result = extreme(input, dims, largest);
  record(result, {input}, {input, result}, [dims](const Context& c) {
    const Tensor ties = equals_extreme(c.saved[0], c.saved[1]);
    return Tensors{where(ties, upcast(c.grad) / sum(ties, dims, true), 0)};
  });
  return apply_keepdim(result, dims, keepdim);
}

ValuesIndices extreme_along(const Tensor& input, std::optional<int64_t> dim, bool keepdim, bool largest) {
  const IntList dims = optional_dim(input, dim);
  const auto [values, indices] = first_extreme(input, dims, largest);
  return {apply_keepdim(values, dims, keepdim), apply_keepdim(indices, dims, keepdim)};
}

/// Returns each element's row-major position within `dims`, which must be sorted.
Tensor position_within(const Tensor& like, const Shape& shape, const IntList& dims) {
  Shape sizes = IntList::filled(shape.size(), 1);
  for (const int64_t d : dims) sizes[d] = shape[d];
  return wrap(graph::iota(value_of(like).engine(), sizes, graph::row_major_strides(sizes)));
}

/// Returns the maximum along `dims`, to subtract before `exp`. With `finite`, an infinite maximum becomes 0.
Tensor max_for_shift(const Tensor& input, const IntList& dims, bool finite) {
  const Tensor largest = reduce_no_grad(input, dims, ScalarOp::max, ScalarOp::imax);
  return finite ? where(eq(abs(largest), INFINITY), 0, largest) : largest;
}

/// Computes `softmax_along` for a float32 tensor with no history.
Tensor softmax_values(const Tensor& x, const IntList& dims, bool empty_rows) {
  const TraceScope trace_scope(dims.empty() ? TracedOp::parts : TracedOp::softmax, value_of(x), dims, empty_rows);
  const Tensor weights = exp(x - max_for_shift(x, dims, empty_rows));
  const Tensor total = sum(weights, dims, true);
  return traced(trace_scope, weights * (1 / (empty_rows ? where(eq(total, 0), 1, total) : total)));
}

/// Computes `log_softmax` for a float32 tensor with no history.
Tensor log_softmax_values(const Tensor& x, const IntList& dims) {
  const TraceScope trace_scope(dims.empty() ? TracedOp::parts : TracedOp::log_softmax, value_of(x), dims);
  const Tensor shifted = x - max_for_shift(x, dims, false);
  return traced(trace_scope, shifted - log(sum(exp(shifted), dims, true)));
}

/// The square root, with a gradient of zero at zero.
Tensor root_of_squares(const Tensor& squares) {
  const Tensor is_zero = eq(squares, 0);
  return where(is_zero, 0, sqrt(where(is_zero, 1, squares)));
}

/// Whether any value along `dim`, as a bool, equals `truth`.
Tensor any_equals(const Tensor& input, bool truth, const std::optional<IntList>& dim, bool keepdim) {
  const Tensor hits = eq(to(input, DType::boolean), truth);
  return dim && dim->empty() ? hits : ne(sum(hits, dim.value_or(IntList{}), keepdim), 0);
}

/// As in PyTorch, `all` and `any` of bytes are bytes.
Tensor as_truth_values(const Tensor& bools, const Tensor& input) {
  return input.dtype() == DType::uint8 ? to(bools, DType::uint8) : bools;
}

ValuesIndices extreme_of_many(const Tensor& input, const IntList& dims, bool largest, const Tensor& eligible) {
  const Tensor values = extreme(input, dims, largest);
  Tensor positions = position_within(input, input.shape(), dims);
  if (eligible.defined()) positions = where(eligible, positions, INT32_MAX);
  return {values, reduce_no_grad(where(equals_extreme(input, values), positions, INT32_MAX), dims, ScalarOp::min,
                                 ScalarOp::imin)};
}

/// Compares a few floats one by one, as in a 2x2 pool. That takes one elementwise pass instead of two reductions.
ValuesIndices extreme_of_few(const Tensor& input, const IntList& dims, bool largest) {
  std::vector<graph::Value> candidates{value_of(input)};
  for (const int64_t d : dims) {
    for (const graph::Value& line : std::exchange(candidates, {})) {
      for (int64_t i = 0; i < input.size(d); ++i) candidates.push_back(graph::narrow(line, d, i, 1));
    }
  }
  graph::Value best = candidates.back(), place;
  for (size_t i = candidates.size() - 1; i-- > 0;) {
    const graph::Value& x = candidates[i];
    best = graph::map(largest ? ScalarOp::max : ScalarOp::min, {best, x});
    const graph::Arg later = place.node ? graph::Arg(place) : graph::Arg(i + 1);
    place = graph::map(ScalarOp::select, {graph::map(ScalarOp::eq, {x, best}), i, later}, DType::int32);
    place = graph::map(ScalarOp::select, {graph::map(ScalarOp::ne, {x, x}), i, place}, DType::int32);
  }
  return {wrap(best), wrap(place)};
}

}  // namespace

ValuesIndices ops::first_extreme(const Tensor& input, const IntList& dims, bool largest, const Tensor& eligible) {
  const int64_t count = count_over(input, dims);
  const bool are_few = count >= 2 && count <= 4 && is_floating(input.dtype()) && !eligible.defined();
  const auto [values, indices] =
      are_few ? extreme_of_few(input, dims, largest) : extreme_of_many(input, dims, largest, eligible);
  value_of(indices).node->range = {0, count - 1};
  record(values, {input}, {indices}, [dims](const Context& c) {
    return Tensors{where(eq(c.saved[0], position_within(c.grad, c.shape(0), dims)), c.grad, 0)};
  });
  return {values, indices};
}

Tensor sum(const Tensor& input, const IntList& dim, bool keepdim, std::optional<DType> dtype) {
  const AutocastCall call("sum");
  if (dtype) return to(sum(to(input, *dtype), dim, keepdim), *dtype);
  const IntList dims = wrap_dims(input, dim);
  const Tensor total = reduce_no_grad(widened(call(input)), dims, ScalarOp::add, ScalarOp::iadd);
  record(total, {input}, {}, [](const Context& c) { return Tensors{expand(c.grad, c.shape(0))}; });
  if (LossWatch::active != nullptr) LossWatch::active->note_sum(total);
  return apply_keepdim(total, dims, keepdim);
}

Tensor mean(const Tensor& input, const IntList& dim, bool keepdim, std::optional<DType> dtype) {
  const Call call("mean");
  if (dtype) return mean(to(input, *dtype), dim, keepdim);
  check_floating({input});
  const auto count = static_cast<double>(count_over(input, wrap_dims(input, dim)));
  return downcast(sum(upcast(input), dim, keepdim) / count, input.dtype());
}

Tensor prod(const Tensor& input, std::optional<int64_t> dim, bool keepdim, std::optional<DType> dtype) {
  const AutocastCall call("prod");
  if (dtype) return to(prod(to(input, *dtype), dim, keepdim), *dtype);
  const IntList dims = optional_dim(input, dim);
  const Tensor product = reduce_no_grad(widened(call(input)), dims, ScalarOp::mul, ScalarOp::imul);
  // An element's gradient is the product of the other elements. That is the product of the nonzero ones, or 0 if
  // another element is zero.
  record(product, {input}, {input}, [dim, dims](const Context& c) {
    const Tensor is_zero = eq(c.saved[0], 0);
    const Tensor nonzero = where(is_zero, 1, upcast(c.saved[0]));
    const Tensor others = prod(nonzero, dim, true) / nonzero;
    return Tensors{where(eq(sum(is_zero, dims, true), is_zero), upcast(c.grad) * others, 0)};
  });
  return apply_keepdim(product, dims, keepdim);
}

Tensor var(const Tensor& input, const IntList& dim, Scalar correction, bool keepdim, std::optional<bool> unbiased) {
  const Call call("var");
  const double lost = unbiased ? Scalar(*unbiased).value() : correction.value();
  const double freedom = static_cast<double>(count_over(input, wrap_dims(input, dim))) - lost;
  const Tensor x = upcast(input);
  return downcast(sum(square(x - mean(x, dim, true)), dim, keepdim) / std::max(freedom, 0.0), input.dtype());
}

Tensor std(const Tensor& input, const IntList& dim, Scalar correction, bool keepdim, std::optional<bool> unbiased) {
  const Call call("std");
  return downcast(root_of_squares(var(upcast(input), dim, correction, keepdim, unbiased)), input.dtype());
}

Tensor linalg::vector_norm(const Tensor& x, double ord, const IntList& dim, bool keepdim, std::optional<DType> dtype) {
  const AutocastCall call("vector_norm");
  if (dtype) return vector_norm(to(x, *dtype), ord, dim, keepdim);
  check_floating({x});
  if (is_half(x.dtype())) return to(vector_norm(upcast(x), ord, dim, keepdim), call.dtype_for(x.dtype()));
  if (ord == 2) return root_of_squares(sum(square(x), dim, keepdim));
  if (ord == 1) return sum(abs(x), dim, keepdim);
  if (ord == 0) return sum(abs(sign(x)) + isnan(x), dim, keepdim);
  if (std::isinf(ord)) return extreme_with_shared_ties(abs(x), dim, keepdim, ord > 0);
  const IntList dims = wrap_dims(x, dim);
  const Tensor result = pow(sum(pow(abs(detach(x)), ord), dims, true), 1 / ord);
  record(result, {x}, {x, result}, [ord](const Context& c) {
    const Tensor& values = c.saved[0];
    const Tensor& norms = c.saved[1];
    const Tensor is_flat = logical_or(eq(values, 0), eq(norms, 0));
    return Tensors{where(is_flat, 0, c.grad * sign(values) * pow(abs(values) / norms, ord - 1))};
  });
  return apply_keepdim(result, dims, keepdim);
}

Tensor norm(const Tensor& input, double p, const IntList& dim, bool keepdim, std::optional<DType> dtype) {
  const AutocastCall call("norm");
  return linalg::vector_norm(call(input), p, dim, keepdim, dtype);
}

Tensor all(const Tensor& input, const std::optional<IntList>& dim, bool keepdim) {
  const Call call("all");
  return as_truth_values(logical_not(any_equals(input, false, dim, keepdim)), input);
}

Tensor any(const Tensor& input, const std::optional<IntList>& dim, bool keepdim) {
  const Call call("any");
  return as_truth_values(any_equals(input, true, dim, keepdim), input);
}

Tensor count_nonzero(const Tensor& input, const IntList& dim) {
  const Call call("count_nonzero");
  return sum(to(input, DType::boolean), dim);
}

Tensor amax(const Tensor& input, const IntList& dim, bool keepdim) {
  const Call call("amax");
  return extreme_with_shared_ties(input, dim, keepdim, true);
}

Tensor amin(const Tensor& input, const IntList& dim, bool keepdim) {
  const Call call("amin");
  return extreme_with_shared_ties(input, dim, keepdim, false);
}

Tensor argmax(const Tensor& input, std::optional<int64_t> dim, bool keepdim) {
  const Call call("argmax");
  return extreme_along(detach(input), dim, keepdim, true).indices;
}

Tensor argmin(const Tensor& input, std::optional<int64_t> dim, bool keepdim) {
  const Call call("argmin");
  return extreme_along(detach(input), dim, keepdim, false).indices;
}

Tensor max(const Tensor& input) {
  const Call call("max");
  return amax(input);
}

ValuesIndices max(const Tensor& input, int64_t dim, bool keepdim) {
  const Call call("max");
  return extreme_along(input, dim, keepdim, true);
}

Tensor max(const Tensor& input, const Tensor& other) {
  const Call call("max");
  return maximum(input, other);
}

Tensor min(const Tensor& input) {
  const Call call("min");
  return amin(input);
}

ValuesIndices min(const Tensor& input, int64_t dim, bool keepdim) {
  const Call call("min");
  return extreme_along(input, dim, keepdim, false);
}

Tensor min(const Tensor& input, const Tensor& other) {
  const Call call("min");
  return minimum(input, other);
}

Tensor logsumexp(const Tensor& input, const IntList& dim, bool keepdim) {
  const AutocastCall call("logsumexp");
  const IntList dims = wrap_dims(input, dim);
  const Tensor x = to(input, DType::float32);
  const Tensor shift = max_for_shift(x, dims, true);
  const Tensor result = log(sum(exp(x - shift), dims, true)) + shift;
  return apply_keepdim(downcast(result, call.dtype_for(input.dtype())), dims, keepdim);
}

Tensor ops::softmax_along(const Tensor& input, int64_t dim, bool empty_rows) {
  check_floating({input});
  const IntList dims = wrap_dims(input, dim);
  const Tensor result = downcast(softmax_values(upcast(detach(input)), dims, empty_rows), input.dtype());
  return record(result, {input}, {result}, [dims](const Context& c) {
    const Tensor grad = upcast(c.grad);
    const Tensor weights = upcast(c.saved[0]);
    return Tensors{(grad - sum(grad * weights, dims, true)) * weights};
  });
}

Tensor softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("softmax");
  return softmax_along(to_optional(call(input), dtype), dim, false);
}

Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("log_softmax");
  if (dtype) return log_softmax(to(input, *dtype), dim);
  check_floating({input});
  const IntList dims = wrap_dims(input, dim);
  const Tensor result = downcast(log_softmax_values(upcast(detach(input)), dims), call.dtype_for(input.dtype()));
  return record(result, {input}, {result}, [dims](const Context& c) {
    const Tensor grad = upcast(c.grad);
    const Tensor total = sum(grad, dims, true);
    return Tensors{grad - exp(upcast(c.saved[0])) * total};
  });
}

}  // namespace everygrad
