// Cumulative ops, sorting and searching. Each result depends on a whole row, so these ops take log n passes, and a
// sort the square of that.
#include <bit>
#include <cmath>

#include "graph/passes.h"
#include "ops/autocast.h"
#include "ops/pointwise.h"

namespace everygrad {

using namespace ops;

namespace {

/// Combines each entry along `dim` with all earlier ones. `combine(earlier, later)` must be associative.
Tensor scan(Tensor x, int64_t dim, const std::function<Tensor(const Tensor&, const Tensor&)>& combine) {
  const int64_t size = x.size(dim);
  for (int64_t distance = 1; distance < size; distance *= 2) {
    const Tensor combined = combine(narrow(x, dim, 0, size - distance), narrow(x, dim, distance, size - distance));
    x = cat({narrow(x, dim, 0, distance), combined}, dim);
  }
  return x;
}

ValuesIndices running_extreme(const Tensor& input, int64_t dim, bool largest) {
  const int64_t d = wrap_dim(input, dim);
  if (input.dim() == 0) return sort(input);
  const Tensor x = detach(input);
  const auto better = [&](const Tensor& a, const Tensor& b) { return largest ? maximum(a, b) : minimum(a, b); };
  const Tensor is_best = logical_or(eq(x, scan(x, d, better)), isnan(x));
  const Tensor indices =
      scan(where(is_best, iota_along(x, d), 0), d, [](const Tensor& a, const Tensor& b) { return maximum(a, b); });
  return {take_along(input, d, indices), indices};
}

}  // namespace

Tensor cumsum(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("cumsum");
  if (call.is_active()) return cumsum(call(input), dim, dtype);
  if (dtype) return to(cumsum(to(input, *dtype), dim), *dtype);
  const int64_t d = wrap_dim(input, dim);
  if (input.dim() == 0) return clone(widened(input));
  return record(wrap(graph::running_sum(value_of(widened(input)), d)), {input}, {},
                [d](const Context& c) { return Tensors{flip(cumsum(flip(c.grad, d), d), d)}; });
}

// Each pass is an ordinary recorded op, which gives the right gradient at zeros too.
Tensor cumprod(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("cumprod");
  if (dtype) return to(cumprod(to(input, *dtype), dim), *dtype);
  const int64_t d = wrap_dim(input, dim);
  Tensor products = clone(widened(upcast(input)));
  for (int64_t distance = 1; distance < with_dim(input).size(d); distance *= 2) {
    products = products * pad_along(products, d, distance, -distance, 1);
  }
  return downcast(products, call.dtype_for(input.dtype()));
}

ValuesIndices cummax(const Tensor& input, int64_t dim) {
  const Call call("cummax");
  return running_extreme(input, dim, true);
}

ValuesIndices cummin(const Tensor& input, int64_t dim) {
  const Call call("cummin");
  return running_extreme(input, dim, false);
}

Tensor logcumsumexp(const Tensor& input, int64_t dim) {
  const Call call("logcumsumexp");
  check_floating({input});
  const int64_t d = wrap_dim(input, dim);
  if (input.dim() == 0) return clone(input);
  // The gradient of logaddexp is NaN where both are -infinity.
  const auto add = [](const Tensor& a, const Tensor& b) {
    const Tensor is_empty = eq(a, -INFINITY);
    return where(is_empty, b, logaddexp(where(is_empty, 0, a), b));
  };
  return downcast(scan(clone(upcast(input)), d, add), input.dtype());
}

ValuesIndices sort(const Tensor& input, int64_t dim, bool descending, bool /*stable*/) {
  const Call call("sort");
  const int64_t d = wrap_dim(input, dim);
  if (input.dim() == 0) return {clone(input), zeros_like(input, {.dtype = DType::int32})};
  const Tensor indices = wrap(graph::sorting_order(value_of(input), d, descending));
  return {take_along(input, d, indices), indices};
}

Tensor argsort(const Tensor& input, int64_t dim, bool descending, bool stable) {
  const Call call("argsort");
  return sort(detach(input), dim, descending, stable).indices;
}

ValuesIndices topk(const Tensor& input, int64_t k, int64_t dim, bool largest, bool /*sorted*/) {
  const Call call("topk");
  const int64_t d = wrap_dim(input, dim);
  check(k >= 0 && k <= with_dim(input).size(d), "cannot take ", k, " along dimension ", dim, " of ", input.shape());
  if (input.dim() == 0) return sort(input);
  const Tensor indices = fresh(narrow(argsort(input, d, largest), d, 0, k));
  return {take_along(input, d, indices), indices};
}

Tensor searchsorted(const Tensor& sorted_sequence, const Operand& values, bool /*out_int32*/, bool right,
                    std::optional<std::string_view> side, const OptionalTensor& sorter) {
  const Call call("searchsorted");
  const bool is_right = side ? choice_of("side", *side, {"left", "right"}) == 1 : right;
  check(is_right || !right, R"(right is true, but side is "left")");
  const Tensor given = values.scalar()
                           ? new_full(sorted_sequence, {}, *values.scalar(), {common_dtype({sorted_sequence, values})})
                           : detach(values.tensor());
  const int64_t last = sorted_sequence.dim() - 1;
  check(last == 0 || (last > 0 && given.dim() == last + 1 &&
                      given.shape().slice(0, last) == sorted_sequence.shape().slice(0, last)),
        "the values ", given.shape(), " do not fit the sequences ", sorted_sequence.shape());
  check(!sorter.defined() || sorter.shape() == sorted_sequence.shape(), "the sorter must have the sequence's shape");
  const Tensor sequence = detach(sorter.defined() ? gather(sorted_sequence, -1, sorter) : sorted_sequence);
  const Tensor x = last == 0 ? flatten(given) : given;
  const int64_t count = sequence.size(-1);
  Tensor passed = zeros_like(x, {.dtype = DType::int32});
  for (auto step = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(count))); step >= 1; step /= 2) {
    const Tensor probe = minimum(passed + step, count), entry = take_along(sequence, last, probe - 1);
    // NaN sorts last.
    passed = where(logical_or(is_right ? le(entry, x) : lt(entry, x), isnan(x)), probe, passed);
  }
  return fresh(reshape(passed, given.shape()));
}

Tensor bucketize(const Operand& values, const Tensor& boundaries, bool out_int32, bool right) {
  const Call call("bucketize");
  check(boundaries.dim() == 1, "the boundaries must be a list, but their shape is ", boundaries.shape());
  return searchsorted(boundaries, values, out_int32, right);
}

Tensor isin(const Operand& elements, const Operand& test_elements, bool /*assume_unique*/, bool invert) {
  const Call call("isin");
  check(!elements.scalar() || !test_elements.scalar(), "one of the two must be a tensor");
  if (test_elements.scalar())
    return logical_xor(eq(elements.tensor(), test_elements), new_full(elements.tensor(), {}, invert));
  const Tensor sorted = sort(flatten(detach(test_elements.tensor()))).values, places = searchsorted(sorted, elements);
  const Tensor found = sorted.numel() == 0 ? zeros_like(places, {DType::boolean})
                                           : eq(take(sorted, minimum(places, sorted.numel() - 1)), elements);
  return invert ? logical_not(found) : found;
}

}  // namespace everygrad
