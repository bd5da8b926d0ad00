// New tensors, random ones included.
#include <cmath>
#include <numbers>

#include "everygrad/random.h"
#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;

Device device_of(const TensorOptions& options) { return options.device ? *options.device : default_device(); }

Tensor finish(const Tensor& tensor, const TensorOptions& options, DType dtype) {
  const Tensor result = to(tensor, options.dtype.value_or(dtype));
  return options.requires_grad ? result.requires_grad_() : result;
}

Tensor filled(const Shape& shape, const IntList& order, double number, const TensorOptions& options) {
  graph::check_shape(shape);
  const DType dtype = options.dtype.value_or(DType::float32);
  number = element_of(dtype, number);
  return finish(wrap(graph::full(device_of(options).engine(), shape, dtype, number, order)), options, dtype);
}

/// 31 random bits for each element. They depend on its row-major position, and not on where it lies in memory.
Tensor random_bits(const Shape& shape, const TensorOptions& options) {
  graph::check_shape(shape);
  const uint64_t key = default_generator().next();
  const graph::Value position = graph::iota(device_of(options).engine(), shape,
                                            graph::dense_strides(shape, graph::row_major_order(shape.size())));
  return wrap(graph::map(ScalarOp::random, {position, static_cast<int32_t>(key), static_cast<int32_t>(key >> 32)}));
}

/// How many values `random_bits` can have.
constexpr int64_t kRandomValues = int64_t{1} << 31;

/// Draws again where a draw is not `fair`, until the share of those, at first `unfair`, is one in a million.
template <class Draw, class Fair>
Tensor draw_fairly(double unfair, Draw draw, Fair fair) {
  Tensor drawn = draw();
  for (double left = unfair; left > 1e-6; left *= unfair) drawn = where(fair(drawn), drawn, draw());
  return drawn;
}

/// Integers in [0, span). A remainder favours small values, unless the draw is below a multiple of the span.
Tensor below(int64_t span, const Shape& shape, const TensorOptions& options) {
  const int64_t excess = kRandomValues % span;
  const Tensor bits = draw_fairly(
      static_cast<double>(excess) / kRandomValues, [&] { return random_bits(shape, options); },
      [&](const Tensor& drawn) { return lt(drawn, kRandomValues - excess); });
  return bits - div(bits, span, "trunc") * span;
}

/// Integers in [first, last], which holds at least half of all int32 values.
Tensor within(int64_t first, int64_t last, const Shape& shape, const TensorOptions& options) {
  const auto draw = [&] {
    const Tensor sign = ge(random_bits(shape, options), kRandomValues / 2) * INT32_MIN;
    return random_bits(shape, options) + sign;
  };
  const double outside = 1 - static_cast<double>(last - first + 1) / (2 * kRandomValues);
  const auto fair = [&](const Tensor& drawn) { return eq(drawn, clamp(drawn, first, last)); };
  return clamp(draw_fairly(outside, draw, fair), first, last);
}

/// Multiples of 2^-24 in [0, 1), which float32 holds exactly.
Tensor uniform(const Shape& shape, const TensorOptions& options) {
  check(options.dtype.value_or(DType::float32) == DType::float32, "the dtype must be float32");
  constexpr int32_t kSteps = 1 << 24;
  return Pair(random_bits(shape, options), kSteps - 1).apply(ScalarOp::copy, ScalarOp::iand) * (1.0 / kSteps);
}

}  // namespace

// SplitMix64.
uint64_t Generator::next() {
  const auto mix = [](uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  };
  return mix(mix(seed) + ++counter * 0x9e3779b97f4a7c15);
}

Generator& default_generator() {
  static Generator generator;
  return generator;
}

void manual_seed(uint64_t seed) { default_generator() = {.seed = seed}; }

Tensor full(const IntList& size, Scalar fill_value, const TensorOptions& options) {
  const Call call("full");
  return filled(size, graph::row_major_order(size.size()), fill_value.value(), options);
}

Tensor zeros(const IntList& size, const TensorOptions& options) {
  const Call call("zeros");
  return full(size, 0, options);
}

Tensor ones(const IntList& size, const TensorOptions& options) {
  const Call call("ones");
  return full(size, 1, options);
}

Tensor full_like(const Tensor& input, Scalar fill_value, const TensorOptions& options) {
  const Call call("full_like");
  return filled(
      input.shape(), graph::memory_order(value_of(input)), fill_value.value(),
      {options.dtype.value_or(input.dtype()), options.device.value_or(input.device()), options.requires_grad});
}

Tensor zeros_like(const Tensor& input, const TensorOptions& options) {
  const Call call("zeros_like");
  return full_like(input, 0, options);
}

Tensor ones_like(const Tensor& input, const TensorOptions& options) {
  const Call call("ones_like");
  return full_like(input, 1, options);
}

Tensor arange(Scalar end, const TensorOptions& options) { return arange(0, end, 1, options); }

Tensor arange(Scalar start, Scalar end, Scalar step, const TensorOptions& options) {
  const Call call("arange");
  const double count = std::ceil((end.value() - start.value()) / step.value());
  check(count >= 0 && count <= INT32_MAX, "cannot go from ", start.value(), " to ", end.value(), " in steps of ",
        step.value());
  const Tensor steps = wrap(graph::iota(device_of(options).engine(), static_cast<int64_t>(count), 1));
  const DType dtype = promote(promote(start.dtype(), end.dtype()), promote(step.dtype(), DType::int32));
  const bool counts = start.value() == 0 && step.value() == 1;
  return finish(counts ? steps : to(steps, options.dtype == DType::float32 ? DType::float32 : dtype) * step + start,
                options, dtype);
}

Tensor rand(const IntList& size, const TensorOptions& options) {
  const Call call("rand");
  return finish(uniform(size, options), options, DType::float32);
}

// The Box-Muller transform.
Tensor randn(const IntList& size, const TensorOptions& options) {
  const Call call("randn");
  const Tensor radius = sqrt(log(1 - uniform(size, options)) * -2);
  return finish(radius * cos((uniform(size, options) - 0.5) * (2 * std::numbers::pi)), options, DType::float32);
}

Tensor randint(int64_t high, const IntList& size, const TensorOptions& options) {
  return randint(0, high, size, options);
}

Tensor randint(int64_t low, int64_t high, const IntList& size, const TensorOptions& options) {
  const Call call("randint");
  check(low >= INT32_MIN && high <= kRandomValues && low < high, "cannot draw int32 values from ", low, " up to ",
        high);
  const Tensor drawn =
      high - low < kRandomValues ? below(high - low, size, options) + low : within(low, high - 1, size, options);
  value_of(drawn).node->range = {low, high - 1};
  return finish(drawn, options, DType::int32);
}

Tensor dropout(const Tensor& input, double p, bool training) {
  const Call call("dropout");
  check(p >= 0 && p <= 1, "p must be from 0 to 1, not ", p);
  if (!training || p == 0) return input;
  check_reals({input});
  const Tensor kept =
      gt(random_bits(input.shape(), {.device = input.device()}), static_cast<int64_t>(std::ldexp(p, 31)) - 1);
  return input * where(in_order(kept, graph::memory_order(value_of(input))), p == 1 ? 0 : 1 / (1 - p), 0.0);
}

}  // namespace everygrad
