// Exports a model to ONNX: traces its forward pass, and then writes each traced op as ONNX nodes.
#include "io/onnx/writer.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

std::vector<std::string> names_for(size_t count, const std::vector<std::string>& given, const char* stem) {
  check(given.empty() || given.size() == count, "export_onnx: there are ", given.size(), " names for ", count, " ",
        stem, "s");
  std::vector<std::string> names = given;
  while (names.size() < count) names.push_back(count == 1 ? stem : concat(stem, "_", names.size()));
  return names;
}

}  // namespace

Future<Bytes> export_onnx(const OnnxFunction& forward, const TensorList& inputs, const OnnxOptions& options) {
  check(!inputs.empty(), "export_onnx: it needs an example of an input");
  std::vector<std::optional<int64_t>> batch_dims = options.batch_dims;
  check(batch_dims.empty() || batch_dims.size() == inputs.size(), "export_onnx: there are ", batch_dims.size(),
        " batch_dims for ", inputs.size(), " inputs");
  while (batch_dims.size() < inputs.size()) {
    batch_dims.push_back(inputs[batch_dims.size()].dim() > 0 ? std::optional<int64_t>(0) : std::nullopt);
  }
  std::vector<std::optional<int64_t>> length_dims = options.length_dims;
  check(length_dims.empty() || length_dims.size() == inputs.size(), "export_onnx: there are ", length_dims.size(),
        " length_dims for ", inputs.size(), " inputs");
  length_dims.resize(inputs.size());
  const auto [entries, outputs] = onnx::trace(forward, inputs, {batch_dims, length_dims}, options.state_dict);

  onnx::Writer writer;
  std::vector<onnx::Name> names = names_for(inputs.size(), options.input_names, "input");
  const std::vector<onnx::Name> output_names = names_for(outputs.size(), options.output_names, "output");
  for (size_t i = 0; i < inputs.size(); ++i) writer.declare(names[i], entries[i], true);
  for (size_t i = 0; i < outputs.size(); ++i) writer.declare(output_names[i], entries[outputs[i]], false);
  for (const onnx::Entry& entry : std::span(entries).subspan(inputs.size())) {
    names.push_back(entry.constant.defined() ? writer.constant(entry.constant, entry.name)
                                             : onnx::write_step(writer, entry, entries, names));
  }
  for (size_t i = 0; i < outputs.size(); ++i) writer.node("Identity", {names[outputs[i]]}, {}, 1, output_names[i]);
  return std::move(writer).finish(options.metadata);
}

}  // namespace everygrad::io
