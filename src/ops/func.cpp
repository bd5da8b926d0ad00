#include "everygrad/func.h"

#include <set>

#include "ops/common.h"

namespace everygrad::func {
namespace {

using namespace ops;

/// Whether `output` was computed from a leaf that requires a gradient, and is not among `inputs`.
bool has_other_leaves(const Tensor& output, const Tensors& inputs) {
  std::set<const void*> seen;
  for (const Tensor& input : inputs) seen.insert(&input.variable());
  std::vector<const autograd::Edge*> waiting{&output.variable().edge};
  while (!waiting.empty()) {
    const autograd::Edge& edge = *waiting.back();
    waiting.pop_back();
    if (edge.function == nullptr && edge.requires_grad && !seen.contains(edge.leaf.lock().get())) return true;
    if (edge.function == nullptr || !seen.insert(edge.function.get()).second) continue;
    for (const autograd::Function::Input& input : edge.function->inputs) waiting.push_back(&input.edge);
  }
  return false;
}

Tensor only_output(const char* caller, const TensorList& outputs) {
  check(outputs.size() == 1 && outputs[0].defined(), caller, ": the function must return one tensor");
  return outputs[0];
}

Tensors gradients_of(const Tensor& output, const Tensors& inputs, const autograd::GradOptions& options) {
  if (output.requires_grad()) return autograd::grad(output, inputs, options);
  Tensors zeros;
  for (const Tensor& input : inputs) zeros.push_back(zeros_like(input));
  return zeros;
}

/// Stacks the first tensors of `rows`, then the second ones, and so on.
Tensors stack_columns(const std::vector<Tensors>& rows) {
  Tensors stacked;
  for (size_t i = 0; i < rows[0].size(); ++i) {
    Tensors column;
    for (const Tensors& row : rows) {
      check(row.size() == rows[0].size(), "vmap: the function must always return as many tensors");
      column.push_back(row[i]);
    }
    stacked.push_back(stack(column));
  }
  return stacked;
}

Tensors derivatives(const char* caller, const Function& function, Tensors inputs, const IntList& argnums,
                    bool needs_scalar) {
  const bool is_recording = is_grad_enabled();
  const GradModeGuard recording(true);
  Tensors variables;
  for (const int64_t i : argnums) {
    check(i >= 0 && i < std::ssize(inputs) && inputs[i].defined() && is_floating(inputs[i].dtype()), caller,
          ": argument ", i, " is no floating-point tensor");
    // A copy, so that the function's other uses of the same tensor do not count.
    inputs[i] = inputs[i].requires_grad() ? clone(inputs[i]) : clone(detach(inputs[i])).requires_grad_();
    variables.push_back(inputs[i]);
  }
  const Tensor output = only_output(caller, function(inputs));
  check(needs_scalar ? output.dim() == 0 : output.numel() > 0, caller, ": the function's output has the shape ",
        output.shape());
  autograd::GradOptions options{.retain_graph = true,
                                .create_graph = is_recording && has_other_leaves(output, variables),
                                .materialize_grads = true};
  if (output.dim() == 0) return gradients_of(output, variables, options);
  const Tensor places = reshape(arange(output.numel(), {.device = output.device()}), output.shape());
  std::vector<Tensors> rows;
  for (int64_t i = 0; i < output.numel(); ++i) {
    options.grad_outputs = to(eq(places, i), output.dtype());
    rows.push_back(gradients_of(output, variables, options));
  }
  Tensors jacobians = stack_columns(rows);
  for (Tensor& own : jacobians) own = fresh(unflatten(own, 0, output.shape()));
  return jacobians;
}

}  // namespace

Tensors grad(const Function& function, const TensorList& inputs, const IntList& argnums) {
  return derivatives("grad", function, inputs, argnums, true);
}

Tensors jacobian(const Function& function, const TensorList& inputs, const IntList& argnums) {
  return derivatives("jacobian", function, inputs, argnums, false);
}

Tensors vmap(const Function& function, const TensorList& inputs, const std::vector<std::optional<int64_t>>& in_dims) {
  check(in_dims.empty() || in_dims.size() == inputs.size(), "vmap: there are ", in_dims.size(), " in_dims for ",
        inputs.size(), " inputs");
  std::vector<Tensors> calls;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const std::optional<int64_t> dim = in_dims.empty() ? 0 : in_dims[i];
    if (!dim || !inputs[i].defined()) continue;
    const Tensors slices = unbind(inputs[i], *dim);
    check(!slices.empty() && (calls.empty() || calls.size() == slices.size()),
          "vmap: the inputs must have one positive size along their in_dims");
    calls.resize(slices.size(), inputs);
    for (size_t call = 0; call < calls.size(); ++call) calls[call][i] = slices[call];
  }
  check(!calls.empty(), "vmap: no input is sliced");
  for (Tensors& call : calls) call = function(call);
  return stack_columns(calls);
}

Tensors per_sample_grads(const Function& loss, const TensorList& batch, const TensorList& parameters) {
  const GradModeGuard recording(true);
  return vmap(
      [&](Tensors sample) {
        for (Tensor& part : sample) part = unsqueeze(part, 0);
        return gradients_of(only_output("per_sample_grads", loss(sample)), parameters, {.materialize_grads = true});
      },
      batch);
}

}  // namespace everygrad::func
