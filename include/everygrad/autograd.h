// PyTorch's `torch.autograd`. `Tensor::backward` is in tensor.h.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad {

/// Returns true if ops are being recorded for `backward`.
bool is_grad_enabled();
/// Enables or disables gradient recording.
void set_grad_enabled(bool enabled);

/// Enables or disables gradient recording until the guard goes out of scope.
class GradModeGuard {
 public:
  explicit GradModeGuard(bool enabled) : previous_(is_grad_enabled()) { set_grad_enabled(enabled); }
  ~GradModeGuard() { set_grad_enabled(previous_); }
  GradModeGuard(const GradModeGuard&) = delete;
  GradModeGuard& operator=(const GradModeGuard&) = delete;

 private:
  bool previous_;
};

/// Disables gradient recording until the guard goes out of scope, like `torch.no_grad`.
class NoGradGuard : GradModeGuard {
 public:
  NoGradGuard() : GradModeGuard(false) {}
};

/// A list of tensors. Write `{a, b}`, or just `a` for a list of one.
class TensorList : public std::vector<Tensor> {
 public:
  TensorList() = default;
  TensorList(const Tensor& tensor) : std::vector<Tensor>{tensor} {}
  TensorList(std::initializer_list<Tensor> tensors) : std::vector<Tensor>(tensors) {}
  TensorList(std::vector<Tensor> tensors) : std::vector<Tensor>(std::move(tensors)) {}
};

using CheckpointFunction = std::function<TensorList(const std::vector<Tensor>&)>;

/// Returns `function(inputs)` without saving its intermediate results (activation checkpointing). `backward` calls
/// `function` again with the same random numbers, tensor values and training modes. Anything else that `function` uses,
/// such as a module, must stay alive until then.
std::vector<Tensor> checkpoint(const CheckpointFunction& function, const TensorList& inputs);

namespace autograd {

struct GradOptions {
  /// The gradient with respect to each output. Not needed for a scalar output.
  TensorList grad_outputs = {};
  /// Whether to keep the graph for another backward pass. Defaults to `create_graph`.
  std::optional<bool> retain_graph = {};
  /// Whether the gradients can be differentiated again.
  bool create_graph = false;
  /// If true, an input that no output depends on gets no gradient. Otherwise such an input is an error.
  bool allow_unused = false;
  /// If true, an input that no output depends on gets a gradient of zeros.
  bool materialize_grads = false;
};

/// Returns the gradient of the sum of `outputs` with respect to each of `inputs`. Does not change any tensor's `grad`.
std::vector<Tensor> grad(const TensorList& outputs, const TensorList& inputs, const GradOptions& options = {});

/// The state that a custom function passes from `forward` to `backward`.
struct FunctionContext {
  /// Set by `forward`. `backward` sees the values that these tensors had when `forward` returned.
  std::vector<Tensor> saved_tensors;
  /// For each input, whether it needs a gradient.
  std::vector<bool> needs_input_grad;
  /// Outputs to mark as not differentiable. Outputs that are not floating point never get a gradient.
  std::vector<Tensor> non_differentiable;
};

/// A function with a user-defined gradient, like `torch.autograd.Function`.
struct CustomFunction {
  /// The name used in error messages.
  std::string name;
  /// Computes the outputs from the inputs. Runs with gradient recording disabled.
  std::function<TensorList(FunctionContext&, const std::vector<Tensor>&)> forward;
  /// Takes the gradient of each output (zeros for an unused output). Returns a gradient, or `{}`, for each input.
  std::function<TensorList(const FunctionContext&, const std::vector<Tensor>&)> backward;

  /// Runs `forward`, and records `backward` as its gradient.
  std::vector<Tensor> apply(const TensorList& inputs) const;
};

}  // namespace autograd
}  // namespace everygrad
