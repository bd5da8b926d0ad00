// A pipeline from its own file or a pretrained model's, and as a model file, an adapter or ONNX.
#include <algorithm>

#include "base/fingerprint.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/tensors/stored.h"
#include "pretrained/pretrained.h"
#include "tasks/parts.h"

namespace everygrad::tasks {

Pipeline load_pipeline(std::span<const std::byte> bytes) {
  const io::StoredFile file = io::parse_safetensors(bytes);
  Spec spec = read_spec(file.metadata, std::ssize(file.tensors));
  // The weights come first: a large upload starts whatever is pending, as the first weights of a new model would be.
  const StateDict weights = file.decode({}).tensors;
  const auto parts = std::make_shared<Pipeline::Parts>(std::move(spec));
  parts->model->load_state_dict(weights);
  parts->model->eval();
  parts->fingerprint = Fingerprint().add(bytes).text();
  return Pipeline(parts);
}

Future<io::Bytes> Pipeline::save() const { return io::save_safetensors(parts_->weights(), describe(parts_->spec)); }

Future<io::Files> Pipeline::save_adapter() const {
  check(parts_->lora != nullptr, "the model has no adapters");
  return io::save_adapter(*parts_->lora, parts_->spec.base_model);
}

Future<io::Bytes> Pipeline::export_onnx() const {
  constexpr int64_t kLongestContext = 128;
  const Spec& spec = parts_->spec;
  const TensorOptions place{spec.tokenizer             ? DType::int32
                            : spec.input() == "images" ? DType::uint8
                                                       : DType::float32,
                            parts_->device()};
  Shape shape{1, std::ssize(spec.table.columns)};
  if (spec.input() == "images")
    shape = {1, spec.image.channels.value_or(3), spec.image.size[0], spec.image.size.back()};
  if (spec.tokenizer) shape[1] = std::min(std::get<models::GPTOptions>(spec.architecture).block_size, kLongestContext);
  const auto forward = [&](const std::vector<Tensor>& inputs) {
    if (spec.input() != "table") return parts_->forward(inputs[0]);
    const Tensor output = parts_->forward(cells_from_float32(inputs[0], spec.table));
    return spec.classes.empty() ? output + target_origin(spec.table) : output;
  };
  const nn::EvalGuard mode(*parts_->model);
  return io::export_onnx(forward, zeros(shape, place),
                         {.state_dict = parts_->model->state_dict(), .metadata = describe(spec)});
}

Future<Pipeline> from_pretrained(const io::Folder& folder) {
  const io::Folder source = folder;
  const pretrained::Config config = co_await pretrained::read_config(source);
  Spec spec{.classes = config.classes,
            .base_model = source.name,
            .image = config.image,
            .mean = config.mean,
            .std = config.std};
  if (config.gpt) spec.tokenizer = co_await pretrained::tokenizer(source);
  const StateDict weights = co_await pretrained::read_weights(source, config);
  Fingerprint print;
  for (const auto& [name, weight] : weights) {
    const io::Bytes bytes = co_await weight.read_bytes();
    print.add(std::span(bytes));
  }
  spec.architecture = config.gpt ? Architecture(*config.gpt) : Architecture(*config.resnet);
  const auto parts = std::make_shared<Pipeline::Parts>(spec);
  io::named(source.name, [&] { parts->model->load_state_dict(weights); });
  parts->model->eval();
  parts->fingerprint = print.text();
  if (config.resnet && std::ssize(spec.classes) != config.resnet->num_classes) {
    parts->spec.classes = io::numbered_classes(config.resnet->num_classes);
  }
  co_return Pipeline(parts);
}

}  // namespace everygrad::tasks
