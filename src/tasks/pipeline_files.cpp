// Loads a pipeline from a model file or from a pretrained model's files, and saves it as a model file, adapters or
// ONNX.
#include "base/fingerprint.h"
#include "everygrad/autocast.h"
#include "everygrad/ops.h"
#include "everygrad/pretrained.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/tensors/stored.h"
#include "pretrained/hub_model.h"
#include "tasks/pipeline.h"

namespace everygrad::tasks {

Pipeline load_pipeline(std::span<const std::byte> bytes, DType dtype) {
  const io::StoredFile file = io::parse_safetensors(bytes);
  Spec spec = read_spec(file.metadata, std::ssize(file.tensors));
  // The weights are uploaded before the model is built. A large upload runs all pending work, which would otherwise
  // include the model's random initialisation.
  const StateDict weights = file.decode({.dtype = dtype}).tensors;
  const auto pipeline = std::make_shared<Pipeline::Impl>(std::move(spec));
  pipeline->model().to(dtype);
  pipeline->load_packed(weights);
  pipeline->model().eval();
  Fingerprint fingerprint;
  fingerprint.add(bytes);
  if (dtype != DType::float32) fingerprint.add(dtype_info(dtype).name);
  pipeline->fingerprint = fingerprint.text();
  return Pipeline(pipeline);
}

Future<Pipeline> from_pretrained(const io::Folder& folder, DType dtype) {
  // The argument may be destroyed during the first co_await.
  const io::Folder source = folder;
  const pretrained::HubModel hub = co_await pretrained::read_hub_model(source);
  const NetworkKind kind = hub.config->family().kind;
  const std::shared_ptr<Task> task = Task::create(default_task_type(kind));
  task->classes = hub.details.classes;
  task->processor = hub.details.processor;
  if (kind == NetworkKind::decoder) task->processor.tokenizer = co_await pretrained::tokenizer(source);

  const StateDict weights = co_await pretrained::read_hub_weights(source, *hub.config, dtype);
  Fingerprint fingerprint;
  for (const auto& [name, weight] : weights) {
    const io::Bytes bytes = co_await weight.read_bytes();
    fingerprint.add(std::span(bytes));
  }
  const auto pipeline = std::make_shared<Pipeline::Impl>(Spec{hub.config, task, source.name});
  pipeline->model().to(dtype);
  io::named(source.name, [&] { pipeline->model().load_state_dict(weights); });
  pipeline->model().eval();
  pipeline->fingerprint = fingerprint.text();
  // The weights have now confirmed the number of outputs.
  if (kind == NetworkKind::image_classifier && std::ssize(task->classes) != hub.config->num_outputs()) {
    task->classes = io::numbered_classes(hub.config->num_outputs());
  }
  co_return Pipeline(pipeline);
}

Future<io::Bytes> Pipeline::save() const { return io::save_safetensors(impl_->weights(), describe(impl_->spec)); }

Future<io::Files> Pipeline::save_adapter() const {
  check(impl_->lora != nullptr, "the model has no adapters");
  return io::save_adapter(*impl_->lora, impl_->spec.base_model);
}

Future<io::Bytes> Pipeline::export_onnx() const {
  const ExportedGraph graph = impl_->task().exported_graph(impl_->network, *impl_->spec.config);
  const auto forward = [&](const std::vector<Tensor>& inputs) {
    const AutocastGuard autocast(impl_->half_dtype());
    const Tensor output = graph.forward(inputs[0]);
    return is_half(output.dtype()) ? output.to(DType::float32) : output;
  };
  const nn::EvalGuard mode(impl_->model());
  return io::export_onnx(forward, zeros(graph.input_shape, {graph.input_dtype, impl_->device()}),
                         {.state_dict = impl_->model().state_dict(), .metadata = describe(impl_->spec)});
}

}  // namespace everygrad::tasks
