// Type promotion and broadcasting for the ops that work element by element.
#pragma once

#include "ops/common.h"

namespace everygrad::ops {

/// PyTorch's dtype for a result of `operands`, one of which at least is a tensor.
DType common_dtype(std::initializer_list<Operand> operands);

/// `operand` as `dtype`. A number stays a number.
Operand convert(const Operand& operand, DType dtype);

/// Two operands that broadcast, on one device, converted to one dtype.
struct Pair {
  /// With `real`, the dtype is float32.
  Pair(const Operand& left, const Operand& right, bool real = false);

  /// `real_op` or `integer_op` of the two, with no history.
  Tensor apply(ScalarOp real_op, ScalarOp integer_op) const;

  /// As `apply`, recorded. The gradient is given the context and both operands as they were.
  template <class F>
  Tensor apply(ScalarOp real_op, ScalarOp integer_op, F gradient) const {
    return record(apply(real_op, integer_op), {a.tensor(), b.tensor()}, {a.tensor(), b.tensor()},
                  [gradient, x = a.scalar(), y = b.scalar()](const Context& c) -> Tensors {
                    return gradient(c, x ? Operand(*x) : c.saved[0], y ? Operand(*y) : c.saved[1]);
                  });
  }

  DType dtype;
  Operand a, b;
};

/// An operand of `graph::map`.
inline graph::Arg arg(const Operand& operand) {
  return operand.scalar() ? graph::Arg(operand.scalar()->value()) : graph::Arg(value_of(operand.tensor()));
}

/// A scalar op of one tensor, with no history.
inline Tensor map(ScalarOp op, const Tensor& input) { return wrap(graph::map(op, {value_of(input)})); }

}  // namespace everygrad::ops
