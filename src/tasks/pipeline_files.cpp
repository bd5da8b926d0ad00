// Loads a pipeline from a model file or from a pretrained model's files, and saves it in each format.
#include "base/fingerprint.h"
#include "everygrad/autocast.h"
#include "everygrad/nn/quantize.h"
#include "everygrad/ops.h"
#include "everygrad/pretrained.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/onnx/proto.h"
#include "io/tensors/stored.h"
#include "pretrained/architecture.h"
#include "pretrained/families/encoders.h"
#include "pretrained/families/transformers.h"
#include "pretrained/hub_model.h"
#include "pretrained/load.h"
#include "tasks/pipeline.h"

namespace everygrad::tasks {
namespace {

/// Makes a pipeline of a model that is not a language model.
Pipeline::Impl encoder_pipeline(const std::shared_ptr<pretrained::Model>& model, const std::string& name) {
  pretrained::LoadedEncoder loaded = pretrained::encoder_of(model);
  const Spec spec{loaded.config, Task::create(default_task_type(loaded.config->family().kind)), name};
  spec.task->classes = loaded.details.classes;
  spec.task->processor = loaded.details.processor;
  spec.task->adapt_to(*spec.config);
  return {spec, spec.task->wrap(std::move(loaded.network))};
}

Pipeline::Impl language_pipeline(const std::shared_ptr<pretrained::Model>& model, const std::string& name) {
  return {{pretrained::config_of(*model), Task::create(default_task_type(NetworkKind::decoder)), name},
          pretrained::network_of_language_model(model)};
}

/// Reads a model with `pretrained::load`. The folder must outlive the future.
Future<Pipeline> read_architecture(const io::Folder& folder, DType dtype, std::optional<int64_t> bits) {
  Fingerprint fingerprint;
  Future<std::shared_ptr<pretrained::Model>> loading = pretrained::load_unsplit(folder, {dtype, bits}, fingerprint);
  const std::shared_ptr<pretrained::Model> model = co_await loading;
  const auto pipeline = std::make_shared<Pipeline::Impl>(io::named(folder.name, [&] {
    return (pretrained::is_language_model(*model) ? language_pipeline : encoder_pipeline)(model, folder.name);
  }));
  if (pretrained::has_tokenizer(pipeline->spec.config->family().kind))
    pipeline->task().processor.tokenizer = co_await pretrained::tokenizer(folder);
  pipeline->model().eval();
  pipeline->fingerprint = fingerprint.add(concat(dtype, bits.value_or(0))).text();
  pipeline->source = folder.name;
  co_return Pipeline(pipeline);
}

/// Returns a language model as `pretrained::load` would give it. It shares the pipeline's weights.
std::shared_ptr<pretrained::Model> as_pretrained(const Pipeline::Impl& pipeline) {
  std::shared_ptr<pretrained::Model> model = pretrained::build_unsplit(pipeline.spec.config->transformers_config());
  if (const std::optional<std::string> settings = pipeline.spec.config->generation_config()) {
    io::append(model->architecture().files["generation_config.json"], io::bytes_of(*settings));
  }
  const StateDict weights = pipeline.weights();
  for (const auto& [key, parameter] : model->named_parameters()) {
    if (weights.contains(key)) pretrained::set_value(parameter, weights.at(key));
  }
  return model;
}

}  // namespace

Pipeline load_pipeline(std::span<const std::byte> bytes, DType dtype) {
  if (io::onnx::looks_like_onnx(bytes)) return load_onnx_pipeline(bytes, {}, dtype).get();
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

Future<Pipeline> from_pretrained(const io::Folder& folder, DType dtype, std::optional<int64_t> bits) {
  // The argument may be destroyed during the first co_await.
  const io::Folder source = folder;
  const bool is_registered = co_await pretrained::has_registered_family(source);
  if (!is_registered) co_return co_await read_architecture(source, dtype, bits);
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
  if (bits) {
    nn::quantize(pipeline->model(), {.bits = *bits});
    fingerprint.add(concat(*bits));
  }
  pipeline->fingerprint = fingerprint.text();
  pipeline->source = source.name;
  // The weights have now confirmed the number of outputs.
  if (kind == NetworkKind::image_classifier && std::ssize(task->classes) != hub.config->num_outputs()) {
    task->classes = io::numbered_classes(hub.config->num_outputs());
  }
  co_return Pipeline(pipeline);
}

Future<io::Bytes> Pipeline::save() const { return io::save_safetensors(impl_->weights(), describe(impl_->spec)); }

Future<io::Files> Pipeline::save_adapter() const {
  check(impl_->lora != nullptr, "the model has no adapters");
  check(impl_->task().type().generates_text, "only a language model's adapters are saved apart from it");
  return io::save_adapter(*impl_->lora, impl_->base_source);
}

Future<Pipeline> Pipeline::with_adapter(const io::Folder& folder) const {
  check(impl_->task().type().generates_text, "only a language model takes saved adapters");
  const auto copy = std::make_shared<Impl>(impl_->shallow_copy());
  const std::string name = folder.name;
  const io::Adapter adapter = co_await io::load_adapter(folder);
  io::named(name, [&] {
    copy->add_adapters(adapter.options);
    copy->lora->load_adapter_state_dict(adapter.state_dict);
  });
  copy->model().eval();
  Fingerprint fingerprint;
  for (const auto& [key, weight] : adapter.state_dict) {
    const io::Bytes bytes = co_await weight.read_bytes();
    fingerprint.add(std::span(bytes));
  }
  copy->source = name;
  copy->fingerprint += fingerprint.text();
  co_return Pipeline(copy);
}

Future<> Pipeline::save_pretrained(const io::FolderWriter& folder) const {
  const std::shared_ptr<pretrained::Model> model = as_pretrained(*impl_);
  Future<> saving = pretrained::save(*model, folder, {impl_->task().processor.tokenizer});
  co_await saving;
}

Future<> Pipeline::save_gguf(const io::FolderWriter& folder, const pretrained::GgufOptions& options) const {
  const std::shared_ptr<pretrained::Model> model = as_pretrained(*impl_);
  Future<> saving = pretrained::save_gguf(*model, impl_->task().processor.tokenizer.value(), folder, options);
  co_await saving;
}

Future<io::Bytes> Pipeline::export_onnx() const {
  const ExportedGraph graph = impl_->task().exported_graph(impl_->network, *impl_->spec.config);
  const auto forward = [&](const std::vector<Tensor>& inputs) {
    const AutocastGuard autocast(impl_->half_dtype());
    const Tensor output = graph.forward(inputs[0]);
    return is_half(output.dtype()) ? output.to(DType::float32) : output;
  };
  const nn::EvalGuard mode(impl_->model());
  io::Metadata metadata = describe(impl_->spec);
  if (impl_->lora != nullptr) metadata[kHasAdapters] = "yes";
  return io::export_onnx(forward, zeros(graph.input_shape, {graph.input_dtype, impl_->device()}),
                         {.state_dict = impl_->model().state_dict(), .metadata = metadata});
}

}  // namespace everygrad::tasks
