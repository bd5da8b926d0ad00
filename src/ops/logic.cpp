// Comparisons, logical and bitwise ops, and selection by a mask.
#include <algorithm>
#include <cmath>

#include "ops/pointwise.h"

namespace everygrad {
namespace {

using namespace ops;

Tensor bitwise(ScalarOp op, const Tensor& input, const Operand& other) {
  const BinaryOperands pair(input, other);
  check(!is_floating(pair.dtype), "it takes integers or bools, not ", pair.dtype);
  return pair.apply(op, op);
}

}  // namespace

Tensor eq(const Tensor& input, const Operand& other) {
  const Call call("eq");
  return compare(input, other, ScalarOp::eq, ScalarOp::ieq);
}

Tensor ne(const Tensor& input, const Operand& other) {
  const Call call("ne");
  return compare(input, other, ScalarOp::ne, ScalarOp::ine);
}

Tensor lt(const Tensor& input, const Operand& other) {
  const Call call("lt");
  return compare(input, other, ScalarOp::lt, ScalarOp::ilt);
}

Tensor le(const Tensor& input, const Operand& other) {
  const Call call("le");
  return compare(input, other, ScalarOp::le, ScalarOp::ile);
}

Tensor gt(const Tensor& input, const Operand& other) {
  const Call call("gt");
  return compare(other, input, ScalarOp::lt, ScalarOp::ilt);
}

Tensor ge(const Tensor& input, const Operand& other) {
  const Call call("ge");
  return compare(other, input, ScalarOp::le, ScalarOp::ile);
}

Tensor isnan(const Tensor& input) {
  const Call call("isnan");
  return ne(input, input);
}

Tensor isinf(const Tensor& input) {
  const Call call("isinf");
  return eq(abs(to_floating(detach(input))), INFINITY);
}

Tensor isfinite(const Tensor& input) {
  const Call call("isfinite");
  return lt(abs(to_floating(detach(input))), INFINITY);
}

Tensor isclose(const Tensor& input, const Tensor& other, double rtol, double atol, bool equal_nan) {
  const Call call("isclose");
  check(input.dtype() == other.dtype(), "the dtypes differ: ", input.dtype(), " and ", other.dtype());
  check(rtol >= 0 && atol >= 0, "rtol and atol cannot be negative: ", rtol, " and ", atol);
  const Tensor a = to(detach(input), DType::float32);
  const Tensor b = to(detach(other), DType::float32);
  const Tensor error = abs(a - b);
  const Tensor close = logical_or(eq(input, other), logical_and(isfinite(error), le(error, abs(b) * rtol + atol)));
  return equal_nan ? logical_or(close, logical_and(isnan(a), isnan(b))) : close;
}

Tensor logical_not(const Tensor& input) {
  const Call call("logical_not");
  return eq(input, 0);
}

Tensor logical_and(const Tensor& input, const Tensor& other) {
  const Call call("logical_and");
  const BinaryOperands pair(to(input, DType::boolean), to(other, DType::boolean));
  return wrap(graph::map(ScalarOp::iand, {arg(pair.a), arg(pair.b)}));
}

Tensor logical_or(const Tensor& input, const Tensor& other) {
  const Call call("logical_or");
  const BinaryOperands pair(to(input, DType::boolean), to(other, DType::boolean));
  return wrap(graph::map(ScalarOp::ior, {arg(pair.a), arg(pair.b)}));
}

Tensor logical_xor(const Tensor& input, const Tensor& other) {
  const Call call("logical_xor");
  return ne(to(input, DType::boolean), to(other, DType::boolean));
}

Tensor bitwise_not(const Tensor& input) {
  const Call call("bitwise_not");
  return input.dtype() == DType::boolean ? logical_not(input) : bitwise(ScalarOp::ixor, input, -1);
}

Tensor bitwise_and(const Tensor& input, const Operand& other) {
  const Call call("bitwise_and");
  return bitwise(ScalarOp::iand, input, other);
}

Tensor bitwise_or(const Tensor& input, const Operand& other) {
  const Call call("bitwise_or");
  return bitwise(ScalarOp::ior, input, other);
}

Tensor bitwise_xor(const Tensor& input, const Operand& other) {
  const Call call("bitwise_xor");
  return bitwise(ScalarOp::ixor, input, other);
}

Tensor Tensor::where(const Tensor& condition, const Operand& other) const {
  return everygrad::where(condition, *this, other);
}

Tensor where(const Tensor& condition, const Operand& input, const Operand& other) {
  const Call call("where");
  check(condition.dtype() == DType::boolean, "the condition must be bool, not ", condition.dtype());
  const DType dtype = common_dtype({input, other});
  const Operand a = convert(input, dtype), b = convert(other, dtype);
  check_same_device({condition, a.tensor(), b.tensor()});
  Shape shape = condition.shape();
  for (const Operand* choice : {&a, &b}) {
    if (choice->scalar()) {
      // As in PyTorch, a number that is too large for a 16-bit float becomes infinite here.
      if (!is_floating(dtype)) element_of(dtype, choice->scalar()->value());
    } else {
      shape = broadcast_shapes(shape, choice->tensor().shape());
    }
  }
  const Tensor result = wrap(graph::map(ScalarOp::select, {value_of(condition), arg(a), arg(b)}, dtype));
  return record(result, {a.tensor(), b.tensor()}, {condition}, [](const Context& c) {
    return Tensors{c.needs(0) ? where(c.saved[0], c.grad, 0) : Tensor(),
                   c.needs(1) ? where(c.saved[0], 0, c.grad) : Tensor()};
  });
}

Tensor masked_fill(const Tensor& input, const Tensor& mask, const Operand& value) {
  const Call call("masked_fill");
  check_dtype(mask, DType::boolean, "the mask");
  if (value.scalar()) return where(mask, full({}, *value.scalar(), {input.dtype(), input.device()}), input);
  check(value.tensor().dim() == 0, "the value must have no dimensions, but its shape is ", value.tensor().shape());
  return where(mask, to(value.tensor(), input.dtype()), input);
}

Tensor nan_to_num(const Tensor& input, double nan, std::optional<double> posinf, std::optional<double> neginf) {
  const Call call("nan_to_num");
  if (!is_floating(input.dtype())) return clone(input);
  const DTypeInfo& limits = dtype_info(input.dtype());
  const Tensor bound = where(gt(input, 0), posinf.value_or(limits.highest), neginf.value_or(limits.lowest));
  return where(isfinite(input), input, to(where(isnan(input), nan, bound), input.dtype()));
}

Tensor tril(const Tensor& input, int64_t diagonal) {
  const Call call("tril");
  check(input.dim() >= 2, "the input needs two dimensions at least, but its shape is ", input.shape());
  const Tensor offset = iota_along(input, input.dim() - 1) - iota_along(input, input.dim() - 2);
  return where(le(offset, std::clamp<int64_t>(diagonal, INT32_MIN, INT32_MAX)), input, false);
}

Tensor triu(const Tensor& input, int64_t diagonal) {
  const Call call("triu");
  check(input.dim() >= 2, "the input needs two dimensions at least, but its shape is ", input.shape());
  return fresh(transpose(tril(transpose(input, -1, -2), -diagonal), -1, -2));
}

}  // namespace everygrad
