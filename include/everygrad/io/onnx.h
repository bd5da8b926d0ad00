// ONNX export, using only standard operators of opset 18.
#pragma once

#include "everygrad/autograd.h"
#include "everygrad/io/files.h"
#include "everygrad/module.h"

namespace everygrad::io {

using OnnxFunction = std::function<TensorList(const std::vector<Tensor>&)>;

struct OnnxOptions {
  /// Defaults to "input", or to "input_0", "input_1" and so on for several inputs.
  std::vector<std::string> input_names = {};
  /// Defaults to "output", or to "output_0", "output_1" and so on for several outputs.
  std::vector<std::string> output_names = {};
  /// For each input, the dimension whose size may vary, or none for a fixed shape. Defaults to dimension 0 of each.
  std::vector<std::optional<int64_t>> batch_dims = {};
  /// Names for the tensors that the function uses, typically a module's state dict.
  StateDict state_dict = {};
  Metadata metadata = {};
  /// For each input, a second dimension whose size may vary, such as a text's length, or none. All have one size.
  /// `forward` must take a length of 29.
  std::vector<std::optional<int64_t>> length_dims = {};
};

/// Traces `forward` and returns the bytes of an ONNX file. The exported model takes inputs shaped like `inputs`, with
/// any batch size. Tracing calls `forward` with several batch sizes, and captures only the ops that those calls run.
Future<Bytes> export_onnx(const OnnxFunction& forward, const TensorList& inputs, const OnnxOptions& options = {});

/// Exports a module whose `forward` takes one tensor. The module is traced in evaluation mode.
template <std::derived_from<nn::Module> M>
Future<Bytes> export_onnx(M& model, const Tensor& input, OnnxOptions options = {}) {
  const nn::EvalGuard evaluating(model);
  options.state_dict = model.state_dict();
  return export_onnx([&](const std::vector<Tensor>& inputs) { return model.forward(inputs[0]); }, input, options);
}

}  // namespace everygrad::io
