// Trigonometric and hyperbolic functions. sin, cos and tanh are scalar ops, and the others are compositions.
#include <cmath>
#include <numbers>

#include "ops/autocast.h"
#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;
using std::numbers::ln2;
using std::numbers::pi;

/// Above this, x * x + 1 rounds to x * x.
constexpr double kHuge = 1e4;

Tensor with_sign_of(const Tensor& x, const Tensor& magnitude) { return where(sign_bit(x), -magnitude, magnitude); }

/// Computes atan2(y, x). Symmetry reduces the angle to within pi / 8 of zero, where a short Taylor series is enough.
Tensor angle(const Tensor& y, const Tensor& x) {
  const Tensor rise = abs(y);
  const Tensor run = abs(x);
  const Tensor low = minimum(rise, run);
  const Tensor high = maximum(rise, run);
  const Tensor slope = where(eq(low, high), to_floating(ne(low, 0)), low / high);
  const Tensor is_steep = gt(slope, std::numbers::sqrt2 - 1);
  const Tensor t = where(is_steep, (slope - 1) / (slope + 1), slope);
  const Tensor series = t * polynomial(t * t, {-1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 0.2, -1.0 / 3, 1});
  const Tensor octant = where(is_steep, series + pi / 4, series);
  const Tensor quadrant = where(gt(rise, run), pi / 2 - octant, octant);
  return with_sign_of(y, where(sign_bit(x), pi - quadrant, quadrant));
}

/// Computes sqrt(1 - x * x) without cancellation.
Tensor sqrt_one_minus_square(const Tensor& x) { return sqrt((1 - x) * (1 + x)); }

/// Computes (exp(|x|) + sign * exp(-|x|)) / 2. For a large x the halving is done in the exponent, so that it overflows
/// only where the result does. A product would not do, since a shader compiler may reorder it.
Tensor half_exponentials(const Tensor& x, double sign) {
  const Tensor size = abs(x), power = exp(size);
  return where(gt(size, 80), exp(size - ln2), (power + sign / power) * 0.5);
}

}  // namespace

Tensor sin(const Tensor& input) {
  const Call call("sin");
  return unary_saving_input(ScalarOp::sin, input, [](const Tensor& g, const Tensor& x) { return g * cos(x); });
}

Tensor cos(const Tensor& input) {
  const Call call("cos");
  return unary_saving_input(ScalarOp::cos, input, [](const Tensor& g, const Tensor& x) { return g * -sin(x); });
}

Tensor tanh(const Tensor& input) {
  const Call call("tanh");
  return unary_saving_output(ScalarOp::tanh, input, [](const Tensor& g, const Tensor& y) { return g * (1 - y * y); });
}

Tensor tan(const Tensor& input) {
  const AutocastCall call("tan");
  return unary_saving_output([](const Tensor& x) { return sin(x) / cos(x); }, call(input),
                             [](const Tensor& g, const Tensor& y) { return g * (1 + y * y); });
}

Tensor asin(const Tensor& input) {
  const AutocastCall call("asin");
  return unary_saving_input([](const Tensor& x) { return angle(x, sqrt_one_minus_square(x)); }, call(input),
                            [](const Tensor& g, const Tensor& x) { return g / sqrt_one_minus_square(x); });
}

Tensor acos(const Tensor& input) {
  const AutocastCall call("acos");
  return unary_saving_input([](const Tensor& x) { return angle(sqrt_one_minus_square(x), x); }, call(input),
                            [](const Tensor& g, const Tensor& x) { return -g / sqrt_one_minus_square(x); });
}

Tensor atan(const Tensor& input) {
  const Call call("atan");
  return unary_saving_input([](const Tensor& x) { return angle(x, ones_like(x)); }, input,
                            [](const Tensor& g, const Tensor& x) { return g / (x * x + 1); });
}

Tensor atan2(const Tensor& input, const Tensor& other) {
  const Call call("atan2");
  const BinaryOperands pair(input, other, true);
  if (is_half(pair.dtype)) return to(atan2(upcast(input), upcast(other)), pair.dtype);
  const Tensor &a = pair.a.tensor(), &b = pair.b.tensor();
  return record(angle(detach(a), detach(b)), {a, b}, {a, b}, [](const Context& c) {
    const Tensor& y = c.saved[0];
    const Tensor& x = c.saved[1];
    const Tensor squares = x * x + y * y;
    const Tensor scale = where(eq(squares, 0), 0, c.grad / squares);
    return Tensors{scale * x, scale * -y};
  });
}

Tensor sinh(const Tensor& input) {
  const AutocastCall call("sinh");
  const auto value = [](const Tensor& x) {
    return where(lt(abs(x), 0.5), x * polynomial(x * x, {1.0 / 5040, 1.0 / 120, 1.0 / 6, 1}),
                 with_sign_of(x, half_exponentials(x, -1)));
  };
  return unary_saving_input(value, call(input), [](const Tensor& g, const Tensor& x) { return g * cosh(x); });
}

Tensor cosh(const Tensor& input) {
  const AutocastCall call("cosh");
  return unary_saving_input([](const Tensor& x) { return half_exponentials(x, 1); }, call(input),
                            [](const Tensor& g, const Tensor& x) { return g * sinh(x); });
}

Tensor asinh(const Tensor& input) {
  const Call call("asinh");
  const auto value = [](const Tensor& x) {
    const Tensor a = abs(x);
    return with_sign_of(x, where(gt(a, kHuge), log(a) + ln2, log1p(a + a * a / (sqrt(a * a + 1) + 1))));
  };
  return unary_saving_input(value, input, [](const Tensor& g, const Tensor& x) { return g * rsqrt(x * x + 1); });
}

Tensor acosh(const Tensor& input) {
  const Call call("acosh");
  const auto value = [](const Tensor& x) {
    return where(gt(x, kHuge), log(x) + ln2, log1p(x - 1 + sqrt(x - 1) * sqrt(x + 1)));
  };
  return unary_saving_input(value, input,
                            [](const Tensor& g, const Tensor& x) { return g * rsqrt((x - 1) * (x + 1)); });
}

Tensor atanh(const Tensor& input) {
  const Call call("atanh");
  return unary_saving_input([](const Tensor& x) { return (log1p(x) - log1p(-x)) * 0.5; }, input,
                            [](const Tensor& g, const Tensor& x) { return g / ((1 - x) * (1 + x)); });
}

}  // namespace everygrad
