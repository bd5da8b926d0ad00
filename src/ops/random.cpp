// Random ops. Each hashes its elements' positions with a key from the default generator.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "ops/factories.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// Returns 31 random bits for each element. They depend on its row-major position, and not on the memory order.
Tensor random_bits(const Shape& shape, const TensorOptions& options) {
  graph::check_shape(shape);
  const uint64_t key = default_generator().next();
  const graph::Value position = graph::iota(device_of(options).engine(), shape, graph::row_major_strides(shape));
  return wrap(graph::map(ScalarOp::random, {position, static_cast<int32_t>(key), static_cast<int32_t>(key >> 32)}));
}

/// How many values `random_bits` can have.
constexpr int64_t kRandomValues = int64_t{1} << 31;

/// Redraws the elements that fail `accept`, until the chance that an element still fails is one in a million.
/// `rejection_rate` is that chance for one draw.
template <class Draw, class Accept>
Tensor rejection_sample(double rejection_rate, Draw draw, Accept accept) {
  Tensor drawn = draw();
  for (double left = rejection_rate; left > 1e-6; left *= rejection_rate) drawn = where(accept(drawn), drawn, draw());
  return drawn;
}

/// Draws integers in [0, span). Taking a remainder would favour small values, so draws beyond the last multiple of the
/// span are rejected.
Tensor integers_below(int64_t span, const Shape& shape, const TensorOptions& options) {
  const int64_t excess = kRandomValues % span;
  const Tensor bits = rejection_sample(
      static_cast<double>(excess) / kRandomValues, [&] { return random_bits(shape, options); },
      [&](const Tensor& drawn) { return lt(drawn, kRandomValues - excess); });
  return bits - div(bits, span, "trunc") * span;
}

/// Draws integers in [first, last]. That range must hold at least half of all int32 values.
Tensor integers_within(int64_t first, int64_t last, const Shape& shape, const TensorOptions& options) {
  const auto draw = [&] {
    const Tensor sign = ge(random_bits(shape, options), kRandomValues / 2) * INT32_MIN;
    return random_bits(shape, options) + sign;
  };
  const double outside = 1 - static_cast<double>(last - first + 1) / (2 * kRandomValues);
  const auto accept = [&](const Tensor& drawn) { return eq(drawn, clamp(drawn, first, last)); };
  return clamp(rejection_sample(outside, draw, accept), first, last);
}

/// Draws multiples of 2^-24 in [0, 1), which float32 holds exactly.
Tensor uniform(const Shape& shape, const TensorOptions& options) {
  if (options.dtype) check(is_floating(*options.dtype), "the dtype must be floating-point, not ", *options.dtype);
  constexpr int32_t kSteps = 1 << 24;
  return bitwise_and(random_bits(shape, options), kSteps - 1) * (1.0 / kSteps);
}

/// Converts float32 draws from [low, high) to `dtype`. One that rounds up to `high` becomes `low`, as in PyTorch.
Tensor round_within(const Tensor& drawn, double low, double high, DType dtype) {
  if (!is_half(dtype)) return drawn;
  const Tensor rounded = to(drawn, dtype);
  return where(eq(rounded, high), low, rounded);
}

/// Draws standard normal float32 numbers, by the Box-Muller transform.
Tensor standard_normal(const Shape& shape, const TensorOptions& options) {
  const Tensor radius = sqrt(log(1 - uniform(shape, options)) * -2);
  return radius * cos((uniform(shape, options) - 0.5) * (2 * std::numbers::pi));
}

/// Dropout with one draw for each element of `draws`, a shape that broadcasts to the input's.
Tensor apply_dropout(const Tensor& input, const Shape& draws, double p, bool training, bool inplace) {
  check(p >= 0 && p <= 1, "p must be from 0 to 1, not ", p);
  if (!training || p == 0) return input;
  check_floating({input});
  const Tensor kept = gt(random_bits(draws, {.device = input.device()}), static_cast<int64_t>(std::ldexp(p, 31)) - 1);
  const Tensor mask = in_order(kept, graph::memory_order(value_of(input)));
  const double scale = p == 1 ? 0 : 1 / (1 - p);
  // A 16-bit mask cannot hold the scale exactly, and a float32 one would take twice the memory until backward.
  return maybe_in_place(input, is_half(input.dtype()) ? input * mask * scale : input * where(mask, scale, 0.0),
                        inplace);
}

/// Dropout with one draw for each channel, which `rank` spatial dimensions follow.
Tensor drop_channels(const Tensor& input, int64_t rank, double p, bool training, bool inplace) {
  Shape channels = IntList::filled(input.dim(), 1);
  std::copy_n(input.shape().begin(), input.dim() - rank, channels.begin());
  return apply_dropout(input, channels, p, training, inplace);
}

/// Samples by inverting the cumulative sum: for each of `draws` in [0, 1), a binary search finds an index into its row
/// of `weights`.
Tensor sample_by_cumsum(const Tensor& weights, const Tensor& draws) {
  const int64_t count = weights.size(-1), dim = weights.dim() - 1;
  // Cumulative sums round differently along a row, so an entry of weight zero could seem to have a probability. Sorting
  // the row puts such entries first, where their sums are exactly zero.
  const auto [sorted, origins] = sort(weights);
  const Tensor ends = cumsum(sorted, -1);
  const Tensor points = draws * narrow(ends, -1, count - 1, 1);
  return take_along(origins, dim, minimum(searchsorted(ends, points, false, true), count - 1));
}

}  // namespace

// The Fisher-Yates shuffle. `std::shuffle` would give different orders in different standard libraries.
std::vector<int32_t> ops::shuffled(size_t count, Generator random) {
  std::vector<int32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (; count > 1; --count) std::swap(order[count - 1], order[random.next() % count]);
  return order;
}

Tensor rand(const IntList& size, const TensorOptions& options) {
  const Call call("rand");
  const DType dtype = options.dtype.value_or(DType::float32);
  return apply_options(round_within(uniform(size, options), 0, 1, dtype), options, dtype);
}

Tensor randn(const IntList& size, const TensorOptions& options) {
  const Call call("randn");
  return apply_options(standard_normal(size, options), options, DType::float32);
}

Tensor randint(int64_t high, const IntList& size, const TensorOptions& options) {
  return randint(0, high, size, options);
}

Tensor randint(int64_t low, int64_t high, const IntList& size, const TensorOptions& options) {
  const Call call("randint");
  check(low >= INT32_MIN && high <= kRandomValues && low < high, "cannot draw int32 values from ", low, " up to ",
        high);
  const DTypeInfo& info = dtype_info(options.dtype.value_or(DType::int32));
  const bool fits = static_cast<double>(low) >= info.lowest && static_cast<double>(high - 1) <= info.highest;
  check(fits, "the values from ", low, " up to ", high, " do not fit the dtype ", info.dtype);
  const Tensor drawn = high - low < kRandomValues ? integers_below(high - low, size, options) + low
                                                  : integers_within(low, high - 1, size, options);
  value_of(drawn).node->range = {low, high - 1};
  return apply_options(drawn, options, DType::int32);
}

Tensor rand_like(const Tensor& input, const TensorOptions& options) {
  const Call call("rand_like");
  return rand(input.shape(), options_like(input, options));
}

Tensor randn_like(const Tensor& input, const TensorOptions& options) {
  const Call call("randn_like");
  return randn(input.shape(), options_like(input, options));
}

Tensor randint_like(const Tensor& input, int64_t high, const TensorOptions& options) {
  return randint_like(input, 0, high, options);
}

Tensor randint_like(const Tensor& input, int64_t low, int64_t high, const TensorOptions& options) {
  const Call call("randint_like");
  return randint(low, high, input.shape(), options_like(input, options));
}

Tensor normal(const Operand& mean, const Operand& std) {
  const Call call("normal");
  const NoGradGuard no_grad;
  check(!std.scalar() || std.scalar()->value() >= 0, "std cannot be negative");
  const Tensor like = mean + std;
  const Tensor drawn =
      downcast(standard_normal(like.shape(), options_like(like, {})) * upcast(std) + upcast(mean), like.dtype());
  return std.scalar() ? drawn : require(drawn, ge(std.tensor(), 0), "std cannot be negative");
}

Tensor normal(double mean, double std, const IntList& size, const TensorOptions& options) {
  const Call call("normal");
  check(std >= 0, "std cannot be negative: ", std);
  return apply_options(standard_normal(size, options) * std + mean, options, DType::float32);
}

Tensor randperm(int64_t n, const TensorOptions& options) {
  const Call call("randperm");
  graph::check_shape(n);
  if (const DType dtype = options.dtype.value_or(DType::int32); is_half(dtype)) {
    const auto is_exact = [&](int64_t k) { return round_to(dtype, static_cast<double>(k)) == static_cast<double>(k); };
    check(is_exact(n - 1) && is_exact(n - 2), dtype, " cannot hold every integer below ", n);
  }
  return tensor(shuffled(n, {.seed = default_generator().next()}), n, options);
}

Tensor bernoulli(const Tensor& input) {
  const Call call("bernoulli");
  check_floating({input});
  const Tensor drawn = to(lt(rand_like(input, {.dtype = DType::float32}), upcast(input)), input.dtype());
  return require(drawn, eq(input, clamp(detach(input), 0, 1)), "probabilities must be from 0 to 1");
}

Tensor multinomial(const Tensor& input, int64_t num_samples, bool replacement) {
  const Call call("multinomial");
  check_floating({input});
  check((input.dim() == 1 || input.dim() == 2) && input.size(-1) > 0, "expected weights [C] or [N, C], not ",
        input.shape());
  check(num_samples > 0 && (replacement || num_samples <= input.size(-1)), "cannot draw ", num_samples, " of ",
        input.size(-1), replacement ? "" : " without replacement");
  const Tensor weights = upcast(detach(input));
  Shape shape = input.shape();
  shape.back() = num_samples;
  Tensor drawn;
  if (replacement && num_samples > 1) {
    drawn = sample_by_cumsum(weights, rand(shape, options_like(weights, {})));
  } else {
    // Divide each weight by an exponential draw. The largest quotients are a sample without replacement.
    const Tensor speed = where(gt(weights, 0), weights / abs(log(1 - rand_like(weights))), -1);
    drawn = num_samples == 1 ? argmax(speed, -1, true) : topk(speed, num_samples).indices;
  }
  const Tensor is_valid = logical_and(logical_and(isfinite(weights), ge(weights, 0)), any(weights, -1, true));
  return require(drawn, is_valid, "weights must be finite, not negative, and not all zero");
}

Tensor uniform_(const Tensor& input, double from, double to) {
  const Call call("uniform_");
  check(from <= to, "from must not be above to: ", from, " and ", to);
  const Tensor drawn = uniform(input.shape(), options_like(input, {})) * (to - from) + from;
  return overwrite(input, round_within(drawn, from, to, input.dtype()));
}

Tensor normal_(const Tensor& input, double mean, double std) {
  const Call call("normal_");
  return overwrite(input, normal(mean, std, input.shape(), options_like(input, {})));
}

Tensor bernoulli_(const Tensor& input, const Operand& p) {
  const Call call("bernoulli_");
  if (!p.defined()) return bernoulli_(input, 0.5);
  if (!p.scalar()) return copy_(input, bernoulli(expand_as(p.tensor(), input)));
  check(p.scalar()->value() >= 0 && p.scalar()->value() <= 1, "p must be from 0 to 1, not ", p.scalar()->value());
  return copy_(input, lt(rand_like(input, {.dtype = DType::float32}), p));
}

Tensor dropout(const Tensor& input, double p, bool training, bool inplace) {
  const Call call("dropout");
  return apply_dropout(input, input.shape(), p, training, inplace);
}

Tensor dropout2d(const Tensor& input, double p, bool training, bool inplace) {
  const Call call("dropout2d");
  check(input.dim() >= 2, "expected an input [N, C, ...], not ", input.shape());
  return drop_channels(input, input.dim() - 2, p, training, inplace);
}

Tensor dropout1d(const Tensor& input, double p, bool training, bool inplace) {
  const Call call("dropout1d");
  check(input.dim() == 2 || input.dim() == 3, "expected an input [N, C, L] or [C, L], not ", input.shape());
  return drop_channels(input, 1, p, training, inplace);
}

Tensor dropout3d(const Tensor& input, double p, bool training, bool inplace) {
  const Call call("dropout3d");
  check(input.dim() == 4 || input.dim() == 5, "expected an input [N, C, D, H, W] or [C, D, H, W], not ", input.shape());
  return drop_channels(input, 3, p, training, inplace);
}

Tensor gumbel_softmax(const Tensor& logits, double tau, bool hard, double /*eps*/, int64_t dim) {
  const Call call("gumbel_softmax");
  check_floating({logits});
  check(tau > 0 && logits.dim() > 0, "tau must be positive, and the logits must have a dimension");
  const Tensor noise = -log(-log(maximum(uniform(logits.shape(), {.device = logits.device()}), 1e-10)));
  const Tensor soft = softmax((upcast(logits) + noise) / tau, dim);
  const Tensor is_drawn = eq(iota_along(soft, wrap_dim(soft, dim)), argmax(soft, dim, true));
  return downcast(hard ? soft - detach(soft) + is_drawn : soft, logits.dtype());
}

}  // namespace everygrad
