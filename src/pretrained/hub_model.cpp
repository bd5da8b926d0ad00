#include "pretrained/hub_model.h"

#include <algorithm>
#include <utility>

#include "io/json.h"
#include "io/named.h"

namespace everygrad::pretrained {
namespace {

constexpr const char *kConfig = "config.json", *kWeights = "model.safetensors";

const Family& family_of(const std::string& model_type) {
  std::string known;
  for (const Family& family : families()) {
    if (family.model_type.empty()) continue;
    if (family.model_type == model_type) return family;
    known += concat(known.empty() ? "" : ", ", family.model_type);
  }
  fail(ErrorKind::format, "it is of a model of the kind \"", model_type, "\"; only these can be read: ", known);
}

/// transformers names the family in "model_type", and timm in "architecture".
std::string model_type_of(const io::Json& file) {
  return file.value("model_type", file.value("architecture", "unnamed"));
}

HubModel to_hub_model(const io::Json& file) {
  const Family& family = family_of(model_type_of(file));
  HubModel model{ModelConfig::create(family)};
  model.details = model.config->read_hub_config(file);
  const io::ImageOptions& image = model.details.processor.image;
  io::check_format(family.kind != NetworkKind::image_classifier || (!image.size.empty() && image.channels),
                   "it does not give the size and the channels of the model's images");
  return model;
}

}  // namespace

Future<bool> has_registered_family(const io::Folder& folder) {
  const io::Bytes bytes = co_await io::read_needed(folder, kConfig);
  const std::string type =
      io::named(io::label_of(folder, kConfig), [&] { return io::read_json("it", io::as_text(bytes), model_type_of); });
  co_return !type.empty() && std::ranges::count(families(), type, &Family::model_type) > 0;
}

Future<HubModel> read_hub_model(const io::Folder& folder) {
  const io::Bytes bytes = co_await io::read_needed(folder, kConfig);
  co_return io::named(io::label_of(folder, kConfig),
                      [&] { return io::read_json("it", io::as_text(bytes), to_hub_model); });
}

Future<StateDict> read_hub_weights(const io::Folder& folder, const ModelConfig& config, DType dtype) {
  const std::string label = io::label_of(folder, kWeights);
  io::Bytes bytes = co_await io::read_needed(folder, kWeights);
  StateDict stored = io::named(label, [&] {
    // The file's bytes are freed as soon as they are decoded.
    StateDict tensors = io::load_safetensors(std::exchange(bytes, {}), {.dtype = dtype}).tensors;
    config.check_tensor_count(std::ssize(tensors));
    return tensors;
  });
  Future<StateDict> converting = io::named_later(label, config.convert_hub_weights(std::move(stored)));
  co_return co_await converting;
}

}  // namespace everygrad::pretrained
