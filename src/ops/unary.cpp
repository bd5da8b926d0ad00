// Signs, roots and rounding.
#include <cmath>

#include "ops/autocast.h"
#include "ops/pointwise.h"

namespace everygrad {

using namespace ops;

Tensor operator-(const Tensor& input) { return neg(input); }

Tensor neg(const Tensor& input) {
  const Call call("neg");
  check(input.dtype() != DType::boolean, "bools cannot be negated; use logical_not");
  if (!is_floating(input.dtype())) return 0 - input;
  return record(map(ScalarOp::neg, input), {input}, {}, [](const Context& c) { return Tensors{-c.grad}; });
}

Tensor abs(const Tensor& input) {
  const Call call("abs");
  if (!is_floating(input.dtype())) return dtype_info(input.dtype()).lowest < 0 ? maximum(input, -input) : clone(input);
  return unary_saving_input(ScalarOp::abs, input, [](const Tensor& g, const Tensor& x) { return g * sign(x); });
}

Tensor sign(const Tensor& input) {
  const Call call("sign");
  if (input.dtype() == DType::boolean) return clone(input);
  const Tensor result = to(gt(input, 0), input.dtype()) - to(lt(input, 0), input.dtype());
  return with_zero_gradient(result, input);
}

Tensor floor(const Tensor& input) {
  const Call call("floor");
  if (!is_floating(input.dtype())) return clone(input);
  return with_zero_gradient(map(ScalarOp::floor, input), input);
}

Tensor ceil(const Tensor& input) {
  const Call call("ceil");
  return is_floating(input.dtype()) ? -floor(-input) : clone(input);
}

Tensor trunc(const Tensor& input) {
  const Call call("trunc");
  return where(lt(input, 0), ceil(input), floor(input));
}

Tensor round(const Tensor& input, int64_t decimals) {
  const Call call("round");
  if (is_half(input.dtype())) return to(round(upcast(input), decimals), input.dtype());
  if (decimals != 0) {
    check_floating({input});
    const double scale = std::pow(10, std::abs(static_cast<double>(decimals)));
    return decimals > 0 ? round(input * scale) / scale : round(input / scale) * scale;
  }
  if (!is_floating(input.dtype())) return clone(input);
  const Tensor x = detach(input);
  const Tensor below = floor(x);
  const Tensor excess = x - below;
  const Tensor is_odd = ne(floor(below * 0.5) * 2, below);
  // A tie rounds to the even neighbour.
  const Tensor rounds_up = where(is_odd, ge(excess, 0.5), gt(excess, 0.5));
  return with_zero_gradient(where(rounds_up, ceil(x), below), input);
}

Tensor frac(const Tensor& input) {
  const Call call("frac");
  check_floating({input});
  return input - trunc(detach(input));
}

Tensor square(const Tensor& input) {
  const AutocastCall call("square");
  const Tensor x = input.dtype() == DType::boolean ? widened(input) : call(input);
  return x * x;
}

Tensor reciprocal(const Tensor& input) {
  const AutocastCall call("reciprocal");
  return 1 / call(input);
}

Tensor sqrt(const Tensor& input) {
  const Call call("sqrt");
  return unary_saving_output(ScalarOp::sqrt, input, [](const Tensor& g, const Tensor& y) { return g / (y * 2); });
}

Tensor rsqrt(const Tensor& input) {
  const AutocastCall call("rsqrt");
  return unary_saving_output([](const Tensor& x) { return 1 / sqrt(x); }, call(input),
                             [](const Tensor& g, const Tensor& r) { return g * -0.5 * (r * r * r); });
}

}  // namespace everygrad
