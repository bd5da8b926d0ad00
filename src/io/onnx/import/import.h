// What a task needs of an imported model, beyond the public class.
#pragma once

#include "everygrad/io/onnx.h"
#include "everygrad/nn/layers.h"
#include "io/onnx/import/program.h"
#include "nn/module_tree.h"

namespace everygrad::io {

struct OnnxModule::Impl {
  explicit Impl(OnnxModule& module) : tree(module) {}

  onnx::Program program;
  nn::ModuleTree tree;
};

namespace onnx {

/// Loads the importer's code. Until that is done, the next two throw at once, and a page calls them again.
Future<> load_importer();
/// As `import_onnx`, without its name in errors.
Future<std::shared_ptr<OnnxModule>> import_model(std::span<const std::byte> bytes, std::optional<Folder> folder);
/// Builds the model of a `Program::file`, whose large weights are zeros. With `as_features`, its one output is what its
/// last Linear layer took, and that layer is gone; or else its first output, if it ends in no such layer.
std::shared_ptr<OnnxModule> rebuild(Bytes file, bool as_features);

/// Whether a program's first output comes from a Softmax.
bool gives_probabilities(const Program& program);

// The next two are for `import_model` and `rebuild` alone, which first make sure that their code is there.

Future<std::shared_ptr<OnnxModule>> build_from_file(std::span<const std::byte> bytes, std::optional<Folder> folder);
/// `file` lacks its large weights. `source`, if there is one, is the same model with them.
std::shared_ptr<OnnxModule> build(Bytes file, const ModelProto* source, bool as_features);

}  // namespace onnx
}  // namespace everygrad::io
