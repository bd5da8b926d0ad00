#include "pretrained/families/transformers.h"

#include "io/json.h"
#include "pretrained/decoder.h"
#include "pretrained/load.h"

namespace everygrad::pretrained {
namespace {

constexpr std::string_view kName = "transformers";

const DecoderSizes& sizes_of(const Model& model) {
  const Architecture& architecture = model.architecture();
  io::check_format(is_language_model(model), "it is a ", architecture.class_name, ", and not a language model");
  return static_cast<const Decoder&>(architecture).sizes;
}

/// The hyperparameters are the texts of config.json and generation_config.json.
class TransformersConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("config", text);
    field("generation_config", generation);
    if (field.is_reading()) sizes = sizes_of(*build_unsplit(text));
  }

  Network build() const override { return network_of_language_model(build_unsplit(text)); }
  int64_t num_outputs() const override { return sizes.vocabulary; }

  void set_num_outputs(int64_t count) override {
    io::Json config = io::Json::parse(text);
    config["vocab_size"] = sizes.vocabulary = count;
    text = io::dump(config);
  }

  int64_t context_length() const override { return sizes.context; }
  int64_t num_layers() const override { return sizes.layers; }
  std::string transformers_config() const override { return text; }
  std::optional<std::string> generation_config() const override { return generation; }

  /// The logits of a whole context may not fit in memory.
  int64_t evaluation_length() const override { return std::min<int64_t>(sizes.context, 1024); }

  std::string text;
  std::optional<std::string> generation;
  DecoderSizes sizes{};
};

}  // namespace

Family transformers_family() {
  return {.name = kName,
          .title = "a pretrained language model",
          .kind = NetworkKind::decoder,
          .head = "lm_head",
          .is_pretrained_only = true,
          .make_config = make_config<TransformersConfig>};
}

bool is_language_model(const Model& model) {
  return model.architecture().modality == Modality::text && model.architecture().head == Head::language_model;
}

std::shared_ptr<ModelConfig> config_of(const Model& model) {
  const auto config = std::static_pointer_cast<TransformersConfig>(ModelConfig::create(*find_family(kName)));
  config->text = model.config();
  if (const io::Json settings = model.architecture().json("generation_config.json"); !settings.is_null())
    config->generation = io::dump(settings, 2);
  config->sizes = sizes_of(model);
  return config;
}

Network network_of_language_model(const std::shared_ptr<Model>& model) {
  Network network = network_of(model);
  network.pretrained = model;
  network.loss = [model](const Tensor& tokens, const Tensor& targets) {
    return static_cast<Decoder&>(model->architecture()).next_token_loss(tokens, targets, {});
  };
  network.decoder = model->architecture().text_decoder();
  return network;
}

}  // namespace everygrad::pretrained
