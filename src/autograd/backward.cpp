// Reverse-mode differentiation. Functions are visited latest first, so each has all of its gradient when its turn
// comes. Nothing is computed here: the gradients are recorded like any other op, and fused with the rest of the step.
#include <map>

#include "autograd/function.h"
#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "graph/engine.h"

namespace everygrad {
namespace {

using namespace autograd;

/// Sums a gradient over the dimensions along which its input was broadcast.
Tensor sum_to(const Tensor& grad, const Shape& shape) {
  if (grad.shape() == shape) return grad;
  const int64_t added = grad.dim() - static_cast<int64_t>(shape.size());
  IntList dims;
  for (int64_t d = 0; d < grad.dim(); ++d) {
    if (d < added || shape[d - added] != grad.shape()[d]) dims.push_back(d);
  }
  return reshape(sum(grad, dims, true), shape);
}

void accumulate(Tensor& total, const Tensor& grad) { total = total.defined() ? add(total, grad) : grad; }

class Pass {
 public:
  explicit Pass(bool retain_graph) : retain_graph_(retain_graph) {}

  void send(const Edge& edge, const Tensor& grad) {
    if (edge.function != nullptr) {
      Waiting& waiting = functions_[edge.function->serial];
      waiting.function = edge.function;
      waiting.grads.resize(edge.function->outputs);
      accumulate(waiting.grads[edge.output], grad);
    } else if (std::shared_ptr<Variable> leaf = edge.leaf.lock(); leaf && leaf->edge.requires_grad) {
      const auto [entry, is_new] = leaf_numbers_.emplace(leaf.get(), leaves_.size());
      if (is_new) leaves_.emplace_back(Tensor(std::move(leaf)), Tensor());
      accumulate(leaves_[entry->second].second, grad);
    }
  }

  /// Leaves change only at the end, so that an error on the way leaves them all as they were.
  void run() {
    while (!functions_.empty()) differentiate(functions_.extract(std::prev(functions_.end())).mapped());
    const Call call("backward");
    for (const auto& [leaf, grad] : leaves_) {
      Tensor& total = leaf.variable().grad;
      const Tensor updated = total.defined() ? add(total, grad) : grad;
      // In the leaf's own memory order, so that an optimizer reads them side by side.
      const graph::Value value = graph::dense(value_of(updated), graph::memory_order(value_of(leaf)));
      if (!total.defined() || is_grad_enabled()) total = wrap(value);
      total.variable().cell->value = value;
      total.variable().edge = updated.variable().edge;
      value.engine().run_together();
    }
  }

 private:
  struct Waiting {
    std::shared_ptr<Function> function;
    Tensors grads;
  };

  void differentiate(const Waiting& waiting) {
    Function& function = *waiting.function;
    check(function.gradient != nullptr, "backward: the graph behind ", function.name,
          " has been freed; pass retain_graph to the first backward to go through it again");
    const Call call(function.name);
    Tensors saved;
    for (const auto& [tensor, output] : function.saved) {
      saved.push_back(output && is_grad_enabled() ? wrap(value_of(tensor)) : tensor);
      if (output && is_grad_enabled()) saved.back().variable().edge = {waiting.function, *output, {}, true};
    }
    const Tensors grads = function.gradient({waiting.grads[0], waiting.grads, saved, function});
    for (size_t i = 0; i < grads.size(); ++i) {
      const Function::Input& input = function.inputs[i];
      if (input.edge.requires_grad && grads[i].defined()) send(input.edge, sum_to(grads[i], input.shape));
    }
    if (retain_graph_) return;
    function.gradient = nullptr;
    function.saved.clear();
  }

  bool retain_graph_;
  std::map<uint64_t, Waiting> functions_;
  /// In the order in which they were reached, which unlike their addresses is the same on every step.
  std::vector<std::pair<Tensor, Tensor>> leaves_;
  std::map<Variable*, size_t> leaf_numbers_;
};

Tensor first_gradient(const Tensor& output, const Tensor& gradient) {
  const Call call("backward");
  check(output.requires_grad(),
        "the tensor does not require a gradient: no leaf behind it does, or it was made with recording off");
  if (!gradient.defined()) {
    check(output.numel() == 1, "a tensor of shape ", output.shape(),
          " is not a scalar, so it needs a gradient to start from");
    return ones_like(output);
  }
  check(gradient.shape() == output.shape(), "the gradient's shape must be ", output.shape(), ", not ",
        gradient.shape());
  check(gradient.device() == output.device(), "the gradient is on another device");
  return to(is_grad_enabled() ? gradient : detach(gradient), DType::float32);
}

}  // namespace

void Tensor::backward(const Tensor& gradient, std::optional<bool> retain_graph, bool create_graph) const {
  const NoGradGuard restores_mode;
  set_grad_enabled(create_graph);
  Pass pass(retain_graph.value_or(create_graph));
  pass.send(variable().edge, first_gradient(*this, gradient));
  pass.run();
}

}  // namespace everygrad
