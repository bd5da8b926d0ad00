// Derivatives of functions, after PyTorch's `torch.func`. They nest, and change no tensor's `grad`. A result is itself
// differentiable if the function depends on anything else that requires a gradient, such as a model's parameters.
#pragma once

#include "everygrad/autograd.h"

namespace everygrad::func {

using Function = std::function<TensorList(const std::vector<Tensor>&)>;

/// Returns the gradient of a `function` with one scalar output, with respect to each of the inputs `argnums`.
std::vector<Tensor> grad(const Function& function, const TensorList& inputs, const IntList& argnums = 0);
/// Returns the Jacobian of a `function` with one output, with respect to each of the inputs `argnums`. Its shape is the
/// output's followed by the input's. It takes a backward pass for each element of the output.
std::vector<Tensor> jacobian(const Function& function, const TensorList& inputs, const IntList& argnums = 0);
/// Calls `function` on each slice of the inputs along `in_dims`, and stacks each output. An input whose entry is none
/// is passed whole. By default all are sliced along dimension 0.
std::vector<Tensor> vmap(const Function& function, const TensorList& inputs,
                         const std::vector<std::optional<int64_t>>& in_dims = {});
/// Returns, for each of `parameters`, the gradients [N, ...] of the N samples in `batch`. `loss` gets each sample as a
/// batch of one.
std::vector<Tensor> per_sample_grads(const Function& loss, const TensorList& batch, const TensorList& parameters);

}  // namespace everygrad::func
