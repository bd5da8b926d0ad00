#include "everygrad/nn/quantize.h"
#include "io/json.h"
#include "io/named.h"
#include "pretrained/architecture.h"
#include "pretrained/hub_model.h"

namespace everygrad::pretrained {
namespace {

std::shared_ptr<Model> build_model(std::string_view text) {
  return io::read_json("it", text, [&](const io::Json& file) {
    const HubConfig config(file);
    const Family& family = family_of(config.text("model_type", config.text("architecture", "unnamed")));
    io::check_format(family.make_architecture != nullptr, family.title, " cannot be loaded so");
    return std::make_shared<Model>(family.make_architecture(config), std::string(text));
  });
}

}  // namespace

Future<std::shared_ptr<Model>> load(const io::Folder& folder, const LoadModelOptions& options) {
  // The arguments may be destroyed during the first co_await.
  const io::Folder source = folder;
  const LoadModelOptions settings = options;
  const io::Bytes config = co_await io::read_needed(source, "config.json");
  const auto model = io::named(io::label_of(source, "config.json"), [&] { return build_model(io::as_text(config)); });
  const io::Bytes bytes = co_await io::read_needed(source, "model.safetensors");
  io::named(io::label_of(source, "model.safetensors"), [&] {
    const Architecture& architecture = model->architecture();
    StateDict weights;
    for (const auto& [key, tensor] : model->state_dict()) {
      if (architecture.may_be_missing(key)) weights.set(key, tensor);
    }
    for (const auto& [stored, tensor] : io::load_safetensors(bytes, {.dtype = settings.dtype}).tensors) {
      if (const std::string key = architecture.key_of(stored); !key.empty()) weights.set(key, tensor);
    }
    model->to(settings.dtype);
    model->load_state_dict(weights);
  });
  if (settings.bits) nn::quantize(*model, {.bits = *settings.bits});
  model->eval();
  co_return model;
}

}  // namespace everygrad::pretrained
