// Copies, conversions, and the in-place ops, which compute a new value and rebind a cell to it.
#include "autograd/state.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

Tensors pass_through(const Context& c) { return {c.grad}; }

/// Gives `target` the value and the history of `result`.
Tensor write(const Tensor& target, const Tensor& result) {
  check(!(is_grad_enabled() && target.is_leaf() && target.requires_grad()),
        "a leaf that requires a gradient can be changed in place only with recording off (no_grad)");
  check(result.shape() == target.shape(), "a result of shape ", result.shape(), " does not fit in ", target.shape());
  check(result.dtype() != DType::float32 || target.dtype() == DType::float32, "a float32 result does not fit in ",
        target.dtype());
  check(result.dtype() == DType::boolean || target.dtype() != DType::boolean, "an integer result does not fit in bool");
  const Tensor converted = to(result, target.dtype());
  // A parameter that is updated by hand is training state too.
  if (target.is_leaf() && target.requires_grad()) {
    autograd::update_state(target, converted);
  } else {
    autograd::assign(target, value_of(converted));
  }
  if (is_grad_enabled()) target.variable().edge = converted.variable().edge;
  return target;
}

/// As `write`, for a value that is not made from the old one. What came before gets a gradient of zero.
Tensor overwrite(const Tensor& target, const Tensor& source) {
  return write(target, record(wrap(value_of(source)), {target, source}, {}, [](const Context& c) {
                 return Tensors{c.needs(0) ? zeros_like(c.grad) : Tensor(), c.grad};
               }));
}

}  // namespace

Tensor ops::in_order(const Tensor& input, const IntList& order) {
  return record(wrap(graph::dense(value_of(input), order)), {input}, {}, pass_through);
}

Tensor clone(const Tensor& input) {
  const Call call("clone");
  return in_order(input, graph::memory_order(value_of(input)));
}

Tensor contiguous(const Tensor& input) {
  const Call call("contiguous");
  const IntList order = graph::row_major_order(input.dim());
  return graph::is_packed(value_of(input), order) ? input : in_order(input, order);
}

Tensor detach(const Tensor& input) {
  const Call call("detach");
  return Tensor(std::make_shared<autograd::Variable>(autograd::Variable{input.variable().cell}));
}

Tensor to(const Tensor& input, DType dtype) {
  const Call call("to");
  // No gradient flows, since one side at least is not real.
  return input.dtype() == dtype ? input : wrap(graph::cast(value_of(input), dtype));
}

Tensor to(const Tensor& input, const Device& device) {
  const Call call("to");
  if (input.device() == device) return input;
  return record(wrap(graph::transfer(value_of(input), device.engine())), {input}, {},
                [home = input.device()](const Context& c) { return Tensors{to(c.grad, home)}; });
}

Tensor copy_(const Tensor& input, const Tensor& src) {
  const Call call("copy_");
  check(broadcasts_to(src.shape(), input.shape()), "the shape ", src.shape(), " does not broadcast to ", input.shape());
  return overwrite(input, expand(to(to(src, input.dtype()), input.device()), input.shape()));
}

Tensor fill_(const Tensor& input, Scalar value) {
  const Call call("fill_");
  return overwrite(input, full_like(input, value));
}

Tensor zero_(const Tensor& input) {
  const Call call("zero_");
  return fill_(input, 0);
}

Tensor add_(const Tensor& input, const Operand& other, Scalar alpha) {
  const Call call("add_");
  return write(input, add(input, other, alpha));
}

Tensor sub_(const Tensor& input, const Operand& other, Scalar alpha) {
  const Call call("sub_");
  return write(input, sub(input, other, alpha));
}

Tensor mul_(const Tensor& input, const Operand& other) {
  const Call call("mul_");
  return write(input, mul(input, other));
}

Tensor div_(const Tensor& input, const Operand& other, std::optional<std::string_view> rounding_mode) {
  const Call call("div_");
  return write(input, div(input, other, rounding_mode));
}

Tensor uniform_(const Tensor& input, double from, double to) {
  const Call call("uniform_");
  check(from <= to, "from must not be above to: ", from, " and ", to);
  return overwrite(input, rand(input.shape(), {input.dtype(), input.device()}) * (to - from) + from);
}

Tensor normal_(const Tensor& input, double mean, double std) {
  const Call call("normal_");
  check(std >= 0, "std cannot be negative: ", std);
  return overwrite(input, randn(input.shape(), {input.dtype(), input.device()}) * std + mean);
}

}  // namespace everygrad
