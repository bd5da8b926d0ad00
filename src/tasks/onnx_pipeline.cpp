// Makes a pipeline of an ONNX file: of any classifier of pictures, or of what a pipeline has exported.
#include "base/fingerprint.h"
#include "io/onnx/import/import.h"
#include "pretrained/families/onnx.h"
#include "tasks/pipeline.h"

namespace everygrad::tasks {
namespace {

/// An export's initializers have the keys of the model that its metadata describes.
Pipeline::Impl exported_pipeline(const io::StoredFile& file, Spec spec) {
  io::check_format(!file.metadata.contains(kHasAdapters),
                   "its model had adapters, so use the model file, or export that");
  const StateDict weights = file.decode({}).tensors;
  Pipeline::Impl pipeline(std::move(spec));
  StateDict needed;
  for (const auto& [key, tensor] : pipeline.model().state_dict()) {
    // A tied weight has only one of its keys, and a batch norm's count is not exported.
    if (weights.contains(key) || key.ends_with("num_batches_tracked"))
      needed.set(key, weights.contains(key) ? weights.at(key) : tensor);
  }
  pipeline.model().load_state_dict(needed);
  return pipeline;
}

}  // namespace

Future<Pipeline> load_onnx_pipeline(std::span<const std::byte> bytes, std::optional<io::Folder> folder, DType dtype) {
  const io::onnx::ModelProto proto = io::onnx::parse_model(bytes);
  std::optional<Spec> exported;
  if (proto.metadata.contains("format") && proto.metadata.contains("model"))
    exported = read_spec(proto.metadata, std::ssize(proto.tensors));
  std::shared_ptr<Pipeline::Impl> pipeline;
  Fingerprint fingerprint;
  fingerprint.add(bytes).add(dtype_info(dtype).name);
  if (exported && exported->config->family().kind != NetworkKind::image_classifier) {
    pipeline = std::make_shared<Pipeline::Impl>(exported_pipeline(io::onnx::parse_initializers(bytes), *exported));
  } else {
    const std::shared_ptr<io::OnnxModule> model = co_await io::onnx::import_model(bytes, std::move(folder));
    pretrained::LoadedEncoder loaded = pretrained::classifier_of(model);
    const Spec spec{loaded.config, Task::create(default_task_type(NetworkKind::image_classifier)), "ONNX"};
    spec.task->classes = exported ? exported->task->classes : loaded.details.classes;
    spec.task->processor = loaded.details.processor;
    if (exported) {
      spec.task->processor.image = exported->task->processor.image;
      spec.task->class_weights = exported->task->class_weights;
    }
    pipeline = std::make_shared<Pipeline::Impl>(spec, spec.task->wrap(std::move(loaded.network)));
  }
  if (dtype != DType::float32) pipeline->model().to(dtype);
  pipeline->model().eval();
  pipeline->fingerprint = fingerprint.text();
  co_return Pipeline(pipeline);
}

}  // namespace everygrad::tasks
