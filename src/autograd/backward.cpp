// Reverse-mode differentiation. Functions are visited latest first, so each has received all of its gradient before it
// is visited. Nothing is computed here: the gradients are recorded like any other op, and fused with the rest of the
// step.
#include <algorithm>
#include <map>
#include <set>

#include "autograd/function.h"
#include "autograd/views.h"
#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/autocast.h"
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

/// Gives a gradient the shape and the dtype of its input. The sum is taken in the wider of the two dtypes.
Tensor fit_to(const Tensor& grad, const Function::Input& input) {
  if (grad.dtype() == input.dtype) return sum_to(grad, input.shape);
  return to(sum_to(to(grad, promote(grad.dtype(), input.dtype)), input.shape), input.dtype);
}

void accumulate(Tensor& total, const Tensor& grad) { total = total.defined() ? add(total, grad) : grad; }

/// Identifies the end of an edge: a function and the number of its output, or a leaf.
using Place = std::pair<const void*, size_t>;

Place place_of(const Edge& edge) {
  return edge.function != nullptr ? Place{edge.function.get(), edge.output} : Place{edge.leaf.lock().get(), 0};
}

class BackwardPass {
 public:
  explicit BackwardPass(bool retain_graph) : retain_graph_(retain_graph) {}

  void send(const Edge& edge, const Tensor& grad) {
    if (edge.function != nullptr) {
      Waiting& waiting = functions_[edge.function->serial];
      waiting.function = edge.function;
      waiting.grads.resize(edge.function->outputs);
      accumulate(waiting.grads[edge.output], grad);
    } else if (std::shared_ptr<Variable> leaf = edge.leaf.lock(); leaf && leaf->edge.requires_grad) {
      keep(std::move(leaf), grad);
    }
  }

  /// Differentiates the whole graph. The leaves are updated only at the end, so an error on the way leaves them
  /// unchanged.
  void accumulate_into_leaves() {
    while (!functions_.empty()) differentiate(after_hooks(take_latest()));
    for (auto& [leaf, grad] : leaves_) grad = after_hooks(leaf, grad);
    const Call call("backward");
    for (const auto& [leaf, grad] : leaves_) {
      Tensor& total = leaf.variable().grad;
      // The leaf may have been converted since the forward pass.
      const Tensor updated = to(total.defined() ? add(total, grad) : grad, leaf.dtype());
      // Store the gradient in the leaf's memory order, so that an optimizer reads both with the same strides.
      const graph::Value value = graph::dense(value_of(updated), graph::memory_order(value_of(leaf)));
      if (!total.defined() || is_grad_enabled()) total = wrap(value);
      if (is_view(total)) {
        assign(total, value);
      } else {
        *total.variable().cell = {value};
        total.variable().edge = updated.variable().edge;
      }
      value.engine().run_together();
    }
  }

  /// Asks for the gradient of `tensor`. Call it before any `send`.
  void want(const Tensor& tensor) { wanted_[place_of(tensor.variable().edge)]; }
  const Tensor& gradient_of(const Tensor& tensor) const { return wanted_.at(place_of(tensor.variable().edge)); }

  /// Differentiates only the functions that lead to a wanted tensor, so the others are not freed.
  void find_wanted() {
    const std::set<const Function*> useful = useful_functions();
    while (!functions_.empty()) {
      Waiting waiting = take_latest();
      const Function* function = waiting.function.get();
      const auto wanted = wanted_.lower_bound({function, 0});
      if (useful.contains(function) || (wanted != wanted_.end() && wanted->first.first == function))
        waiting = after_hooks(std::move(waiting));
      for (auto at = wanted; at != wanted_.end() && at->first.first == function; ++at)
        at->second = waiting.grads[at->first.second];
      if (useful.contains(function)) differentiate(waiting);
    }
    for (const auto& [leaf, grad] : leaves_) {
      if (const auto wanted = wanted_.find({&leaf.variable(), 0}); wanted != wanted_.end())
        wanted->second = after_hooks(leaf, grad);
    }
  }

 private:
  struct Waiting {
    std::shared_ptr<Function> function;
    Tensors grads;
  };

  Waiting take_latest() { return std::move(functions_.extract(std::prev(functions_.end())).mapped()); }

  static Waiting after_hooks(Waiting waiting) {
    for (const auto& [id, hook] : waiting.function->hooks.all()) hook(waiting.grads);
    return waiting;
  }

  static Tensor after_hooks(const Tensor& leaf, Tensor grad) {
    for (const auto& [id, hook] : leaf.variable().hooks.all()) grad = hook(grad);
    return grad;
  }

  void keep(std::shared_ptr<Variable> leaf, const Tensor& grad) {
    const auto [entry, is_new] = leaf_numbers_.emplace(leaf.get(), leaves_.size());
    if (is_new) leaves_.emplace_back(Tensor(std::move(leaf)), Tensor());
    accumulate(leaves_[entry->second].second, grad);
  }

  std::set<const Function*> useful_functions() const {
    std::map<uint64_t, const Function*> reached;
    for (const auto& [serial, waiting] : functions_) reached[serial] = waiting.function.get();
    for (auto at = reached.end(); at != reached.begin();) {
      --at;
      for (const Function::Input& input : at->second->inputs) {
        if (const Function* earlier = input.edge.function.get()) reached[earlier->serial] = earlier;
      }
    }
    std::set<const Function*> useful;
    const auto leads_on = [&](const Function::Input& input) {
      return wanted_.contains(place_of(input.edge)) || useful.contains(input.edge.function.get());
    };
    for (const auto& [serial, function] : reached) {
      if (std::ranges::any_of(function->inputs, leads_on)) useful.insert(function);
    }
    return useful;
  }

  static Tensor restore(const Function::Saved& saved, const std::shared_ptr<Function>& function) {
    const bool needs_edge = saved.output && is_grad_enabled();
    if (!saved.recompute && !needs_edge) return saved.tensor;
    Tensor tensor = wrap(saved.recompute ? saved.recompute() : value_of(saved.tensor));
    tensor.variable().edge = needs_edge ? Edge{function, *saved.output, {}, true} : saved.tensor.variable().edge;
    return tensor;
  }

  void differentiate(const Waiting& waiting) {
    Function& function = *waiting.function;
    check(function.gradient != nullptr, "backward: the graph behind ", function.name,
          " has been freed; pass retain_graph to the first backward to go through it again");
    for (const auto& [output, variable] : function.retained) {
      if (!variable.expired() && waiting.grads[output].defined()) keep(variable.lock(), waiting.grads[output]);
    }
    Tensors saved;
    saved.reserve(function.saved.size());
    for (const Function::Saved& kept : function.saved) saved.push_back(restore(kept, waiting.function));
    const Call call(function.name, true);
    // A user's gradient may start another pass, which could free this function while it runs.
    const Gradient gradient = retain_graph_ ? function.gradient : std::exchange(function.gradient, nullptr);
    const Tensors grads = gradient({waiting.grads[0], waiting.grads, saved, function});
    for (size_t i = 0; i < grads.size(); ++i) {
      const Function::Input& input = function.inputs[i];
      if (input.edge.requires_grad && grads[i].defined()) send(input.edge, fit_to(grads[i], input));
    }
    if (!retain_graph_) function.saved.clear();
  }

  bool retain_graph_;
  std::map<uint64_t, Waiting> functions_;
  /// The leaves and their gradients, in the order in which they were reached. Unlike the order of their addresses, it
  /// is the same on every step.
  std::vector<std::pair<Tensor, Tensor>> leaves_;
  std::map<Variable*, size_t> leaf_numbers_;
  std::map<Place, Tensor> wanted_;
};

Tensor first_gradient(const Tensor& output, const Tensor& gradient) {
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
  return to(is_grad_enabled() ? gradient : detach(gradient), output.dtype());
}

}  // namespace

void Tensor::backward(const Tensor& gradient, std::optional<bool> retain_graph, bool create_graph) const {
  const GradModeGuard mode(create_graph);
  const AutocastGuard no_autocast(std::nullopt);
  BackwardPass pass(retain_graph.value_or(create_graph));
  {
    const Call call("backward");
    pass.send(variable().edge, first_gradient(*this, gradient));
  }
  value_of(*this).engine().run_together();
  pass.accumulate_into_leaves();
}

Tensors autograd::grad(const TensorList& outputs, const TensorList& inputs, const GradOptions& options) {
  const GradModeGuard mode(options.create_graph);
  const AutocastGuard no_autocast(std::nullopt);
  BackwardPass pass(options.retain_graph.value_or(options.create_graph));
  {
    const Call call("grad");
    const Tensors& starts = options.grad_outputs;
    check(!outputs.empty() && !inputs.empty(), "it needs an output and an input");
    check(starts.empty() || starts.size() == outputs.size(), "there are ", outputs.size(), " outputs, but ",
          starts.size(), " grad_outputs");
    for (size_t i = 0; i < inputs.size(); ++i) {
      check(inputs[i].requires_grad(), "input ", i, " does not require a gradient");
      pass.want(inputs[i]);
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      pass.send(outputs[i].variable().edge, first_gradient(outputs[i], starts.empty() ? Tensor() : starts[i]));
    }
  }
  pass.find_wanted();

  const Call call("grad");
  Tensors grads;
  for (const Tensor& input : inputs) {
    const Tensor& found = pass.gradient_of(input);
    check(found.defined() || options.allow_unused || options.materialize_grads, "no output depends on input ",
          grads.size(), "; pass allow_unused if that is meant");
    const bool is_zero = !found.defined() && options.materialize_grads;
    grads.push_back(is_zero ? zeros_like(input, {.requires_grad = options.create_graph}) : snapshot(found));
    value_of(input).engine().run_together();
  }
  return grads;
}

}  // namespace everygrad
