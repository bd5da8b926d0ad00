// Operators that work on each element.
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

template <Tensor (*function)(const Tensor&)>
Outputs unary(const Node& n) {
  return function(n[0]);
}

template <auto function>
Outputs binary(const Node& n) {
  return function(n[0], n[1]);
}

/// Applies `function` from the left, over any number of inputs.
template <auto function>
Outputs folded(const Node& n) {
  Tensor result = n[0];
  for (size_t i = 1; i < n.num_inputs(); ++i) result = function(result, n[i]);
  return result;
}

Tensor plus(const Tensor& a, const Tensor& b) {
  return within_int32(a + b, [&] { return a.to(DType::float32) + b; });
}
Tensor minus(const Tensor& a, const Tensor& b) {
  return within_int32(a - b, [&] { return a.to(DType::float32) - b; });
}
Tensor times(const Tensor& a, const Tensor& b) {
  return within_int32(a * b, [&] { return a.to(DType::float32) * b; });
}

Outputs power(const Node& n) {
  const auto in_floats = [&] { return pow(n[0].to(DType::float32), n[1]); };
  // A known exponent is a number, so that a square is one product.
  if (is_floating(n[0].dtype()) && n.value(1).known != nullptr && n[1].dim() == 0) return pow(n[0], n.number(1));
  if (is_floating(n[0].dtype())) return pow(n[0], n[1]).to(n[0].dtype());
  return within_int32(pow(n[0], n[1]).to(n[0].dtype()), in_floats);
}

Tensor converted(const Tensor& x, DType dtype) {
  return is_floating(x.dtype()) ? within_int32(x.to(dtype), [&] { return x.detach().to(DType::float32); })
                                : x.to(dtype);
}

Outputs cast_like(const Node& n) {
  check(!n.value(1).is_int8, "it is not implemented for int8");
  return converted(n[0], n[1].dtype());
}

Outputs clip(const Node& n) {
  const auto bound = [&](const char* name, size_t input) {
    return n.has(name) ? Operand(n.real(name)) : Operand(n.optional(input));
  };
  const Operand low = bound("min", 1), high = bound("max", 2);
  return low.defined() || high.defined() ? clamp(n[0], low, high).to(n[0].dtype()) : n[0];
}

Outputs shift(const Node& n) {
  if (n.text("direction") == "RIGHT") return bitwise_right_shift(n[0], n[1]);
  return within_int32(bitwise_left_shift(n[0], n[1]), [&] { return n[0] * exp2(n[1].clamp(0, 64)); });
}

Outputs is_infinite(const Node& n) {
  const Tensor is_wanted = where(n[0] > 0, n.flag("detect_positive", true), n.flag("detect_negative", true));
  return isinf(n[0]) & is_wanted;
}

/// Computes a formula of several steps in float32, and rounds once.
Tensor in_float32(const Tensor& x, const std::function<Tensor(const Tensor&)>& formula) {
  return formula(x.to(DType::float32)).to(x.dtype());
}

Tensor swish(const Node& n) {
  return in_float32(n[0], [&](const Tensor& x) { return x * sigmoid(x * n.real("alpha", 1)); });
}

Outputs drop(const Node& n) {
  const bool is_training = n.is_training() || (n.has(2) && n.number(2) != 0);
  const double p = !is_training ? 0 : n.has(1) ? n.number(1) : n.real("ratio", 0.5);
  const Tensor factors = dropout(ones_like(n[0]), p);
  return {p == 0 ? n[0] : n[0] * factors, factors != 0};
}

TensorOptions random_options(const Node& n) {
  return n.options(dtype_in(n, "dtype", n.has(0) ? n[0].dtype() : DType::float32));
}
Shape random_shape(const Node& n) { return n.has(0) ? n[0].shape() : n.list("shape"); }
Outputs random_normal(const Node& n) {
  return normal(n.real("mean", 0), n.real("scale", 1), random_shape(n), random_options(n));
}
Outputs random_uniform(const Node& n) {
  return zeros(random_shape(n), random_options(n)).uniform_(n.real("low", 0), n.real("high", 1));
}

}  // namespace

std::vector<Operator> elementwise_operators() {
  return {
      {"Abs", "x", "", unary<abs>},
      {"Acos", "x", "", unary<acos>},
      {"Acosh", "x", "", unary<acosh>},
      {"Add", "aa", "", binary<plus>},
      {"And", "xx", "", binary<logical_and>},
      {"Asin", "x", "", unary<asin>},
      {"Asinh", "x", "", unary<asinh>},
      {"Atan", "x", "", unary<atan>},
      {"Atanh", "x", "", unary<atanh>},
      {"BitShift", "xx", "direction=LEFT|RIGHT", shift},
      {"BitwiseAnd", "xx", "", binary<bitwise_and>},
      {"BitwiseNot", "x", "", unary<bitwise_not>},
      {"BitwiseOr", "xx", "", binary<bitwise_or>},
      {"BitwiseXor", "xx", "", binary<bitwise_xor>},
      {"Cast", "p", "to=1|2|6|7|9|10|11|16 saturate round_mode",
       [](const Node& n) -> Outputs { return converted(n[0], dtype_in(n, "to", n[0].dtype())); }},
      {"CastLike", "pq", "saturate round_mode", cast_like},
      {"Ceil", "x", "", unary<ceil>},
      {"Celu", "x", "alpha", [](const Node& n) -> Outputs { return celu(n[0], n.real("alpha", 1)); }},
      {"Clip", "xbb", "min max", clip},
      {"Cos", "x", "", unary<cos>},
      {"Cosh", "x", "", unary<cosh>},
      {"Div", "xx", "",
       [](const Node& n) -> Outputs { return is_floating(n[0].dtype()) ? n[0] / n[1] : div(n[0], n[1], "trunc"); }},
      {"Dropout", "xhh", "ratio seed", drop},
      {"Elu", "x", "alpha", [](const Node& n) -> Outputs { return elu(n[0], n.real("alpha", 1)); }},
      {"Equal", "xx", "", binary<eq>},
      {"Erf", "x", "", unary<erf>},
      {"Exp", "a", "", unary<exp>},
      {"Expm1", "x", "", unary<expm1>},
      {"Floor", "x", "", unary<floor>},
      {"GeGLU", "xx", "approximate=none|tanh",
       [](const Node& n) -> Outputs { return gelu(n[0], n.text("approximate", "none")) * n[1]; }},
      {"Gelu", "x", "approximate=none|tanh",
       [](const Node& n) -> Outputs { return gelu(n[0], n.text("approximate", "none")); }},
      {"Greater", "xx", "", binary<gt>},
      {"GreaterOrEqual", "xx", "", binary<ge>},
      {"HardSigmoid", "x", "alpha beta",
       [](const Node& n) -> Outputs { return hardtanh(n[0] * n.real("alpha", 0.2) + n.real("beta", 0.5), 0, 1); }},
      {"HardSwish", "x", "", [](const Node& n) -> Outputs { return hardswish(n[0]); }},
      {"IsInf", "x", "detect_negative detect_positive", is_infinite},
      {"IsNaN", "x", "", unary<isnan>},
      {"LeakyRelu", "x", "alpha", [](const Node& n) -> Outputs { return leaky_relu(n[0], n.real("alpha", 0.01)); }},
      {"Less", "xx", "", binary<lt>},
      {"LessOrEqual", "xx", "", binary<le>},
      {"Log", "x", "", unary<log>},
      {"Log1p", "x", "", unary<log1p>},
      {"Max", "b*", "", folded<maximum>},
      {"Mean", "x*", "", [](const Node& n) -> Outputs { return folded<plus>(n)[0].tensor / n.num_inputs(); }},
      {"Min", "b*", "", folded<minimum>},
      {"Mish", "x", "", [](const Node& n) -> Outputs { return mish(n[0]); }},
      {"Mod", "xx", "fmod",
       [](const Node& n) -> Outputs { return n.flag("fmod") ? fmod(n[0], n[1]) : remainder(n[0], n[1]); }},
      {"Mul", "aa", "", binary<times>},
      {"Neg", "x", "", unary<neg>},
      {"Not", "x", "", unary<logical_not>},
      {"Or", "xx", "", binary<logical_or>},
      {"PRelu", "xw", "", [](const Node& n) -> Outputs { return where(n[0] > 0, n[0], n[0] * n[1]); }},
      {"Pow", "xx", "", power},
      {"RandomNormal", "", "dtype=1|10|11|16 mean scale shape", random_normal},
      {"RandomNormalLike", "x", "dtype=1|10|11|16 mean scale", random_normal},
      {"RandomUniform", "", "dtype=1|10|11|16 low high shape", random_uniform},
      {"RandomUniformLike", "x", "dtype=1|10|11|16 low high", random_uniform},
      {"Reciprocal", "x", "", unary<reciprocal>},
      {"Relu", "x", "", [](const Node& n) -> Outputs { return relu(n[0]); }},
      {"Round", "x", "", [](const Node& n) -> Outputs { return round(n[0]); }},
      {"Selu", "x", "alpha gamma",
       [](const Node& n) -> Outputs { return elu(n[0], n.real("alpha", 1.67326319)) * n.real("gamma", 1.05070102); }},
      {"Shrink", "x", "bias lambd",
       [](const Node& n) -> Outputs {
         return where(abs(n[0]) > n.real("lambd", 0.5), n[0] - sign(n[0]) * n.real("bias", 0), 0).to(n[0].dtype());
       }},
      {"Sigmoid", "a", "", unary<sigmoid>},
      {"Sign", "x", "", [](const Node& n) -> Outputs { return where(isnan(n[0]), n[0], sign(n[0])); }},
      {"Sin", "x", "", unary<sin>},
      {"Sinh", "x", "", unary<sinh>},
      {"Softplus", "a", "", [](const Node& n) -> Outputs { return softplus(n[0]); }},
      {"Softsign", "x", "", unary<softsign>},
      {"Sqrt", "x", "", unary<sqrt>},
      {"Sub", "xx", "", binary<minus>},
      {"Sum", "a*", "", folded<plus>},
      {"SwiGLU", "xx", "alpha", [](const Node& n) -> Outputs { return swish(n) * n[1]; }},
      {"Swish", "x", "alpha", [](const Node& n) -> Outputs { return swish(n); }},
      {"Tan", "x", "", unary<tan>},
      {"Tanh", "a", "", unary<tanh>},
      {"ThresholdedRelu", "x", "alpha",
       [](const Node& n) -> Outputs { return where(n[0] > n.real("alpha", 1), n[0], 0); }},
      {"Where", "xpp", "", [](const Node& n) -> Outputs { return where(n[0], n[1], n[2]); }},
      {"Xor", "xx", "", binary<logical_xor>},
  };
}

}  // namespace everygrad::io::onnx
