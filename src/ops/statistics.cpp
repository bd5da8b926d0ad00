// Statistics and distances, composed of reductions and sorting.
#include <algorithm>
#include <cmath>

#include "ops/autocast.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// Returns the entries of `input` at `indices`, which has size 1 along `dim`.
ValuesIndices pick(const Tensor& input, int64_t dim, const Tensor& indices, bool keepdim) {
  const Tensor values = take_along(with_dim(input), dim, indices);
  if (keepdim && input.dim() > 0) return {values, fresh(indices)};
  return {fresh(squeeze(values, dim)), fresh(squeeze(indices, dim))};
}

Tensor observation_weights(const Tensor& weights, int64_t count, const char* name) {
  check(weights.dim() <= 1 && weights.numel() == count, name, " must be [", count, "], not ", weights.shape());
  return require_differentiable(to_floating(upcast(weights)), ge(weights, 0), "weights cannot be negative");
}

}  // namespace

Tensor nansum(const Tensor& input, const IntList& dim, bool keepdim, std::optional<DType> dtype) {
  const Call call("nansum");
  return sum(masked_fill(input, isnan(input), 0), dim, keepdim, dtype);
}

Tensor nanmean(const Tensor& input, const IntList& dim, bool keepdim, std::optional<DType> dtype) {
  const Call call("nanmean");
  const Tensor x = to_optional(input, dtype);
  check_floating({x});
  return downcast(nansum(upcast(x), dim, keepdim) / sum(eq(x, x), dim, keepdim), x.dtype());
}

MinMax aminmax(const Tensor& input, const IntList& dim, bool keepdim) {
  const Call call("aminmax");
  return {amin(input, dim, keepdim), amax(input, dim, keepdim)};
}

std::array<Tensor, 2> var_mean(const Tensor& x, const IntList& dim, Scalar correction, bool keepdim,
                               std::optional<bool> unbiased) {
  const Call call("var_mean");
  return {var(x, dim, correction, keepdim, unbiased), mean(x, dim, keepdim)};
}

std::array<Tensor, 2> std_mean(const Tensor& x, const IntList& dim, Scalar correction, bool keepdim,
                               std::optional<bool> unbiased) {
  const Call call("std_mean");
  return {everygrad::std(x, dim, correction, keepdim, unbiased), mean(x, dim, keepdim)};
}

ValuesIndices kthvalue(const Tensor& input, int64_t k, int64_t dim, bool keepdim) {
  const Call call("kthvalue");
  const int64_t d = wrap_dim(input, dim);
  check(k >= 1 && k <= with_dim(input).size(d), "there is no value ", k, " along dimension ", dim, " of ",
        input.shape());
  return pick(input, d, narrow(argsort(with_dim(input), d), d, k - 1, 1), keepdim);
}

ValuesIndices median(const Tensor& input, int64_t dim, bool keepdim) {
  const Call call("median");
  const Tensor x = with_dim(detach(input));
  const int64_t d = wrap_dim(input, dim);
  check(x.size(d) > 0, "dimension ", dim, " of ", input.shape(), " is empty");
  const Tensor middle = narrow(argsort(x, d), d, (x.size(d) - 1) / 2, 1);
  return pick(input, d, where(any(isnan(x), d, true), argmax(widened(isnan(x)), d, true), middle), keepdim);
}

Tensor median(const Tensor& input) {
  const Call call("median");
  if (input.numel() == 0) return new_full(input, {}, NAN);
  const Tensor middle = median(flatten(detach(input)), 0).values;
  // Ties share the gradient.
  return record(middle, {input}, {input, middle}, [](const Context& c) {
    const Tensor ties = logical_or(eq(c.saved[0], c.saved[1]), isnan(c.saved[0]));
    return Tensors{where(ties, upcast(c.grad) / sum(ties), 0)};
  });
}

Tensor quantile(const Tensor& input, const Operand& q, std::optional<int64_t> dim, bool keepdim,
                std::string_view interpolation) {
  const Call call("quantile");
  // Float32 holds the positions exactly up to this size.
  constexpr int64_t kLongest = 1 << 24;
  check_floating({input});
  choice_of("interpolation", interpolation, {"linear", "lower", "higher", "nearest", "midpoint"});
  const Tensor rows = dim ? movedim(with_dim(input), wrap_dim(input, *dim), 0) : flatten(input);
  const int64_t count = rows.size(0);
  check(input.numel() > 0 && count <= kLongest, "it takes from 1 to ", kLongest, " values, not ", input.shape());
  const Tensor shares = q.scalar() ? full({}, *q.scalar(), {.device = input.device()}) : upcast(q.tensor());
  check(shares.dim() <= 1, "q must be a number or a list, but its shape is ", shares.shape());
  Shape line = IntList::filled(rows.dim(), 1);
  line[0] = shares.numel();
  const Tensor valid = require_differentiable(shares, eq(shares, clamp(shares, 0, 1)), "q must be from 0 to 1");
  // NaN sorts last.
  const Tensor place = where(any(isnan(rows), 0, true), count - 1, reshape(valid, line) * (count - 1));
  const Tensor sorted = upcast(sort(rows, 0).values);
  const auto at = [&](const Tensor& whole) { return take_along(sorted, 0, to(whole, DType::int32)); };
  const Tensor result = interpolation == "lower"      ? at(floor(place))
                        : interpolation == "higher"   ? at(ceil(place))
                        : interpolation == "nearest"  ? at(round(place))
                        : interpolation == "midpoint" ? lerp(at(floor(place)), at(ceil(place)), 0.5)
                                                      : lerp(at(floor(place)), at(ceil(place)), frac(place));
  Shape shape = sum(detach(input), dim ? IntList(*dim) : IntList(), keepdim).shape();
  if (shares.dim() == 1) shape.insert(0, shares.numel());
  return fresh(reshape(downcast(result, input.dtype()), shape));
}

Tensor histc(const Tensor& input, int64_t bins, double min, double max) {
  const Call call("histc");
  check(bins > 0 && min <= max && std::isfinite(max - min), "it needs a bin, and a finite min that is not above max");
  const Tensor x = flatten(to_floating(upcast(detach(input))));
  if (x.numel() == 0) return new_zeros(input, bins);
  Tensor low = min < max ? new_full(x, {}, min) : amin(x), high = min < max ? new_full(x, {}, max) : amax(x);
  const Tensor margin = to_floating(eq(low, high));
  low = require(low - margin, isfinite(high - low), "the range of the values is not finite");
  high = high + margin;
  const Tensor is_inside = logical_and(ge(x, low), le(x, high));
  const Tensor bin = clamp(to(where(is_inside, (x - low) * bins / (high - low), 0), DType::int32), 0, bins - 1);
  return to(index_add(new_zeros(bin, bins), 0, bin, widened(is_inside)), input.dtype());
}

Tensor cov(const Tensor& input, int64_t correction, const OptionalTensor& fweights, const OptionalTensor& aweights) {
  const Call call("cov");
  check(input.dim() <= 2, "expected a matrix or a vector, not ", input.shape());
  check_dtype(fweights, DType::int32, "fweights");
  const Tensor x = atleast_2d(to_floating(upcast(input)));
  const int64_t count = x.size(1);
  const Tensor importance = aweights.defined() ? observation_weights(aweights, count, "aweights") : new_ones(x, count);
  const Tensor weights =
      fweights.defined() ? importance * observation_weights(fweights, count, "fweights") : importance;
  const Tensor total = sum(weights), centred = x - sum(x * weights, 1, true) / total;
  const Tensor freedom = clamp(total - correction * sum(weights * importance) / total, 0);
  return fresh(squeeze(downcast(matmul(centred, t(centred * weights)) / freedom, input.dtype())));
}

Tensor corrcoef(const Tensor& input) {
  const Call call("corrcoef");
  const Tensor covariances = cov(upcast(input));
  if (covariances.dim() == 0) return downcast(div(covariances, covariances), input.dtype());
  const Tensor deviations = sqrt(diagonal(covariances));
  const Tensor ratios = covariances / deviations / unsqueeze(deviations, 1);
  return downcast(clamp(ratios, -1, 1), input.dtype());
}

Tensor dist(const Tensor& input, const Tensor& other, double p) {
  const AutocastCall call("dist");
  return norm(call(input) - call(other), p);
}

Tensor cdist(const Tensor& x1, const Tensor& x2, double p, std::string_view compute_mode) {
  const AutocastCall call("cdist");
  check_floating({call(x1), call(x2)});
  check(x1.dim() >= 2 && x2.dim() >= 2 && x1.size(-1) == x2.size(-1), "expected rows of one length, not ", x1.shape(),
        " and ", x2.shape());
  check(p >= 0, "p cannot be negative: ", p);
  const size_t mode =
      choice_of("compute_mode", compute_mode,
                {"use_mm_for_euclid_dist_if_necessary", "use_mm_for_euclid_dist", "donot_use_mm_for_euclid_dist"});
  const bool is_large = std::max(x1.size(-2), x2.size(-2)) > 25;
  const Tensor a = upcast(x1), b = upcast(x2);
  if (p != 2 || mode == 2 || (mode == 0 && !is_large))
    return downcast(norm(unsqueeze(a, -2) - unsqueeze(b, -3), p, -1), call.dtype_for(x1.dtype()));
  const Tensor squares =
      sum(square(a), -1, true) + unsqueeze(sum(square(b), -1), -2) - 2 * matmul(a, transpose(b, -2, -1));
  const Tensor is_zero = le(squares, 0);
  return downcast(where(is_zero, 0, sqrt(where(is_zero, 1, squares))), call.dtype_for(x1.dtype()));
}

Tensor pairwise_distance(const Tensor& x1, const Tensor& x2, double p, double eps, bool keepdim) {
  const Call call("pairwise_distance");
  return downcast(norm(upcast(x1) - upcast(x2) + eps, p, -1, keepdim), x1.dtype());
}

Tensor renorm(const Tensor& input, double p, int64_t dim, double maxnorm) {
  const AutocastCall call("renorm");
  check(input.dim() >= 2 && p > 0 && maxnorm >= 0, "it needs two dimensions, a positive p, and a maxnorm from 0 on");
  IntList others = wrap_dims(input, {});
  others.erase(wrap_dim(input, dim));
  const Tensor x = upcast(input), norms = norm(x, p, others, true);
  return downcast(x * where(gt(norms, maxnorm), maxnorm / (norms + 1e-7), 1), call.dtype_for(input.dtype()));
}

Tensor local_response_norm(const Tensor& input, int64_t size, double alpha, double beta, double k) {
  const Call call("local_response_norm");
  check_floating({input});
  check(input.dim() >= 3 && size > 0, "expected an input [N, C, ...] and a positive size, not ", input.shape());
  const Tensor x = upcast(input), squares = pad_along(square(x), 1, size / 2, (size - 1) / 2, 0);
  return downcast(x / pow(mean(unfold(squares, 1, size, 1), -1) * alpha + k, beta), input.dtype());
}

Tensor diff(const Tensor& input, int64_t n, int64_t dim, const OptionalTensor& prepend, const OptionalTensor& append) {
  const Call call("diff");
  check(input.dim() > 0 && n >= 0, "it needs a dimension, and an n from 0 on");
  Tensors parts{prepend, input, append};
  std::erase_if(parts, [](const Tensor& part) { return !part.defined(); });
  const Tensor whole = n == 0 ? clone(input) : cat(parts, dim);
  Tensor x = upcast(whole);
  for (; n > 0 && x.size(dim) > 0; --n) {
    const Tensor earlier = narrow(x, dim, 0, x.size(dim) - 1), later = narrow(x, dim, 1, x.size(dim) - 1);
    x = x.dtype() == DType::boolean ? ne(later, earlier) : later - earlier;
  }
  return to(x, whole.dtype());
}

Tensor trapezoid(const Tensor& y, const OptionalTensor& x, double dx, int64_t dim) {
  const Call call("trapezoid");
  const int64_t d = wrap_dim(y, dim), count = std::max<int64_t>(y.size(d) - 1, 0);
  const Tensor heights = (narrow(upcast(y), d, 0, count) + narrow(upcast(y), d, y.size(d) - count, count)) * 0.5;
  if (!x.defined()) return downcast(sum(heights, d) * dx, y.dtype());
  Shape line = x.dim() == 1 ? IntList::filled(y.dim(), 1) : x.shape();
  if (x.dim() == 1) line[d] = x.numel();
  while (std::ssize(line) < y.dim()) line.insert(0, 1);
  const Tensor points = reshape(upcast(x), line);
  check(points.size(d - y.dim()) == y.size(d), "there must be one x for each y: ", x.shape(), " and ", y.shape());
  return downcast(sum(heights * diff(points, 1, d - y.dim()), d - y.dim()), y.dtype());
}

}  // namespace everygrad
