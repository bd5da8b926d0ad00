// The gamma function's relatives and the normal distribution's tails. Each is a series, which fuses into one kernel.
#include "everygrad/special.h"

#include <cmath>
#include <numbers>

#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;
using std::numbers::inv_sqrtpi;
using std::numbers::pi;
using std::numbers::sqrt2;

/// The asymptotic series below reach float32's precision from this argument on. A recurrence leads there.
constexpr int kShift = 4;

/// Returns sin(pi r) / (pi r), for |r| up to 1/2. A GPU's sine has too few digits near zero.
Tensor central_sinc(const Tensor& r) {
  return polynomial(square(r * pi), {-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1});
}

/// Returns sin(pi r) and cos(pi r), for the r that is left of `x` after rounding.
std::array<Tensor, 2> sine_and_cosine_of_fraction(const Tensor& x) {
  const Tensor r = x - round(x), rest = 0.5 - abs(r);
  return {r * pi * central_sinc(r), rest * pi * central_sinc(rest)};
}

/// Returns x, or 1 - x where x is negative: the argument of the reflection formulas.
Tensor reflected(const Tensor& x) { return where(lt(x, 0), 1 - x, x); }

Tensor trigamma(const Tensor& x) {
  const Tensor y = reflected(x), inverse = 1 / (y + kShift);
  Tensor total = inverse * polynomial(inverse, {1.0 / 42, 0, -1.0 / 30, 0, 1.0 / 6, 0.5, 1});
  for (int i = 0; i < kShift; ++i) total = total + 1 / square(y + i);
  const Tensor sine = where(lt(x, 0), sine_and_cosine_of_fraction(x)[0], 1);
  return where(lt(x, 0), square(pi / sine) - total, total);
}

/// Returns log(erfc(z)) + z ^ 2, for z from 0 on, by the Chebyshev fit of Press et al. Its error is below 1.2e-7.
Tensor log_scaled_erfc(const Tensor& z) {
  const Tensor t = 1 / (z * 0.5 + 1);
  return log(t) + polynomial(t, {0.17087277, -0.82215223, 1.48851587, -1.13520398, 0.27886807, -0.18628806, 0.09678418,
                                 0.37409196, 1.00002368, -1.26551223});
}

}  // namespace

Tensor lgamma(const Tensor& input) {
  const Call call("lgamma");
  const auto value = [](const Tensor& x) {
    const Tensor y = reflected(x), is_small = lt(y, kShift), z = where(is_small, y + kShift, y);
    const Tensor stirling = (z - 0.5) * (log(z) - 1) + (std::log(2 * pi) - 1) / 2 +
                            polynomial(1 / square(z), {-1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12}) / z;
    const Tensor positive = stirling - log(where(is_small, y * (y + 1) * (y + 2) * (y + 3), 1));
    const Tensor any = where(lt(x, 0), log(pi / abs(sine_and_cosine_of_fraction(x)[0])) - positive, positive);
    return where(isinf(x), INFINITY, where(logical_or(eq(x, 1), eq(x, 2)), 0, any));
  };
  return unary_saving_input(value, input, [](const Tensor& g, const Tensor& x) { return g * digamma(x); });
}

Tensor digamma(const Tensor& input) {
  const Call call("digamma");
  const auto value = [](const Tensor& x) {
    const Tensor y = reflected(x), inverse = 1 / (y + kShift);
    Tensor total = log(y + kShift) + inverse * polynomial(inverse, {-1.0 / 252, 0, 1.0 / 120, 0, -1.0 / 12, -0.5});
    for (int i = 0; i < kShift; ++i) total = total - 1 / (y + i);
    const auto [sine, cosine] = sine_and_cosine_of_fraction(x);
    return where(lt(x, 0), where(eq(sine, 0), NAN, total - pi * cosine / sine), total);
  };
  return unary_saving_input(value, input, [](const Tensor& g, const Tensor& x) { return g * trigamma(x); });
}

Tensor sinc(const Tensor& input) {
  const Call call("sinc");
  const auto parity = [](const Tensor& x) { return 1 - 2 * remainder(round(x), 2); };
  const auto value = [=](const Tensor& x) {
    return where(le(abs(x), 0.5), central_sinc(x), parity(x) * sine_and_cosine_of_fraction(x)[0] / (x * pi));
  };
  return unary_saving_input(value, input, [=](const Tensor& g, const Tensor& x) {
    const Tensor is_near = lt(abs(x), 0.25), far = where(is_near, 1, x);
    const Tensor series = x * (pi * pi) * polynomial(square(x * pi), {1.0 / 45360, -1.0 / 840, 1.0 / 30, -1.0 / 3});
    return g * where(is_near, series, (parity(far) * sine_and_cosine_of_fraction(far)[1] - sinc(far)) / far);
  });
}

Tensor erfc(const Tensor& input) {
  const Call call("erfc");
  const auto value = [](const Tensor& x) {
    return where(lt(x, 0.5), 1 - erf(x), exp(log_scaled_erfc(abs(x)) - x * x));
  };
  return unary_saving_input(value, input,
                            [](const Tensor& g, const Tensor& x) { return g * exp(-(x * x)) * (-2 * inv_sqrtpi); });
}

Tensor special::ndtr(const Tensor& x) {
  const Call call("ndtr");
  return downcast(erfc(upcast(x) * (-1 / sqrt2)) * 0.5, x.dtype());
}

Tensor special::log_ndtr(const Tensor& x) {
  const Call call("log_ndtr");
  const auto value = [](const Tensor& y) {
    return where(lt(y, 0), log_scaled_erfc(abs(y) / sqrt2) - y * y * 0.5 - std::numbers::ln2, log1p(-ndtr(-y)));
  };
  // The density over the probability. In the lower tail their exponents cancel.
  return unary_saving_input(value, x, [](const Tensor& g, const Tensor& y) {
    const Tensor above = exp(y * y * -0.5) / ndtr(clamp(y, 0));
    return g * where(lt(y, 0), 2 * exp(-log_scaled_erfc(abs(y) / sqrt2)), above) * (inv_sqrtpi / sqrt2);
  });
}

Tensor special::xlog1py(const Operand& x, const Operand& other) {
  const Call call("xlog1py");
  const BinaryOperands pair(x, other, true);
  const Tensor a = upcast(pair.tensor_of(pair.a)), b = upcast(pair.tensor_of(pair.b));
  return downcast(a * log1p(where(logical_and(eq(a, 0), logical_or(le(b, -1), isinf(b))), 0, b)), pair.dtype);
}

Tensor special::entr(const Tensor& x) {
  const Call call("entr");
  const auto value = [](const Tensor& p) { return where(lt(p, 0), -INFINITY, -xlogy(p, p)); };
  return unary_saving_input(value, x, [](const Tensor& g, const Tensor& p) { return -g * (log(p) + 1); });
}

Tensor special::expit(const Tensor& x) {
  const Call call("expit");
  return sigmoid(x);
}

Tensor special::gammaln(const Tensor& x) {
  const Call call("gammaln");
  return lgamma(x);
}

}  // namespace everygrad
