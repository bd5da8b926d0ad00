#include "ops/pointwise.h"

#include <array>
#include <span>

namespace everygrad::ops {
namespace {

/// As `convert`, but a zero-dimensional tensor of another dtype becomes float32 rather than a 16-bit float.
Operand convert_like_a_number(const Operand& operand, DType dtype) {
  const Tensor& tensor = operand.tensor();
  const bool stays_wide = is_half(dtype) && tensor.defined() && tensor.dim() == 0 && tensor.dtype() != dtype;
  return convert(operand, stays_wide ? DType::float32 : dtype);
}

}  // namespace

// Operands have three priorities: tensors with dimensions, zero-dimensional tensors, and numbers. An operand of lower
// priority decides the dtype only if its kind is higher: floating above integer above bool.
DType common_dtype(std::initializer_list<Operand> operands) {
  std::array<std::optional<DType>, 3> by_priority;
  for (const Operand& operand : operands) {
    const DType dtype = operand.scalar() ? operand.scalar()->dtype() : operand.tensor().dtype();
    const size_t priority = operand.scalar() ? 2 : operand.tensor().dim() == 0 ? 1 : 0;
    std::optional<DType>& slot = by_priority[priority];
    slot = promote(slot.value_or(dtype), dtype);
  }
  std::optional<DType> result;
  for (const std::optional<DType>& dtype : by_priority) {
    if (dtype && (!result || kind_of(*dtype) > kind_of(*result))) result = dtype;
  }
  return result.value_or(DType::float32);
}

Operand convert(const Operand& operand, DType dtype) {
  if (!operand.scalar()) return to(operand.tensor(), dtype);
  // Arithmetic on bytes and bools is done in int32.
  element_of(compute_dtype(dtype), operand.scalar()->value());
  return operand;
}

BinaryOperands::BinaryOperands(const Operand& left, const Operand& right, bool floating)
    : dtype(floating ? floating_dtype(common_dtype({left, right})) : common_dtype({left, right})),
      a(convert_like_a_number(left, dtype)),
      b(convert_like_a_number(right, dtype)) {
  check(!a.scalar() || !b.scalar(), "one operand at least must be a tensor");
  if (a.scalar() || b.scalar()) return;
  check_same_device({a.tensor(), b.tensor()});
  broadcast_shapes(a.tensor().shape(), b.tensor().shape());
}

Tensor BinaryOperands::apply(ScalarOp floating_op, ScalarOp integer_op) const {
  if (backend::is_comparison(integer_op)) {
    // A zero-dimensional tensor is rounded as the elements that it is compared with are.
    if (is_half(dtype)) return wrap(graph::map(floating_op, {arg(convert(a, dtype)), arg(convert(b, dtype))}));
    return wrap(graph::map(is_floating(dtype) ? floating_op : integer_op, {arg(a), arg(b)}));
  }
  if (is_floating(dtype)) return wrap(graph::map(floating_op, {arg(a), arg(b)}, dtype));
  // Compute in int32, then wrap into the range of a narrower dtype.
  return wrap(graph::cast(graph::map(integer_op, {arg(a), arg(b)}, DType::int32), dtype));
}

Tensor BinaryOperands::tensor_of(const Operand& operand) const {
  if (!operand.scalar()) return operand.tensor();
  return full({}, *operand.scalar(), {dtype, (a.scalar() ? b : a).tensor().device()});
}

Tensor polynomial(const Tensor& x, std::initializer_list<double> coefficients) {
  // Horner's rule.
  const std::span terms(coefficients.begin(), coefficients.size());
  Tensor value = x * terms.front();
  for (size_t i = 1; i + 1 < terms.size(); ++i) value = (value + terms[i]) * x;
  return value + terms.back();
}

}  // namespace everygrad::ops
