#include "ops/pointwise.h"

#include <array>
#include <span>

namespace everygrad::ops {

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
      a(convert(left, dtype)),
      b(convert(right, dtype)) {
  check(!a.scalar() || !b.scalar(), "one operand at least must be a tensor");
  if (a.scalar() || b.scalar()) return;
  check_same_device({a.tensor(), b.tensor()});
  broadcast_shapes(a.tensor().shape(), b.tensor().shape());
}

Tensor BinaryOperands::apply(ScalarOp floating_op, ScalarOp integer_op) const {
  if (is_floating(dtype)) return wrap(graph::map(floating_op, {arg(a), arg(b)}));
  if (backend::is_comparison(integer_op)) return wrap(graph::map(integer_op, {arg(a), arg(b)}));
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
