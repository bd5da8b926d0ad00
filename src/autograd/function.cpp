#include "autograd/function.h"

#include <algorithm>

#include "autograd/checkpoint.h"
#include "base/check.h"
#include "everygrad/autograd.h"

namespace everygrad {
namespace {

using autograd::Function;

bool grad_enabled = true;

/// Frees a chain of any length without recursion. Functions that are released during a deletion are queued.
void free_function(Function* function) {
  static std::vector<Function*>* waiting = nullptr;
  if (waiting != nullptr) return waiting->push_back(function);
  std::vector<Function*> queue;
  waiting = &queue;
  delete function;
  while (!queue.empty()) {
    const Function* next = queue.back();
    queue.pop_back();
    delete next;
  }
  waiting = nullptr;
}

}  // namespace

bool is_grad_enabled() { return grad_enabled; }
void set_grad_enabled(bool enabled) { grad_enabled = enabled; }

namespace autograd {

bool Context::needs(size_t input) const { return function.inputs[input].edge.requires_grad; }
const Shape& Context::shape(size_t input) const { return function.inputs[input].shape; }

bool is_recorded(std::span<const Tensor> inputs) {
  return grad_enabled && std::ranges::any_of(inputs, [](const Tensor& t) { return t.defined() && t.requires_grad(); });
}

void move_in_graph(const Tensor& tensor, const Edge& edge) {
  const Edge old = std::exchange(tensor.variable().edge, edge);
  const auto is_own = [&](const auto& entry) { return entry.second.lock().get() == &tensor.variable(); };
  if (old.function != nullptr && std::erase_if(old.function->retained, is_own) > 0 && edge.requires_grad) {
    tensor.retain_grad();
  }
}

Tensor snapshot(const Tensor& tensor) {
  if (!tensor.defined()) return tensor;
  Tensor copy = wrap(value_of(tensor));
  copy.variable().edge = tensor.variable().edge;
  return copy;
}

void attach(std::span<const Tensor> outputs, std::span<const Tensor> inputs, std::span<const Tensor> saved,
            Gradient gradient) {
  static uint64_t serial = 0;
  const std::shared_ptr<Function> function(
      new Function{Call::current(), ++serial, outputs.size(), {}, {}, std::move(gradient)}, free_function);
  function->inputs.reserve(inputs.size());
  for (const Tensor& input : inputs) {
    function->inputs.push_back(input.defined() ? Function::Input{input.variable().edge, input.shape(), input.dtype()}
                                               : Function::Input{});
  }
  function->saved.reserve(saved.size());
  for (const Tensor& tensor : saved) {
    Function::Saved& kept = function->saved.emplace_back();
    if (!tensor.defined()) continue;
    kept.tensor = snapshot(tensor);
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (&outputs[i].variable() == &tensor.variable()) kept.output = i;
    }
    drop_if_checkpointed(kept);
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    outputs[i].variable().edge = {.function = function, .output = i, .requires_grad = true};
    // The output now has its own history, so it is no longer a view.
    outputs[i].variable().view = {};
  }
}

}  // namespace autograd
}  // namespace everygrad
