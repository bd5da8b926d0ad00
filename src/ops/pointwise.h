// Type promotion, broadcasting and gradients for elementwise ops.
#pragma once

#include "ops/common.h"
#include "ops/precision.h"

namespace everygrad::ops {

/// Returns the dtype of a result of `operands`, as `torch.result_type` does. At least one must be a tensor.
DType common_dtype(std::initializer_list<Operand> operands);

/// Converts a tensor to `dtype`. A number stays a number, and is only checked to fit.
Operand convert(const Operand& operand, DType dtype);

/// The two operands of an elementwise op: checked to broadcast and to be on one device, and converted to one dtype.
/// If that is a 16-bit float, a zero-dimensional tensor counts as a number, and stays in float32. So a scale such as
/// 65536 does not become infinite.
struct BinaryOperands {
  /// With `floating`, integers and bools are converted to a floating-point dtype.
  BinaryOperands(const Operand& left, const Operand& right, bool floating = false);

  /// Applies `floating_op` or `integer_op`, according to the dtype. Records no gradient.
  Tensor apply(ScalarOp floating_op, ScalarOp integer_op) const;

  /// As `apply`, and records `gradient`, which is called with the context and both operands.
  template <class F>
  Tensor apply(ScalarOp floating_op, ScalarOp integer_op, F gradient) const {
    return record(apply(floating_op, integer_op), {a.tensor(), b.tensor()}, {a.tensor(), b.tensor()},
                  [gradient, x = a.scalar(), y = b.scalar()](const Context& c) -> Tensors {
                    return gradient(c, x ? Operand(*x) : c.saved[0], y ? Operand(*y) : c.saved[1]);
                  });
  }

  /// Returns an operand as a tensor, even if it is a number.
  Tensor tensor_of(const Operand& operand) const;

  DType dtype;
  Operand a, b;
};

/// Converts an operand for `graph::map`.
inline graph::Arg arg(const Operand& operand) {
  return operand.scalar() ? graph::Arg(operand.scalar()->value()) : graph::Arg(value_of(operand.tensor()));
}

/// Applies a scalar op to one tensor. Records no gradient.
inline Tensor map(ScalarOp op, const Tensor& input) { return wrap(graph::map(op, {value_of(input)})); }

/// Returns `output`, and records that the gradient of `input` is `gradient(grad, saved)`. `saved` is usually the input
/// or the output. Both arguments are widened to float32.
template <class F>
Tensor with_gradient(const Tensor& output, const Tensor& input, const Tensor& saved, F gradient) {
  return record(output, {input}, {saved},
                [gradient](const Context& c) { return Tensors{gradient(upcast(c.grad), upcast(c.saved[0]))}; });
}

/// Applies a scalar op, or a function composed of ops, to floats. It rounds only the result, and records no gradient.
inline Tensor evaluate(ScalarOp op, const Tensor& x) { return map(op, x); }
template <class F>
Tensor evaluate(F function, const Tensor& x) {
  return downcast(function(upcast(detach(x))), x.dtype());
}

/// Defines a floating-point function whose gradient is `gradient(grad, input)`. `op` is as for `evaluate`.
template <class Op, class F>
Tensor unary_saving_input(Op op, const Tensor& input, F gradient) {
  const Tensor x = to_floating(input);
  return with_gradient(evaluate(op, x), x, x, gradient);
}

/// Defines a floating-point function whose gradient is `gradient(grad, output)`. `op` is as for `evaluate`.
template <class Op, class F>
Tensor unary_saving_output(Op op, const Tensor& input, F gradient) {
  const Tensor x = to_floating(input), y = evaluate(op, x);
  return with_gradient(y, x, y, gradient);
}

/// Returns `output`, and records that the gradient of `input` is zero, as for a step function.
inline Tensor with_zero_gradient(const Tensor& output, const Tensor& input) {
  return with_gradient(output, input, {}, [](const Tensor& g, const Tensor&) { return zeros_like(g); });
}

/// Evaluates a polynomial. The coefficient of the highest power comes first.
Tensor polynomial(const Tensor& x, std::initializer_list<double> coefficients);

/// Whether each float is negative or -0.
inline Tensor sign_bit(const Tensor& x) {
  const TraceScope trace_scope(TracedOp::sign_bit, value_of(x));
  return traced(trace_scope, lt(map(ScalarOp::to_bits, x), 0));
}

inline Tensor compare(const Operand& a, const Operand& b, ScalarOp floating_op, ScalarOp integer_op) {
  return BinaryOperands(a, b).apply(floating_op, integer_op);
}

}  // namespace everygrad::ops
