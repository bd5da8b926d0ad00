// Elementwise ops that are short compositions of others.
#include <cmath>
#include <numbers>

#include "ops/autocast.h"
#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;

/// Shifts the bits of integers by multiplying or dividing by a power of two.
Tensor shift_bits(const Tensor& input, const Operand& other, bool to_left) {
  const BinaryOperands pair(input, other);
  check(pair.dtype == DType::int32 || pair.dtype == DType::uint8, "expected integers, not ", pair.dtype);
  const Tensor x = widened(pair.tensor_of(pair.a)), count = widened(pair.tensor_of(pair.b));
  const Tensor factor = pow(2, clamp(count, 0, to_left ? 31 : 30));
  const Tensor shifted = to_left ? x * factor : floor_divide(x, factor);
  const Operand beyond = to_left ? Operand(0) : where(lt(x, 0), -1, 0);
  return to(where(eq(count, clamp(count, 0, to_left ? 31 : 30)), shifted, beyond), pair.dtype);
}

}  // namespace

Tensor clamp_min(const Tensor& input, const Operand& min) {
  const Call call("clamp_min");
  return clamp(input, min);
}

Tensor clamp_max(const Tensor& input, const Operand& max) {
  const Call call("clamp_max");
  return clamp(input, {}, max);
}

Tensor fmax(const Tensor& input, const Tensor& other) {
  const Call call("fmax");
  return where(logical_or(ge(input, other), isnan(other)), input, other);
}

Tensor fmin(const Tensor& input, const Tensor& other) {
  const Call call("fmin");
  return where(logical_or(le(input, other), isnan(other)), input, other);
}

Tensor signbit(const Tensor& input) {
  const Call call("signbit");
  return sign_bit(upcast(to_floating(detach(input))));
}

Tensor copysign(const Tensor& input, const Operand& other) {
  const Call call("copysign");
  const BinaryOperands pair(input, other, true);
  const Tensor magnitude = abs(pair.tensor_of(pair.a)), sign = pair.tensor_of(pair.b);
  const Tensor result = where(signbit(sign), -magnitude, magnitude);
  return record(wrap(value_of(result)), {result, sign}, {},
                [](const Context& c) { return Tensors{c.grad, zeros_like(c.grad)}; });
}

Tensor heaviside(const Tensor& input, const Tensor& values) {
  const Call call("heaviside");
  check_dtype(values, input.dtype(), "the values");
  return where(eq(input, 0), detach(values), to(gt(input, 0), input.dtype()));
}

Tensor hypot(const Tensor& input, const Tensor& other) {
  const Call call("hypot");
  const BinaryOperands pair(input, other, true);
  const Tensor a = upcast(pair.a.tensor()), b = upcast(pair.b.tensor());
  const Tensor x = abs(detach(a)), y = abs(detach(b)), larger = maximum(x, y);
  const Tensor finite = larger * sqrt(square(minimum(x, y) / where(eq(larger, 0), 1, larger)) + 1);
  const Tensor result = where(logical_or(isinf(x), isinf(y)), INFINITY, finite);
  record(result, {a, b}, {a, b, result}, [](const Context& c) {
    const Tensor length = where(eq(c.saved[2], 0), 1, c.saved[2]);
    return Tensors{c.grad * (c.saved[0] / length), c.grad * (c.saved[1] / length)};
  });
  return downcast(result, pair.dtype);
}

Tensor deg2rad(const Tensor& input) {
  const Call call("deg2rad");
  return input * (std::numbers::pi / 180);
}

Tensor rad2deg(const Tensor& input) {
  const Call call("rad2deg");
  return input * (180 / std::numbers::pi);
}

Tensor bitwise_left_shift(const Tensor& input, const Operand& other) {
  const Call call("bitwise_left_shift");
  return shift_bits(input, other, true);
}

Tensor bitwise_right_shift(const Tensor& input, const Operand& other) {
  const Call call("bitwise_right_shift");
  return shift_bits(input, other, false);
}

Tensor celu(const Tensor& input, double alpha, bool inplace) {
  const Call call("celu");
  check_floating({input});
  check(alpha != 0, "alpha cannot be 0");
  const Tensor x = upcast(input), below = expm1(clamp(x, {}, 0) / alpha) * alpha;
  return maybe_in_place(input, downcast(where(gt(x, 0), x, below), input.dtype()), inplace);
}

Tensor threshold(const Tensor& input, Scalar threshold, Scalar value, bool inplace) {
  const Call call("threshold");
  return maybe_in_place(input, masked_fill(input, le(input, threshold), value), inplace);
}

Tensor hardshrink(const Tensor& input, double lambd) {
  const Call call("hardshrink");
  check_floating({input});
  return where(le(abs(input), lambd), 0, input);
}

Tensor softshrink(const Tensor& input, double lambd) {
  const Call call("softshrink");
  check_floating({input});
  check(lambd >= 0, "lambd cannot be negative: ", lambd);
  return where(le(abs(input), lambd), 0, where(gt(input, 0), input - lambd, input + lambd));
}

Tensor tanhshrink(const Tensor& input) {
  const Call call("tanhshrink");
  return downcast(upcast(input) - tanh(upcast(input)), input.dtype());
}

Tensor softmin(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("softmin");
  return softmax(-call(input), dim, dtype);
}

}  // namespace everygrad
