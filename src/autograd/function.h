// Recording an op's gradient. Gradients are written as ops, so they can be differentiated in turn.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "autograd/variable.h"

namespace everygrad::autograd {

using Tensors = std::vector<Tensor>;

/// The arguments of a gradient function.
struct Context {
  /// `grad` is the gradient of the first output, and `grads` has one for each. An output that nothing used has an
  /// undefined gradient.
  const Tensor& grad;
  const Tensors& grads;
  /// The tensors passed to `record`, with the values that they had then.
  const Tensors& saved;
  const Function& function;

  bool needs(size_t input) const;
  /// The input's shape.
  const Shape& shape(size_t input) const;
};

/// Returns a gradient for each input that needs one. A gradient may have the shape that its input was broadcast to,
/// and any floating-point dtype. `backward` sums it, and then rounds it to the input's dtype.
using Gradient = std::function<Tensors(const Context&)>;

/// One recorded op.
struct Function {
  struct Input {
    Edge edge;
    Shape shape;
    DType dtype = DType::float32;
  };
  struct Saved {
    Tensor tensor;
    /// Set if the tensor is an output of this function. Storing its edge would form a cycle, so the edge is rebuilt
    /// when it is needed.
    std::optional<size_t> output;
    /// Inside a checkpoint `tensor` has no value, and this computes it again.
    std::function<graph::Value()> recompute;
  };

  const char* name;
  /// Later functions have larger numbers.
  uint64_t serial;
  size_t outputs;
  std::vector<Input> inputs;
  std::vector<Saved> saved;
  /// Null once `backward` has freed it.
  Gradient gradient;
  /// The outputs on which `retain_grad` was called, each with its number.
  std::vector<std::pair<size_t, std::weak_ptr<Variable>>> retained = {};
  /// The hooks of its outputs. Each may change their gradients.
  Hooks<void(Tensors&)> hooks = {};
};

/// Whether an op on `inputs` must be recorded. Undefined tensors are ignored.
bool is_recorded(std::span<const Tensor> inputs);

/// Records a function as the origin of `outputs`, which are new tensors. It does not check `is_recorded`.
void attach(std::span<const Tensor> outputs, std::span<const Tensor> inputs, std::span<const Tensor> saved,
            Gradient gradient);

/// Gives `tensor` another edge. If it retained its gradient, it now retains the one that arrives there.
void move_in_graph(const Tensor& tensor, const Edge& edge);

/// Returns a tensor with the current value and history of `tensor`. Later writes to `tensor` do not affect it.
Tensor snapshot(const Tensor& tensor);

/// Returns `output`, a new tensor. If an input requires a gradient, this first records `gradient` for it.
template <class F>
Tensor record(const Tensor& output, std::initializer_list<Tensor> inputs, std::initializer_list<Tensor> saved,
              F gradient) {
  if (is_recorded(inputs)) attach({&output, 1}, inputs, saved, std::move(gradient));
  return output;
}

}  // namespace everygrad::autograd
