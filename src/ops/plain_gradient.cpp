#include "ops/plain_gradient.h"

namespace everygrad::ops {

Tensors gradients_of_plain_form(const Context& context, const std::function<Tensor(const Tensors&)>& plain) {
  const size_t count = context.function.inputs.size();
  Tensors inputs(count), wanted;
  for (size_t i = 0; i < count; ++i) {
    inputs[i] = context.saved[i];
    if (!context.needs(i)) continue;
    // One tensor may be passed twice, or be computed from another input. A view of it gets only its own share.
    inputs[i] = fresh(view_as(inputs[i], inputs[i]));
    wanted.push_back(inputs[i]);
  }
  const Tensors found = autograd::grad(plain(inputs), wanted, {.grad_outputs = context.grad, .create_graph = true});
  Tensors grads(count);
  for (size_t i = 0, next = 0; i < count; ++i) {
    if (context.needs(i)) grads[i] = found[next++];
  }
  return grads;
}

}  // namespace everygrad::ops
