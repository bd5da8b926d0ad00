#include <numbers>

#include "ops/autocast.h"
#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;

/// The tanh form of GELU is x * sigmoid(x * (kLinear + kCubic * x^2)).
constexpr double kLinear = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi, kCubic = kLinear * 0.044715;

Tensor gelu_gate(const Tensor& x) { return 1 / (exp((x * x * -kCubic + -kLinear) * x) + 1); }
Tensor normal_cdf(const Tensor& x) { return erf(x * (1 / std::numbers::sqrt2)) * 0.5 + 0.5; }

/// The gradient is explicit. In a composed one, an exponential that overflows in the unused branch would give NaN.
Tensor scaled_elu(const Tensor& input, double alpha, double scale) {
  check_floating({input});
  return unary_saving_input([=](const Tensor& x) { return where(gt(x, 0), x * scale, expm1(x) * (alpha * scale)); },
                            input,
                            [=](const Tensor& g, const Tensor& x) {
                              return g * where(gt(x, 0), scale, exp(clamp(x, {}, 0)) * (alpha * scale));
                            });
}

Tensor is_between(const Tensor& x, Scalar low, Scalar high) { return logical_not(logical_or(le(x, low), ge(x, high))); }

}  // namespace

Tensor relu(const Tensor& input, bool inplace) {
  const Call call("relu");
  if (inplace) return relu_(input);
  const TraceScope trace_scope(is_floating(input.dtype()) ? TracedOp::relu : TracedOp::parts, value_of(input));
  const Tensor y = traced(trace_scope, maximum(detach(input), 0));
  return record(y, {input}, {y}, [](const Context& c) { return Tensors{where(le(c.saved[0], 0), 0, c.grad)}; });
}

// The gradient computes the gate again, which is cheaper than keeping it in memory.
Tensor gelu(const Tensor& input, std::string_view approximate) {
  const Call call("gelu");
  check_floating({input});
  if (approximate == "tanh") {
    const auto value = [](const Tensor& x) { return x * gelu_gate(x); };
    return unary_saving_input(value, input, [](const Tensor& g, const Tensor& x) {
      const Tensor gate = gelu_gate(x);
      return g * ((1 - gate) * gate * x * (x * x * (3 * kCubic) + kLinear) + gate);
    });
  }
  check(approximate == "none", "approximate must be \"none\" or \"tanh\", not \"", approximate, "\"");
  const auto value = [](const Tensor& x) { return x * normal_cdf(x); };
  return unary_saving_input(value, input, [](const Tensor& g, const Tensor& x) {
    return g * (exp(x * x * -0.5) * x * (std::numbers::inv_sqrtpi / std::numbers::sqrt2) + normal_cdf(x));
  });
}

Tensor leaky_relu(const Tensor& input, double negative_slope, bool inplace) {
  const Call call("leaky_relu");
  check_floating({input});
  return maybe_in_place(input, where(gt(input, 0), input, input * negative_slope), inplace);
}

Tensor prelu(const Tensor& input, const Tensor& weight) {
  const AutocastCall call("prelu");
  if (call.is_active()) return prelu(call(input), call(weight));
  check_floating({input, weight});
  const int64_t channels = input.dim() > 1 ? input.size(1) : 1;
  check(weight.dim() <= 1 && (weight.numel() == 1 || weight.numel() == channels), "the weight ", weight.shape(),
        " must have one slope, or one for each channel of ", input.shape());
  Shape line = IntList::filled(input.dim(), 1);
  if (input.dim() > 1) line[1] = weight.numel();
  return where(gt(input, 0), input, input * reshape(weight, line));
}

Tensor relu6(const Tensor& input, bool inplace) {
  const Call call("relu6");
  return hardtanh(input, 0, 6, inplace);
}

Tensor elu(const Tensor& input, double alpha, bool inplace) {
  const Call call("elu");
  return maybe_in_place(input, scaled_elu(input, alpha, 1), inplace);
}

Tensor selu(const Tensor& input, bool inplace) {
  const Call call("selu");
  return maybe_in_place(input, scaled_elu(input, 1.6732632423543772, 1.0507009873554805), inplace);
}

Tensor silu(const Tensor& input, bool inplace) {
  const Call call("silu");
  check_floating({input});
  const auto gradient = [](const Tensor& g, const Tensor& x) {
    const Tensor gate = sigmoid(x);
    return g * gate * (x * (1 - gate) + 1);
  };
  return maybe_in_place(input, unary_saving_input([](const Tensor& x) { return x * sigmoid(x); }, input, gradient),
                        inplace);
}

Tensor mish(const Tensor& input, bool inplace) {
  const Call call("mish");
  check_floating({input});
  const auto value = [](const Tensor& x) { return x * tanh(softplus(x)); };
  const auto gradient = [](const Tensor& g, const Tensor& x) {
    const Tensor gate = tanh(softplus(x));
    return g * (x * sigmoid(x) * (1 - gate * gate) + gate);
  };
  return maybe_in_place(input, unary_saving_input(value, input, gradient), inplace);
}

Tensor glu(const Tensor& input, int64_t dim) {
  const Call call("glu");
  check_floating({input});
  const int64_t size = input.size(dim);
  check(size % 2 == 0, "dimension ", dim, " of ", input.shape(), " must be even");
  const Tensors halves = split(input, IntList{size / 2, size / 2}, dim);
  const Tensor result = downcast(upcast(detach(halves[0])) * sigmoid(upcast(detach(halves[1]))), input.dtype());
  return record(result, {halves[0], halves[1]}, {halves[0], halves[1]}, [](const Context& c) {
    const Tensor gate = sigmoid(upcast(c.saved[1]));
    const Tensor gated = upcast(c.grad) * gate;
    return Tensors{gated, gated * upcast(c.saved[0]) * (1 - gate)};
  });
}

Tensor softplus(const Tensor& input, double beta, double threshold) {
  const AutocastCall call("softplus");
  check_floating({input});
  return unary_saving_input(
      [=](const Tensor& x) { return where(gt(x * beta, threshold), x, log1p(exp(x * beta)) / beta); }, call(input),
      [=](const Tensor& g, const Tensor& x) { return where(gt(x * beta, threshold), g, g * sigmoid(x * beta)); });
}

Tensor logsigmoid(const Tensor& input) {
  const Call call("logsigmoid");
  check_floating({input});
  return unary_saving_input([](const Tensor& x) { return minimum(x, 0) - log1p(exp(-abs(x))); }, input,
                            [](const Tensor& g, const Tensor& x) { return g * sigmoid(-x); });
}

Tensor hardtanh(const Tensor& input, Scalar min_val, Scalar max_val, bool inplace) {
  const Call call("hardtanh");
  check(min_val.value() <= max_val.value(), "min_val ", min_val.value(), " is above max_val ", max_val.value());
  const Tensor result = to(clamp(detach(input), min_val, max_val), input.dtype());
  const auto gradient = [=](const Tensor& g, const Tensor& x) { return where(is_between(x, min_val, max_val), g, 0); };
  return maybe_in_place(input, with_gradient(result, input, input, gradient), inplace);
}

Tensor hardsigmoid(const Tensor& input, bool inplace) {
  const Call call("hardsigmoid");
  check_floating({input});
  const auto value = [](const Tensor& x) { return relu6(x + 3) / 6; };
  const auto gradient = [](const Tensor& g, const Tensor& x) { return where(is_between(x, -3, 3), g / 6, 0); };
  return maybe_in_place(input, unary_saving_input(value, input, gradient), inplace);
}

Tensor softsign(const Tensor& input) {
  const Call call("softsign");
  return unary_saving_input([](const Tensor& x) { return x / (abs(x) + 1); }, input,
                            [](const Tensor& g, const Tensor& x) { return g / square(abs(x) + 1); });
}

Tensor hardswish(const Tensor& input, bool inplace) {
  const Call call("hardswish");
  check_floating({input});
  const auto value = [](const Tensor& x) { return x * hardsigmoid(x); };
  const auto gradient = [](const Tensor& g, const Tensor& x) {
    return where(le(x, -3), 0, where(ge(x, 3), g, g * (x / 3 + 0.5)));
  };
  return maybe_in_place(input, unary_saving_input(value, input, gradient), inplace);
}

}  // namespace everygrad
