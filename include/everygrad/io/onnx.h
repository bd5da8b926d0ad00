// Export to ONNX, in standard operators of opset 18.
#pragma once

#include "everygrad/autograd.h"
#include "everygrad/io/files.h"
#include "everygrad/module.h"

namespace everygrad::io {

using OnnxFunction = std::function<TensorList(const std::vector<Tensor>&)>;

struct OnnxOptions {
  /// With none: "input", or "input_0" and so on.
  std::vector<std::string> input_names = {};
  /// With none: "output", or "output_0" and so on.
  std::vector<std::string> output_names = {};
  /// For each input, the dimension that may have any size, or none. An empty list is the first of each.
  std::vector<std::optional<int64_t>> batch_dims = {};
  /// Names for the tensors that the function uses, such as a module's state dict.
  StateDict state_dict = {};
  Metadata metadata = {};
};

/// The bytes of an ONNX file that computes `forward`, for inputs like `inputs` in all but the size of their batch.
/// It calls `forward` with batches of several sizes, and sees only the ops that those calls run.
Future<Bytes> export_onnx(const OnnxFunction& forward, const TensorList& inputs, const OnnxOptions& options = {});

/// As above, for a module whose `forward` takes one tensor, in evaluation mode.
template <std::derived_from<nn::Module> M>
Future<Bytes> export_onnx(M& model, const Tensor& input, OnnxOptions options = {}) {
  const nn::EvalGuard evaluating(model);
  options.state_dict = model.state_dict();
  return export_onnx([&](const std::vector<Tensor>& inputs) { return model.forward(inputs[0]); }, input, options);
}

}  // namespace everygrad::io
