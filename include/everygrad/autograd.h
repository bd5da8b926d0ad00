// PyTorch's `torch.autograd`, beyond `Tensor::backward`.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad {

/// Whether ops record what `backward` needs.
bool is_grad_enabled();
void set_grad_enabled(bool enabled);

/// Turns recording on or off while it lives.
class GradModeGuard {
 public:
  explicit GradModeGuard(bool enabled) : previous_(is_grad_enabled()) { set_grad_enabled(enabled); }
  ~GradModeGuard() { set_grad_enabled(previous_); }
  GradModeGuard(const GradModeGuard&) = delete;
  GradModeGuard& operator=(const GradModeGuard&) = delete;

 private:
  bool previous_;
};

/// Turns recording off while it lives.
class NoGradGuard : GradModeGuard {
 public:
  NoGradGuard() : GradModeGuard(false) {}
};

/// Tensors: written `{a, b}`, or `a` for a list of one.
class TensorList : public std::vector<Tensor> {
 public:
  TensorList() = default;
  TensorList(const Tensor& tensor) : std::vector<Tensor>{tensor} {}
  TensorList(std::initializer_list<Tensor> tensors) : std::vector<Tensor>(tensors) {}
  TensorList(std::vector<Tensor> tensors) : std::vector<Tensor>(std::move(tensors)) {}
};

using CheckpointFunction = std::function<TensorList(const std::vector<Tensor>&)>;

/// Gives `function(inputs)`, but keeps nothing that it made for `backward`, which calls it again with the same random
/// numbers, values and modes. Whatever else it uses, such as a module, must be there until then.
std::vector<Tensor> checkpoint(const CheckpointFunction& function, const TensorList& inputs);

namespace autograd {

struct GradOptions {
  /// What each output is multiplied by. A scalar needs none.
  TensorList grad_outputs = {};
  /// Whether the graph can be gone through again. None is `create_graph`.
  std::optional<bool> retain_graph = {};
  /// Whether the gradients can be differentiated in turn.
  bool create_graph = false;
  /// Whether an input that no output depends on gives no tensor, and not an error.
  bool allow_unused = false;
  /// Whether such an input gives zeros.
  bool materialize_grads = false;
};

/// The gradient of the sum of `outputs` for each of `inputs`. No tensor's `grad` changes.
std::vector<Tensor> grad(const TensorList& outputs, const TensorList& inputs, const GradOptions& options = {});

/// What a custom function's forward leaves for its backward.
struct FunctionContext {
  /// The forward fills this. The backward finds the values that they had when the forward ended.
  std::vector<Tensor> saved_tensors;
  /// For each input, whether a gradient is wanted.
  std::vector<bool> needs_input_grad;
  /// The outputs that get no gradient, which those that are not float32 never do.
  std::vector<Tensor> non_differentiable;
};

/// A function with a backward of its own.
struct CustomFunction {
  /// What errors call it.
  std::string name;
  /// Gives the outputs from the inputs. Nothing is recorded meanwhile.
  std::function<TensorList(FunctionContext&, const std::vector<Tensor>&)> forward;
  /// From the gradient of each output, which is zeros if nothing used it, gives that of each input, or `{}` for none.
  std::function<TensorList(const FunctionContext&, const std::vector<Tensor>&)> backward;

  std::vector<Tensor> apply(const TensorList& inputs) const;
};

}  // namespace autograd
}  // namespace everygrad
