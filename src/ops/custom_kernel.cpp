#include "everygrad/custom_kernel.h"

#include <algorithm>
#include <bit>

#include "graph/custom.h"
#include "graph/engine.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

constexpr int64_t kMaxWorkgroups = 65535;
constexpr size_t kMaxNumbers = 1024;

void check_launch(const CustomKernel& kernel, const Tensors& inputs, const KernelLaunch& launch) {
  const std::string& name = kernel.name;
  check(!name.empty(), "a kernel needs a name");
  check(!kernel.wgsl.empty(), name, " has no WGSL");
  check(kernel.fallback != nullptr, name, " needs a fallback, for devices other than WebGPU");
  for (const Tensor& input : inputs) {
    check(input.defined(), name, " expected a tensor, but got none");
    check_same_device({inputs[0], input});
  }
  check(!launch.outputs.empty(), name, " needs at least one output");
  for (const KernelOutput& output : launch.outputs) graph::check_shape(output.shape);
  check(!launch.workgroups.empty() && launch.workgroups.size() <= 3, name,
        " needs one to three counts of workgroups, not ", launch.workgroups);
  check(launch.ints.size() + launch.floats.size() <= kMaxNumbers, name, " can take at most ", kMaxNumbers, " numbers");
  for (const int64_t number : launch.ints) {
    check(number >= INT32_MIN && number <= INT32_MAX, name, " cannot take ", number, ", which does not fit int32");
  }
}

Tensors run_shader(const CustomKernel& kernel, const Tensors& inputs, const KernelLaunch& launch,
                   graph::Engine& engine) {
  const size_t buffers = inputs.size() + launch.outputs.size();
  check(buffers <= engine.traits().max_buffers, kernel.name, " has ", buffers,
        " inputs and outputs, over this device's limit of ", engine.traits().max_buffers);
  std::vector<uint32_t> words = {1, 1, 1};
  for (size_t axis = 0; axis < launch.workgroups.size(); ++axis) {
    check(launch.workgroups[axis] >= 1 && launch.workgroups[axis] <= kMaxWorkgroups, kernel.name, " needs from 1 to ",
          kMaxWorkgroups, " workgroups along each axis, not ", launch.workgroups);
    words[axis] = static_cast<uint32_t>(launch.workgroups[axis]);
  }
  for (const int64_t number : launch.ints) words.push_back(static_cast<uint32_t>(number));
  for (const double number : launch.floats) words.push_back(std::bit_cast<uint32_t>(static_cast<float>(number)));

  std::vector<graph::Value> values;
  values.reserve(inputs.size());
  for (const Tensor& input : inputs) values.push_back(value_of(input));
  std::vector<graph::NodeRef> nodes;
  nodes.reserve(launch.outputs.size());
  for (const auto& [shape, dtype] : launch.outputs) nodes.push_back(engine.make(dtype, shape.product()));
  graph::record_custom({{kernel.name, kernel.wgsl}, std::move(words)}, values, nodes);

  Tensors outputs;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Shape& shape = launch.outputs[i].shape;
    outputs.push_back(wrap({nodes[i], shape, graph::row_major_strides(shape)}));
  }
  return outputs;
}

Tensors run_fallback(const CustomKernel& kernel, const Tensors& inputs, const KernelLaunch& launch,
                     const Device& device) {
  Tensors outputs = kernel.fallback({inputs, launch.ints, launch.floats});
  check(outputs.size() == launch.outputs.size(), "the fallback of ", kernel.name, " must give ", launch.outputs.size(),
        " outputs, not ", outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    const auto& [shape, dtype] = launch.outputs[i];
    check(outputs[i].shape() == shape && outputs[i].dtype() == dtype, "output ", i, " of the fallback of ", kernel.name,
          " must be ", dtype, " ", shape, ", not ", outputs[i].dtype(), " ", outputs[i].shape());
    check(outputs[i].device() == device, "output ", i, " of the fallback of ", kernel.name, " is on another device");
    outputs[i] = wrap(value_of(outputs[i]));  // A new tensor, since the fallback may return an input.
  }
  return outputs;
}

}  // namespace

Tensors run_kernel(const CustomKernel& kernel, const Tensors& inputs, const KernelLaunch& launch) {
  const Call call("run_kernel");
  check_launch(kernel, inputs, launch);
  const Device device = inputs.empty() ? default_device() : inputs[0].device();
  const bool can_bind =
      std::ranges::all_of(inputs, &Tensor::numel) &&
      std::ranges::all_of(launch.outputs, [](const KernelOutput& output) { return output.shape.product() > 0; });
  autograd::CustomFunction function{.name = kernel.name};
  function.forward = [&](autograd::FunctionContext& context, const Tensors& /*inputs*/) {
    Tensors outputs = device.kind() == DeviceKind::webgpu && can_bind
                          ? run_shader(kernel, inputs, launch, device.engine())
                          : run_fallback(kernel, inputs, launch, device);
    context.saved_tensors = inputs;
    context.saved_tensors.insert(context.saved_tensors.end(), outputs.begin(), outputs.end());
    return outputs;
  };
  if (kernel.backward) {
    function.backward = [backward = kernel.backward, ints = launch.ints, floats = launch.floats](
                            const autograd::FunctionContext& context, const Tensors& grads) {
      const Tensors& saved = context.saved_tensors;
      const auto first_output = saved.end() - std::ssize(grads);
      return backward({{saved.begin(), first_output}, ints, floats, {first_output, saved.end()}, grads});
    };
  }
  return function.apply(inputs);
}

}  // namespace everygrad
