// Arithmetic on two or three operands.
#include <algorithm>

#include "ops/autocast.h"
#include "ops/loss_watch.h"
#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;

Operand scaled(const Operand& operand, Scalar alpha) {
  if (!operand.scalar()) return upcast(operand) * alpha;
  const double product = operand.scalar()->value() * alpha.value();
  const bool floating = is_floating(promote(operand.scalar()->dtype(), alpha.dtype()));
  return floating ? Scalar(product) : Scalar(static_cast<int64_t>(product));
}

/// Computes the elementwise maximum or minimum. Where the operands are equal, each takes half of the gradient.
Tensor extremum(const Operand& input, const Operand& other, bool largest) {
  const auto gradient = [largest](const Context& c, const Operand& a, const Operand& b) -> Tensors {
    const Tensor shared = where(compare(a, b, ScalarOp::eq, ScalarOp::ieq), c.grad * 0.5, c.grad);
    const auto zero_where_beaten = [&](const Operand& own, const Operand& opposite) {
      return where(compare(largest ? own : opposite, largest ? opposite : own, ScalarOp::lt, ScalarOp::ilt), 0, shared);
    };
    return {c.needs(0) ? zero_where_beaten(a, b) : Tensor(), c.needs(1) ? zero_where_beaten(b, a) : Tensor()};
  };
  return BinaryOperands(input, other)
      .apply(largest ? ScalarOp::max : ScalarOp::min, largest ? ScalarOp::imax : ScalarOp::imin, gradient);
}

/// Integer division that rounds down. It subtracts 1 where truncation rounded up.
Tensor floor_quotient(const BinaryOperands& pair) {
  const Tensor quotient = pair.apply(ScalarOp::div, ScalarOp::idiv);
  const Tensor remainder = pair.a - quotient * pair.b;
  const Tensor signs_differ = lt(BinaryOperands(remainder, pair.b).apply(ScalarOp::copy, ScalarOp::ixor), 0);
  return quotient - logical_and(remainder, signs_differ);
}

/// Floor division of floats, by way of the exact remainder, as in Python. 1 / 0.1f rounds to 10, but 0.1f fits into 1
/// only nine times.
Tensor floating_floor_quotient(const BinaryOperands& pair) {
  const NoGradGuard no_grad;
  const Tensor remainder = pair.apply(ScalarOp::fmod, ScalarOp::fmod);
  const Tensor signs_differ = ne(lt(remainder, 0), lt(pair.b * ones_like(remainder), 0));
  const Tensor nearly_whole = (pair.a - remainder) / pair.b - logical_and(remainder, signs_differ);
  const Tensor whole = floor(nearly_whole);
  return where(isnan(remainder), floor(pair.a / pair.b), whole + gt(nearly_whole - whole, 0.5));
}

/// Truncating division of floats. A GPU's division is not exact, and may fall just short of a whole number.
Tensor floating_trunc_quotient(const BinaryOperands& pair) {
  const NoGradGuard no_grad;
  const Tensor quotient = pair.apply(ScalarOp::div, ScalarOp::div);
  return where(eq(pair.apply(ScalarOp::fmod, ScalarOp::fmod), 0), round(quotient), trunc(quotient));
}

/// Returns the remainder of a division that rounds `down`, or else towards zero.
Tensor remainder_of(const Operand& input, const Operand& other, bool down) {
  const BinaryOperands pair(input, other);
  if (is_half(pair.dtype)) return to(remainder_of(upcast(pair.a), upcast(pair.b), down), pair.dtype);
  const std::string_view mode = down ? "floor" : "trunc";
  if (!is_floating(pair.dtype)) return to(pair.a - div(pair.a, pair.b, mode) * pair.b, pair.dtype);
  const Tensor a = pair.tensor_of(pair.a), b = pair.tensor_of(pair.b);
  Tensor left = pair.apply(ScalarOp::fmod, ScalarOp::fmod);
  if (down) left = where(logical_and(left, ne(lt(left, 0), lt(b, 0))), left + detach(b), left);
  return record(left, {a, b}, {a, b}, [mode](const Context& c) {
    return Tensors{c.grad, c.needs(1) ? -c.grad * div(c.saved[0], c.saved[1], mode) : Tensor()};
  });
}

Tensor integer_power(const BinaryOperands& pair) {
  const Tensor exponent =
      to(pair.b.scalar() ? full_like(pair.a.tensor(), *pair.b.scalar()) : pair.b.tensor(), DType::int32);
  const int64_t most = pair.b.scalar() ? static_cast<int64_t>(pair.b.scalar()->value()) : INT32_MAX;
  check(most >= 0, "integers cannot be raised to the negative power ", most);
  Tensor base = to(pair.a.tensor(), DType::int32);
  Tensor power = ones_like(base * exponent);
  for (int64_t bit = 1; bit <= most; bit *= 2, base = base * base) {
    power = where(ne(BinaryOperands(exponent, bit).apply(ScalarOp::copy, ScalarOp::iand), 0), power * base, power);
  }
  // A negative exponent gives 0, unless the base is 1 or -1.
  const Tensor is_zero = logical_and(lt(exponent, 0), ne(abs(to(pair.a.tensor(), DType::int32)), 1));
  return to(where(is_zero, 0, power), pair.dtype);
}

}  // namespace

Tensor operator+(const Operand& left, const Operand& right) {
  const Call call("add");
  const BinaryOperands pair(left, right);
  return record(pair.apply(ScalarOp::add, ScalarOp::iadd), {pair.a.tensor(), pair.b.tensor()}, {},
                [](const Context& c) { return Tensors{c.grad, c.grad}; });
}

Tensor operator-(const Operand& left, const Operand& right) {
  const Call call("sub");
  const BinaryOperands pair(left, right);
  check(pair.dtype != DType::boolean, "bools cannot be subtracted");
  return record(pair.apply(ScalarOp::sub, ScalarOp::isub), {pair.a.tensor(), pair.b.tensor()}, {},
                [](const Context& c) { return Tensors{c.grad, c.needs(1) ? -c.grad : Tensor()}; });
}

Tensor operator*(const Operand& left, const Operand& right) {
  const Call call("mul");
  const BinaryOperands pair(left, right);
  const Tensor &a = pair.a.tensor(), &b = pair.b.tensor();
  // Each operand is saved only if the other needs a gradient, so multiplying by a constant keeps nothing alive.
  const auto if_needed = [](const Tensor& by, const Tensor& saved) {
    return by.defined() && by.requires_grad() ? saved : Tensor();
  };
  return record(pair.apply(ScalarOp::mul, ScalarOp::imul), {a, b}, {if_needed(b, a), if_needed(a, b)},
                [x = left.scalar(), y = right.scalar()](const Context& c) {
                  return Tensors{c.needs(0) ? c.grad * (y ? Operand(*y) : c.saved[1]) : Tensor(),
                                 c.needs(1) ? c.grad * (x ? Operand(*x) : c.saved[0]) : Tensor()};
                });
}

Tensor operator/(const Operand& left, const Operand& right) {
  const Call call("div");
  Tensor quotient = BinaryOperands(left, right, true)
                        .apply(ScalarOp::div, ScalarOp::div, [](const Context& c, const Operand& a, const Operand& b) {
                          const Tensor of_dividend = c.needs(0) ? c.grad / b : Tensor();
                          if (!c.needs(1)) return Tensors{of_dividend};
                          const Operand divisor = upcast(b);
                          return Tensors{of_dividend, -upcast(c.grad) * (upcast(a) / divisor / divisor)};
                        });
  if (LossWatch::active != nullptr) LossWatch::active->note_quotient(quotient, left.tensor(), right);
  return quotient;
}

Tensor add(const Operand& input, const Operand& other, Scalar alpha) {
  const Call call("add");
  if (alpha.value() == 1) return input + other;
  return downcast(upcast(input) + scaled(other, alpha), common_dtype({input, other}));
}

Tensor sub(const Operand& input, const Operand& other, Scalar alpha) {
  const Call call("sub");
  if (alpha.value() == 1) return input - other;
  return downcast(upcast(input) - scaled(other, alpha), common_dtype({input, other}));
}

Tensor mul(const Operand& input, const Operand& other) { return input * other; }

Tensor div(const Operand& input, const Operand& other, std::optional<std::string_view> rounding_mode) {
  const Call call("div");
  if (!rounding_mode) return input / other;
  const bool down = rounding_mode == "floor";
  check(down || rounding_mode == "trunc", "rounding_mode must be \"trunc\" or \"floor\", not \"", *rounding_mode, "\"");
  const BinaryOperands pair(input, other);
  if (is_half(pair.dtype)) return to(div(upcast(pair.a), upcast(pair.b), rounding_mode), pair.dtype);
  if (!is_floating(pair.dtype)) return down ? floor_quotient(pair) : pair.apply(ScalarOp::div, ScalarOp::idiv);
  return record(down ? floating_floor_quotient(pair) : floating_trunc_quotient(pair),
                {pair.a.tensor(), pair.b.tensor()}, {},
                [](const Context& c) { return Tensors(2, zeros_like(c.grad)); });
}

Tensor floor_divide(const Operand& input, const Operand& other) {
  const Call call("floor_divide");
  return div(input, other, "floor");
}

Tensor remainder(const Operand& input, const Operand& other) {
  const Call call("remainder");
  return remainder_of(input, other, true);
}

Tensor fmod(const Tensor& input, const Operand& other) {
  const Call call("fmod");
  return remainder_of(input, other, false);
}

Tensor pow(const Operand& input, const Operand& exponent) {
  const AutocastCall call("pow");
  const BinaryOperands pair(input, exponent);
  if (is_half(pair.dtype)) return to(pow(upcast(pair.a), upcast(pair.b)), call.dtype_for(pair.dtype));
  if (input.scalar()) return pow(pair.tensor_of(input), exponent);
  if (!is_floating(pair.dtype)) return integer_power(pair);
  const Tensor& base = pair.a.tensor();
  if (exponent.scalar()) {
    const double power = exponent.scalar()->value();
    if (power == 1) return clone(base);
    if (power == 2) return base * base;
    if (power == 3) return base * base * base;
    if (power == 0.5) return sqrt(base);
    if (power == -0.5) return rsqrt(base);
    if (power == -1) return reciprocal(base);
  }
  // Where the usual formula would multiply zero by infinity, the gradient is zero.
  return pair.apply(ScalarOp::pow, ScalarOp::pow, [](const Context& c, const Operand& a, const Operand& b) -> Tensors {
    const Tensor& x = a.tensor();
    if (b.scalar())
      return {b.scalar()->value() == 0 ? zeros_like(c.grad) : c.grad * (pow(x, b.scalar()->value() - 1) * b)};
    const Tensor& y = b.tensor();
    return {c.needs(0) ? c.grad * y * pow(x, where(eq(y, 0), 0, y - 1)) : Tensor(),
            c.needs(1) ? c.grad * pow(x, y) * log(where(logical_and(eq(x, 0), ge(y, 0)), 1, x)) : Tensor()};
  });
}

Tensor maximum(const Tensor& input, const Operand& other) {
  const Call call("maximum");
  return extremum(input, other, true);
}

Tensor minimum(const Tensor& input, const Operand& other) {
  const Call call("minimum");
  return extremum(input, other, false);
}

// At a bound, the input takes the whole gradient.
Tensor clamp(const Tensor& input, const Operand& min, const Operand& max) {
  const Call call("clamp");
  check(min.defined() || max.defined(), "one of min and max must be given");
  const auto limit = [](const Tensor& value, const Operand& bound, bool from_below) {
    if (!bound.scalar()) return from_below ? maximum(value, bound) : minimum(value, bound);
    const auto gradient = [from_below](const Context& c, const Operand& x, const Operand& edge) {
      return Tensors{where(from_below ? ge(x.tensor(), edge) : le(x.tensor(), edge), c.grad, 0), Tensor()};
    };
    return BinaryOperands(value, bound)
        .apply(from_below ? ScalarOp::max : ScalarOp::min, from_below ? ScalarOp::imax : ScalarOp::imin, gradient);
  };
  const Tensor raised = min.defined() ? limit(input, min, true) : input;
  return max.defined() ? limit(raised, max, false) : raised;
}

Tensor lerp(const Tensor& input, const Tensor& end, const Operand& weight) {
  const Call call("lerp");
  const bool is_one_weight = weight.scalar() || weight.tensor().dim() == 0;
  check_floating({input, end, is_one_weight ? Tensor() : weight.tensor()});
  check_any_floating({input, weight.tensor()});
  if (is_half(input.dtype()) || is_half(common_dtype({weight}))) {
    return to(lerp(upcast(input), upcast(end), upcast(weight)), input.dtype());
  }
  // Interpolate from the nearer end, so that the weights 0 and 1 give exactly the ends.
  const Tensor span = end - input;
  if (!weight.scalar()) return where(lt(weight.tensor(), 0.5), input + span * weight, end + span * (weight - 1));
  const double share = weight.scalar()->value();
  return share < 0.5 ? input + span * share : end + span * (share - 1);
}

Tensor addcmul(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value) {
  const Call call("addcmul");
  return downcast(add(upcast(input), upcast(tensor1) * upcast(tensor2), value),
                  common_dtype({input, tensor1, tensor2}));
}

Tensor addcdiv(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value) {
  const Call call("addcdiv");
  check(is_floating(common_dtype({tensor1, tensor2})), "it does not divide integers");
  return downcast(add(upcast(input), upcast(tensor1) / upcast(tensor2), value),
                  common_dtype({input, tensor1, tensor2}));
}

}  // namespace everygrad
