// Type promotion and broadcasting for the ops that work element by element.
#pragma once

#include "ops/common.h"

namespace everygrad::ops {

/// PyTorch's dtype for a result of `operands`, one of which at least is a tensor.
DType common_dtype(std::initializer_list<Operand> operands);

/// `operand` as `dtype`. A number stays a number.
Operand convert(const Operand& operand, DType dtype);

/// Two operands that broadcast, on one device, converted to one dtype.
struct BinaryOperands {
  /// With `floating`, the dtype is float32.
  BinaryOperands(const Operand& left, const Operand& right, bool floating = false);

  /// `floating_op` or `integer_op` of the two, with no history.
  Tensor apply(ScalarOp floating_op, ScalarOp integer_op) const;

  /// As `apply`, recorded. The gradient is given the context and both operands as they were.
  template <class F>
  Tensor apply(ScalarOp floating_op, ScalarOp integer_op, F gradient) const {
    return record(apply(floating_op, integer_op), {a.tensor(), b.tensor()}, {a.tensor(), b.tensor()},
                  [gradient, x = a.scalar(), y = b.scalar()](const Context& c) -> Tensors {
                    return gradient(c, x ? Operand(*x) : c.saved[0], y ? Operand(*y) : c.saved[1]);
                  });
  }

  /// An operand as a tensor, even if it is a number.
  Tensor tensor_of(const Operand& operand) const;

  DType dtype;
  Operand a, b;
};

/// An operand of `graph::map`.
inline graph::Arg arg(const Operand& operand) {
  return operand.scalar() ? graph::Arg(operand.scalar()->value()) : graph::Arg(value_of(operand.tensor()));
}

/// A scalar op of one tensor, with no history.
inline Tensor map(ScalarOp op, const Tensor& input) { return wrap(graph::map(op, {value_of(input)})); }

/// Records `output`, whose gradient is `gradient(grad, saved)`. What is saved is the input or the output.
template <class F>
Tensor with_gradient(const Tensor& output, const Tensor& input, const Tensor& saved, F gradient) {
  return record(output, {input}, {saved},
                [gradient](const Context& c) { return Tensors{gradient(c.grad, c.saved[0])}; });
}

/// A function of reals, with no history: a scalar op, or a composition.
inline Tensor evaluate(ScalarOp op, const Tensor& x) { return map(op, x); }
template <class F>
Tensor evaluate(F function, const Tensor& x) {
  return function(detach(x));
}

/// A real function, with its gradient in terms of its input.
template <class Op, class F>
Tensor unary_saving_input(Op op, const Tensor& input, F gradient) {
  const Tensor x = to_floating(input);
  return with_gradient(evaluate(op, x), x, x, gradient);
}

/// A real function, with its gradient in terms of its output.
template <class Op, class F>
Tensor unary_saving_output(Op op, const Tensor& input, F gradient) {
  const Tensor x = to_floating(input), y = evaluate(op, x);
  return with_gradient(y, x, y, gradient);
}

/// Records `output` as a step function of `input`.
inline Tensor with_zero_gradient(const Tensor& output, const Tensor& input) {
  return with_gradient(output, input, {}, [](const Tensor& g, const Tensor&) { return zeros_like(g); });
}

/// The polynomial with these coefficients, the highest power's first.
Tensor polynomial(const Tensor& x, std::initializer_list<double> coefficients);

/// Whether a real is negative, or -0.
inline Tensor sign_bit(const Tensor& x) {
  const TraceScope trace_scope(TracedOp::sign_bit, value_of(x));
  return traced(trace_scope, lt(map(ScalarOp::to_bits, x), 0));
}

inline Tensor compare(const Operand& a, const Operand& b, ScalarOp floating_op, ScalarOp integer_op) {
  return BinaryOperands(a, b).apply(floating_op, integer_op);
}

}  // namespace everygrad::ops
