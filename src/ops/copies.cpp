// Copies, conversions and in-place ops. An in-place op computes a new value, and puts it in the tensor's cell.
#include "autograd/state.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

Tensors pass_through(const Context& c) { return {c.grad}; }

}  // namespace

Tensor ops::write(const Tensor& target, const Tensor& result) {
  check(!(is_grad_enabled() && target.is_leaf() && target.requires_grad()),
        "a leaf that requires a gradient can be changed in place only with recording off (no_grad)");
  check(result.shape() == target.shape(), "a result of shape ", result.shape(), " does not fit in ", target.shape());
  check(kind_of(result.dtype()) <= kind_of(target.dtype()), "a result of dtype ", result.dtype(), " does not fit in ",
        target.dtype());
  const Tensor converted = to(result, target.dtype());
  if (autograd::is_view(target)) {
    write(Tensor(target.variable().view.base), autograd::base_with(target, converted));
    return target;
  }
  // A parameter that is updated by hand is training state too.
  if (target.is_leaf() && target.requires_grad()) {
    autograd::update_state(target, converted);
  } else {
    autograd::assign(target, value_of(converted));
  }
  if (is_grad_enabled()) autograd::move_in_graph(target, converted.variable().edge);
  return target;
}

Tensor ops::overwrite(const Tensor& target, const Tensor& source) {
  return write(target, record(wrap(value_of(source)), {target, source}, {}, [](const Context& c) {
                 return Tensors{c.needs(0) ? zeros_like(c.grad) : Tensor(), c.grad};
               }));
}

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
  return autograd::without_history(input);
}

Tensor to(const Tensor& input, DType dtype) {
  const Call call("to");
  const DType from = input.dtype();
  if (from == dtype) return input;
  Tensor result = wrap(graph::cast(value_of(input), dtype));
  if (!is_floating(dtype)) return result;
  return record(result, {input}, {}, [from](const Context& c) { return Tensors{to(c.grad, from)}; });
}

Tensor to(const Tensor& input, const Device& device) {
  const Call call("to");
  if (input.device() == device) return input;
  return record(wrap(graph::transfer(value_of(input), device.engine())), {input}, {},
                [home = input.device()](const Context& c) { return Tensors{to(c.grad, home)}; });
}

Tensor type_as(const Tensor& input, const Tensor& other) {
  const Call call("type_as");
  return to(to(input, other.dtype()), other.device());
}

Tensor copy_(const Tensor& input, const Tensor& src) {
  const Call call("copy_");
  check(broadcasts_to(src.shape(), input.shape()), "the shape ", src.shape(), " does not broadcast to ", input.shape());
  return overwrite(input, expand(type_as(src, input), input.shape()));
}

Tensor fill_(const Tensor& input, const Operand& value) {
  const Call call("fill_");
  if (value.scalar()) return overwrite(input, full_like(input, *value.scalar()));
  check(value.tensor().dim() == 0, "the value must have no dimensions, but its shape is ", value.tensor().shape());
  return copy_(input, value.tensor());
}

Tensor zero_(const Tensor& input) {
  const Call call("zero_");
  return fill_(input, 0);
}

}  // namespace everygrad
