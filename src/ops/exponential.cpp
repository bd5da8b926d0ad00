// Exponentials, logarithms and the error function. Those without a scalar op are compositions, which use a series
// wherever the plain formula would lose precision to cancellation.
#include <cmath>
#include <numbers>

#include "ops/autocast.h"
#include "ops/pointwise.h"

namespace everygrad {

using namespace ops;
using std::numbers::ln10;
using std::numbers::ln2;

Tensor exp(const Tensor& input) {
  const AutocastCall call("exp");
  return unary_saving_output(ScalarOp::exp, call(input), [](const Tensor& g, const Tensor& y) { return g * y; });
}

Tensor log(const Tensor& input) {
  const AutocastCall call("log");
  return unary_saving_input(ScalarOp::log, call(input), [](const Tensor& g, const Tensor& x) { return g / x; });
}

Tensor exp2(const Tensor& input) {
  const Call call("exp2");
  const auto value = [](const Tensor& x) { return BinaryOperands(2, x).apply(ScalarOp::pow, ScalarOp::pow); };
  return unary_saving_output(value, input, [](const Tensor& g, const Tensor& y) { return g * y * ln2; });
}

Tensor expm1(const Tensor& input) {
  const AutocastCall call("expm1");
  const auto value = [](const Tensor& x) {
    return where(lt(abs(x), 0.25), x * polynomial(x, {1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1}), exp(x) - 1);
  };
  return unary_saving_input(value, call(input), [](const Tensor& g, const Tensor& x) { return g * exp(x); });
}

// A power of two gives exactly its exponent.
Tensor log2(const Tensor& input) {
  const AutocastCall call("log2");
  const auto value = [](const Tensor& x) {
    constexpr int32_t kMantissa = 1 << 23;
    const TraceScope trace_scope(TracedOp::log2, value_of(x));
    const Tensor bits = map(ScalarOp::to_bits, x);
    const Tensor estimate = log(x) * (1 / ln2);
    return traced(trace_scope, where(eq(bitwise_and(bits, kMantissa - 1), 0), round(estimate), estimate));
  };
  return unary_saving_input(value, call(input), [](const Tensor& g, const Tensor& x) { return g / (x * ln2); });
}

// A power of ten gives exactly its exponent: a result within rounding of a whole number is that number.
Tensor log10(const Tensor& input) {
  const AutocastCall call("log10");
  const auto value = [](const Tensor& x) {
    const Tensor estimate = log(x) * (1 / ln10);
    const Tensor whole = floor(estimate + 0.5);
    return where(lt(abs(estimate - whole), abs(whole) * 2e-7), whole, estimate);
  };
  return unary_saving_input(value, call(input), [](const Tensor& g, const Tensor& x) { return g / (x * ln10); });
}

// Near zero, log1p(x) is computed as the series of 2 atanh(x / (2 + x)).
Tensor log1p(const Tensor& input) {
  const AutocastCall call("log1p");
  const auto value = [](const Tensor& x) {
    const Tensor s = x / (x + 2);
    return where(lt(abs(x), 0.25), s * polynomial(s * s, {2.0 / 7, 2.0 / 5, 2.0 / 3, 2}), log(x + 1));
  };
  return unary_saving_input(value, call(input), [](const Tensor& g, const Tensor& x) { return g / (x + 1); });
}

Tensor logaddexp(const Tensor& input, const Tensor& other) {
  const Call call("logaddexp");
  const BinaryOperands pair(input, other, true);
  if (is_half(pair.dtype)) return to(logaddexp(upcast(input), upcast(other)), pair.dtype);
  const Tensor a = detach(pair.a.tensor());
  const Tensor b = detach(pair.b.tensor());
  const Tensor result = maximum(a, b) + log1p(exp(where(eq(a, b), 0, -abs(a - b))));
  return record(result, {input, other}, {input, other}, [](const Context& c) {
    const Tensor lead = to_floating(c.saved[0]) - c.saved[1];
    return Tensors{c.grad * sigmoid(lead), c.grad * sigmoid(-lead)};
  });
}

Tensor xlogy(const Operand& input, const Operand& other) {
  const Call call("xlogy");
  const BinaryOperands pair(input, other, true);
  if (is_half(pair.dtype)) return to(xlogy(upcast(input), upcast(other)), pair.dtype);
  const Tensor a = pair.tensor_of(pair.a), b = pair.tensor_of(pair.b);
  const Tensor result = where(logical_and(eq(a, 0), eq(b, b)), 0, detach(a) * log(detach(b)));
  return record(result, {a, b}, {a, b}, [](const Context& c) {
    const Tensor &x = c.saved[0], &y = c.saved[1];
    return Tensors{c.needs(0) ? where(logical_and(eq(x, 0), le(y, 0)), 0, xlogy(c.grad, y)) : Tensor(),
                   c.needs(1) ? c.grad * x / y : Tensor()};
  });
}

Tensor logit(const Tensor& input, std::optional<double> eps) {
  const Call call("logit");
  const bool limits = eps >= 0;
  const double low = limits ? *eps : 0;
  const auto value = [&](const Tensor& x) {
    const Tensor p = limits ? where(lt(x, low), low, where(gt(x, 1 - low), 1 - low, x)) : x;
    return log(p / (1 - p));
  };
  return unary_saving_input(value, input, [=](const Tensor& g, const Tensor& x) {
    return where(logical_or(lt(x, low), gt(x, 1 - low)), limits ? 0 : NAN, g / (x * (1 - x)));
  });
}

Tensor erf(const Tensor& input) {
  const Call call("erf");
  return unary_saving_input(ScalarOp::erf, input, [](const Tensor& g, const Tensor& x) {
    return g * (exp(-(x * x)) * (2 * std::numbers::inv_sqrtpi));
  });
}

Tensor sigmoid(const Tensor& input) {
  const Call call("sigmoid");
  const auto value = [](const Tensor& x) {
    const TraceScope trace_scope(TracedOp::sigmoid, value_of(x));
    return traced(trace_scope, 1 / (exp(-x) + 1));
  };
  return unary_saving_output(value, input, [](const Tensor& g, const Tensor& s) { return g * ((1 - s) * s); });
}

// The two polynomials of Mike Giles's "Approximating the erfinv function".
Tensor erfinv(const Tensor& input) {
  const AutocastCall call("erfinv");
  const auto value = [](const Tensor& x) {
    const Tensor w = -log((1 - x) * (1 + x));
    const Tensor middle = polynomial(w - 2.5, {2.81022636e-8, 3.43273939e-7, -3.5233877e-6, -4.39150654e-6,
                                               2.1858087e-4, -1.25372503e-3, -4.17768164e-3, 0.246640727, 1.50140941});
    const Tensor tail = polynomial(sqrt(w) - 3, {-2.00214257e-4, 1.00950558e-4, 1.34934322e-3, -3.67342844e-3,
                                                 5.73950773e-3, -7.6224613e-3, 9.43887047e-3, 1.00167406, 2.83297682});
    return x * where(lt(w, 5), middle, where(eq(w, INFINITY), w, tail));
  };
  return unary_saving_output(value, call(input), [](const Tensor& g, const Tensor& y) {
    return g * exp(y * y) * (0.5 / std::numbers::inv_sqrtpi);
  });
}

}  // namespace everygrad
