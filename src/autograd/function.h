// How an op says what its gradient is. Gradients are written as ops, so they can be differentiated in turn.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "autograd/variable.h"

namespace everygrad::autograd {

using Tensors = std::vector<Tensor>;

/// What a gradient is computed from.
struct Context {
  /// The gradient of the first output. With several outputs, those that nothing used have none.
  const Tensor& grad;
  const Tensors& grads;
  /// The tensors passed to `record`, with the values that they had then.
  const Tensors& saved;
  const Function& function;

  bool needs(size_t input) const;
  /// The input's shape.
  const Shape& shape(size_t input) const;
};

/// Gives a gradient for each input that needs one. It may have the shape to which the input was broadcast.
using Gradient = std::function<Tensors(const Context&)>;

/// One recorded op.
struct Function {
  struct Input {
    Edge edge;
    Shape shape;
  };
  struct Saved {
    Tensor tensor;
    /// Which of this function's outputs it is, if one. Its edge would be a cycle, and is made anew when needed.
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
  /// The outputs that keep their gradient as a leaf does, by their number.
  std::vector<std::pair<size_t, std::weak_ptr<Variable>>> retained = {};
};

/// Whether an op on `inputs` must be recorded. Those that are no tensor are passed over.
bool is_recorded(std::span<const Tensor> inputs);

/// Gives new tensors their history, whatever `is_recorded` says.
void attach(std::span<const Tensor> outputs, std::span<const Tensor> inputs, std::span<const Tensor> saved,
            Gradient gradient);

/// Gives `tensor` another place in the graph. If it retained its gradient, it now does so there.
void move_in_graph(const Tensor& tensor, const Edge& edge);

/// A tensor with the present value and history of `tensor`, which later writes leave alone.
Tensor snapshot(const Tensor& tensor);

/// Returns `output`, a new tensor, with its history if it needs one.
template <class F>
Tensor record(const Tensor& output, std::initializer_list<Tensor> inputs, std::initializer_list<Tensor> saved,
              F gradient) {
  if (is_recorded(inputs)) attach({&output, 1}, inputs, saved, std::move(gradient));
  return output;
}

}  // namespace everygrad::autograd
