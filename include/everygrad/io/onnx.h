// ONNX files. Export writes only standard operators of opset 18. Import gives a module that trains.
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

/// A model from an ONNX file. Its weights are parameters, and its other constants are buffers. Integers of 64 bits are
/// int32, and doubles are float32.
class OnnxModule : public nn::Module {
 public:
  /// Internal.
  OnnxModule();
  /// Returns the first output of a graph that has one input. It throws if a shape or a branch depends on the data.
  Tensor forward(const Tensor& input);
  /// The same, for all inputs and outputs.
  std::vector<Tensor> forward(const std::vector<Tensor>& inputs);
  /// Runs any graph. It reads from the device what a shape or a branch depends on. The model must outlive the future.
  Future<std::vector<Tensor>> run(const std::vector<Tensor>& inputs);
  std::vector<std::string> input_names() const;
  std::vector<std::string> output_names() const;

  /// Internal.
  struct Impl;
  /// Internal.
  Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<Impl> impl_;
};

/// Reads an ONNX file, and returns its model in evaluation mode. The error for a file that uses operators or attributes
/// which are not implemented lists them all. External data is read only from `folder`.
Future<std::shared_ptr<OnnxModule>> import_onnx(std::span<const std::byte> bytes,
                                                const std::optional<Folder>& folder = {});

}  // namespace everygrad::io
