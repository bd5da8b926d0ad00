// Elementwise functions of one tensor, activations included.
#include <numbers>

#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;

/// Records `output`, whose gradient is `gradient(grad, saved)`. What is saved is the input or the output.
template <class F>
Tensor with_gradient(const Tensor& output, const Tensor& input, const Tensor& saved, F gradient) {
  return record(output, {input}, {saved},
                [gradient](const Context& c) { return Tensors{gradient(c.grad, c.saved[0])}; });
}

/// A real function, with its gradient in terms of its input.
template <class F>
Tensor of_input(ScalarOp op, const Tensor& input, F gradient) {
  const Tensor x = as_real(input);
  return with_gradient(map(op, x), x, x, gradient);
}

/// A real function, with its gradient in terms of its output.
template <class F>
Tensor of_output(ScalarOp op, const Tensor& input, F gradient) {
  const Tensor x = as_real(input), y = map(op, x);
  return with_gradient(y, x, y, gradient);
}

/// The tanh form of GELU is x * sigmoid(x * (kLinear + kCubic * x^2)).
constexpr double kLinear = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi, kCubic = kLinear * 0.044715;

Tensor gelu_gate(const Tensor& x) { return 1 / (exp((x * x * -kCubic + -kLinear) * x) + 1); }
Tensor normal_cdf(const Tensor& x) { return erf(x * (1 / std::numbers::sqrt2)) * 0.5 + 0.5; }

}  // namespace

Tensor operator-(const Tensor& input) { return neg(input); }

Tensor neg(const Tensor& input) {
  const Call call("neg");
  check(input.dtype() != DType::boolean, "bools cannot be negated; use logical_not");
  if (input.dtype() != DType::float32) return 0 - input;
  return with_gradient(map(ScalarOp::neg, input), input, {}, [](const Tensor& g, const Tensor&) { return -g; });
}

Tensor abs(const Tensor& input) {
  const Call call("abs");
  if (input.dtype() != DType::float32) return input.dtype() == DType::int32 ? maximum(input, -input) : clone(input);
  return of_input(ScalarOp::abs, input, [](const Tensor& g, const Tensor& x) { return g * sign(x); });
}

Tensor sign(const Tensor& input) {
  const Call call("sign");
  if (input.dtype() == DType::boolean) return clone(input);
  const Tensor result = to(gt(input, 0), input.dtype()) - to(lt(input, 0), input.dtype());
  return with_gradient(result, input, {}, [](const Tensor& g, const Tensor&) { return zeros_like(g); });
}

Tensor floor(const Tensor& input) {
  const Call call("floor");
  if (input.dtype() != DType::float32) return clone(input);
  return with_gradient(map(ScalarOp::floor, input), input, {},
                       [](const Tensor& g, const Tensor&) { return zeros_like(g); });
}

Tensor square(const Tensor& input) {
  const Call call("square");
  return input * input;
}

Tensor reciprocal(const Tensor& input) {
  const Call call("reciprocal");
  return 1 / input;
}

Tensor sqrt(const Tensor& input) {
  const Call call("sqrt");
  return of_output(ScalarOp::sqrt, input, [](const Tensor& g, const Tensor& y) { return g / (y * 2); });
}

Tensor rsqrt(const Tensor& input) {
  const Call call("rsqrt");
  const Tensor y = 1 / sqrt(detach(input));
  return with_gradient(y, input, y, [](const Tensor& g, const Tensor& r) { return g * -0.5 * (r * r * r); });
}

Tensor exp(const Tensor& input) {
  const Call call("exp");
  return of_output(ScalarOp::exp, input, [](const Tensor& g, const Tensor& y) { return g * y; });
}

Tensor log(const Tensor& input) {
  const Call call("log");
  return of_input(ScalarOp::log, input, [](const Tensor& g, const Tensor& x) { return g / x; });
}

Tensor sin(const Tensor& input) {
  const Call call("sin");
  return of_input(ScalarOp::sin, input, [](const Tensor& g, const Tensor& x) { return g * cos(x); });
}

Tensor cos(const Tensor& input) {
  const Call call("cos");
  return of_input(ScalarOp::cos, input, [](const Tensor& g, const Tensor& x) { return g * -sin(x); });
}

Tensor tanh(const Tensor& input) {
  const Call call("tanh");
  return of_output(ScalarOp::tanh, input, [](const Tensor& g, const Tensor& y) { return g * (1 - y * y); });
}

Tensor erf(const Tensor& input) {
  const Call call("erf");
  return of_input(ScalarOp::erf, input, [](const Tensor& g, const Tensor& x) {
    return g * (exp(-(x * x)) * (2 * std::numbers::inv_sqrtpi));
  });
}

Tensor sigmoid(const Tensor& input) {
  const Call call("sigmoid");
  const Tensor y = 1 / (exp(-as_real(detach(input))) + 1);
  return with_gradient(y, input, y, [](const Tensor& g, const Tensor& s) { return g * ((1 - s) * s); });
}

Tensor relu(const Tensor& input) {
  const Call call("relu");
  const Tensor y = maximum(detach(input), 0);
  return with_gradient(y, input, y, [](const Tensor& g, const Tensor& kept) { return where(le(kept, 0), 0, g); });
}

// The gradient computes the gate again, which is cheaper than keeping it in memory.
Tensor gelu(const Tensor& input, std::string_view approximate) {
  const Call call("gelu");
  check_reals({input});
  const Tensor plain = detach(input);
  if (approximate == "tanh") {
    return with_gradient(plain * gelu_gate(plain), input, input, [](const Tensor& g, const Tensor& x) {
      const Tensor gate = gelu_gate(x);
      return g * ((1 - gate) * gate * x * (x * x * (3 * kCubic) + kLinear) + gate);
    });
  }
  check(approximate == "none", "approximate must be \"none\" or \"tanh\", not \"", approximate, "\"");
  return with_gradient(plain * normal_cdf(plain), input, input, [](const Tensor& g, const Tensor& x) {
    return g * (exp(x * x * -0.5) * x * (std::numbers::inv_sqrtpi / std::numbers::sqrt2) + normal_cdf(x));
  });
}

}  // namespace everygrad
