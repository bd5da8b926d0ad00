// Functions with a user-defined backward. Custom kernels are built on them.
#include <algorithm>

#include "autograd/autocast.h"
#include "ops/common.h"

namespace everygrad::autograd {
namespace {

struct Layout {
  Shape shape;
  DType dtype;
  Device device;
};

void check_gradients(const std::string& name, const Tensors& grads, const std::vector<Device>& devices,
                     const Context& c) {
  check(grads.size() == devices.size(), "the backward of ", name, " must give ", devices.size(), " gradients, not ",
        grads.size());
  for (size_t i = 0; i < grads.size(); ++i) {
    if (!c.needs(i) || !grads[i].defined()) continue;
    check(is_floating(grads[i].dtype()) && ops::broadcasts_to(c.shape(i), grads[i].shape()), "gradient ", i, " of ",
          name, " must be floating-point ", c.shape(i), ", not ", grads[i].dtype(), " ", grads[i].shape());
    check(grads[i].device() == devices[i], "gradient ", i, " of ", name, " is on another device than its input");
  }
}

}  // namespace

Tensors CustomFunction::apply(const TensorList& inputs) const {
  check(forward != nullptr, "apply: ", name, " has no forward");
  FunctionContext context;
  for (const Tensor& input : inputs) context.needs_input_grad.push_back(is_recorded({&input, 1}));
  Tensors results;
  {
    const NoGradGuard no_grad;
    results = forward(context, inputs);
  }

  // A result may be one of the inputs, whose history must not change, so each output is a new tensor.
  const Call call("apply");
  const auto is_among = [](const Tensor& tensor, const Tensors& list) {
    return std::ranges::any_of(list,
                               [&](const Tensor& t) { return t.defined() && &t.variable() == &tensor.variable(); });
  };
  check(!results.empty(), "the forward of ", name, " gave no tensor");
  Tensors outputs, saved = std::exchange(context.saved_tensors, {});
  std::vector<Layout> layouts;
  std::vector<size_t> constant;
  for (const Tensor& result : results) {
    outputs.push_back(wrap(value_of(result)));
    layouts.push_back({result.shape(), result.dtype(), result.device()});
    if (!is_floating(result.dtype()) || is_among(result, context.non_differentiable)) {
      constant.push_back(outputs.size() - 1);
    } else if (!is_among(result, inputs)) {
      std::ranges::replace_if(saved, [&](const Tensor& t) { return is_among(result, {t}); }, outputs.back());
    }
  }
  if (!is_recorded(inputs)) return outputs;

  std::vector<Device> devices;
  for (const Tensor& input : inputs) devices.push_back(input.defined() ? input.device() : layouts[0].device);
  attach(outputs, inputs, saved,
         [name = name, backward = backward, needs = context.needs_input_grad, layouts, devices](const Context& c) {
           check(backward != nullptr, name, " has no backward");
           Tensors grads;
           for (const auto& [shape, dtype, device] : layouts) {
             const Tensor& grad = c.grads[grads.size()];
             grads.push_back(grad.defined() ? snapshot(grad) : zeros(shape, {dtype, device}));
           }
           // The user's backward may turn autocast on for its own ops.
           const AutocastRegion region(std::nullopt);
           grads = backward({c.saved, needs}, grads);
           check_gradients(name, grads, devices, c);
           return grads;
         });
  for (const size_t i : constant) outputs[i].variable().edge = {};
  return outputs;
}

}  // namespace everygrad::autograd
