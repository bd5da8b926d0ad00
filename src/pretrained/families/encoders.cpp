#include "pretrained/families/encoders.h"

#include "everygrad/autograd.h"
#include "io/json_fields.h"
#include "pretrained/load.h"
#include "pretrained/preprocessing.h"

namespace everygrad::pretrained {
namespace {

constexpr std::string_view kText = "text-encoder", kVision = "vision-encoder", kSound = "whisper-encoder",
                           kSpeech = "whisper", kHead = "linear_head";

constexpr const char* kConfig = "config.json";

/// A pretrained model, and perhaps a linear layer on its features. The body has the same keys with any head.
class Encoder : public nn::Module {
 public:
  explicit Encoder(std::shared_ptr<Model> pretrained) : model(std::move(pretrained)) {
    const Architecture& architecture = model->architecture();
    const std::string& prefix = architecture.body_prefix;
    if (architecture.head == Head::none && !prefix.empty()) {
      register_module(prefix.substr(0, prefix.size() - 1), *model);
    } else {
      for (const auto& [name, child] : model->named_children()) register_module(name, *child);
    }
  }

  void add_head(int64_t features, int64_t outputs) {
    head = std::make_unique<nn::Linear>(features, outputs);
    head->is_task_head = true;
    register_module(kHead, *head);
  }

  void train(bool mode) override {
    Module::train(mode);
    model->train(mode);
  }

  /// One vector for each sample. A picture's is the mean of its map, or its first token beside the mean of the others.
  Tensor features(const Tensor& input) const {
    const Modality modality = model->architecture().modality;
    if (modality == Modality::text) return model->embed(tokens_in(input), {input.ge(0)});
    if (modality == Modality::speech) return model->forward(model->preprocess(input)).mean(1);
    const Tensor x = model->forward(input);
    return x.dim() == 4 ? x.mean({2, 3}) : cat({x.select(1, 0), x.narrow(1, 1, x.size(1) - 1).mean(1)}, 1);
  }

  Tensor forward(const Tensor& input) const {
    if (head) return head->forward(features(input));
    const bool is_text = model->architecture().modality == Modality::text;
    return is_text ? model->forward(tokens_in(input), {input.ge(0)}) : model->forward(input);
  }

  std::shared_ptr<Model> model;
  std::unique_ptr<nn::Linear> head;

 private:
  /// RoBERTa counts positions by its padding token. No real token sees the padding, which comes last, so any will do.
  static Tensor tokens_in(const Tensor& padded) { return padded.clamp(0); }
};

Network network_of_encoder(const std::shared_ptr<Encoder>& encoder) {
  Network network = network_of(encoder);
  network.pretrained = encoder->model;
  network.head = encoder->head.get();
  if (encoder->model->architecture().head == Head::none)
    network.features = std::bind_front(&Encoder::features, encoder);
  return network;
}

/// Whether a pipeline can predict with the checkpoint's own head.
bool is_classifier(const Architecture& model) {
  const bool has_many_labels = io::field_of(model.json(kConfig), "problem_type") == "multi_label_classification";
  return (model.head == Head::sequence || model.head == Head::image) && !has_many_labels;
}

/// The hyperparameters are the texts of the model's small files, such as config.json.
class EncoderConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    std::string config;
    std::vector<std::string> names, texts;
    for (const auto& [name, bytes] : files) {
      if (name != kConfig) names.push_back(name);
      (name != kConfig ? texts.emplace_back() : config) = io::as_text(bytes);
    }
    field("config", config);
    field("file_names", names);
    field("files", texts);
    field("num_outputs", outputs);
    field("num_features", features);
    field("context_length", context);
    if (!field.is_reading()) return;
    io::check_format(names.size() == texts.size(), "its files do not match their names");
    io::append(files[kConfig], io::bytes_of(config));
    for (size_t i = 0; i < names.size(); ++i) io::append(files[names[i]], io::bytes_of(texts[i]));
  }

  Network build() const override {
    const auto encoder = std::make_shared<Encoder>(build_unsplit(files, features > 0));
    if (features > 0) encoder->add_head(features, outputs);
    return network_of_encoder(encoder);
  }

  int64_t num_outputs() const override { return outputs; }
  void set_num_outputs(int64_t count) override { outputs = count; }
  int64_t context_length() const override { return context; }

  std::shared_ptr<ModelConfig> with_new_head(int64_t count) override {
    const auto config =
        std::static_pointer_cast<EncoderConfig>(create(family().name == kSpeech ? *find_family(kSound) : family()));
    config->files = files;
    config->context = context;
    config->outputs = count;
    config->features = features > 0 ? features : count_features();
    return config;
  }

  io::Files files;
  int64_t outputs = 0, context = 0;
  /// The inputs of the new head. It is 0 for a model as it came.
  int64_t features = 0;

 private:
  int64_t count_features() const {
    const NoGradGuard no_grad;
    Encoder encoder(build_unsplit(files, true));
    encoder.eval();
    const Architecture& model = encoder.model->architecture();
    if (model.modality == Modality::text) return encoder.features(zeros({1, 1}, {DType::int32})).size(1);
    if (model.modality == Modality::speech) return encoder.features(zeros({1, 1})).size(1);
    const io::ImageOptions image = image_processor(model).image;
    return encoder.features(zeros({1, image.channels.value_or(3), image.size[0], image.size[1]})).size(1);
  }
};

/// The most tokens of a text that the model is given. RoBERTa has two positions more than it takes tokens.
int64_t longest_text(const Architecture& model) {
  constexpr int64_t kLongest = 512;
  const io::Json config = model.json(kConfig), sentences = model.json("sentence_bert_config.json");
  const int64_t positions = HubConfig(config).size("max_position_embeddings", kLongest);
  const bool counts_from_two = model.body_prefix == "roberta." || model.body_prefix == "mpnet.";
  return std::min({kLongest, positions - (counts_from_two ? 2 : 0),
                   sentences.is_null() ? kLongest : HubConfig(sentences).size("max_seq_length", kLongest)});
}

Family encoder_family(std::string_view name, std::string_view title, NetworkKind kind) {
  return {.name = name,
          .title = title,
          .kind = kind,
          .head = kHead,
          .is_pretrained_only = true,
          .make_config = make_config<EncoderConfig>};
}

}  // namespace

Family text_encoder_family() { return encoder_family(kText, "a pretrained text encoder", NetworkKind::text_encoder); }
Family vision_family() { return encoder_family(kVision, "a pretrained vision model", NetworkKind::image_classifier); }
Family whisper_encoder_family() { return encoder_family(kSound, "Whisper's encoder", NetworkKind::audio_classifier); }
Family whisper_family() { return encoder_family(kSpeech, "Whisper", NetworkKind::speech_recognizer); }

LoadedEncoder encoder_of(const std::shared_ptr<Model>& model) {
  const Architecture& own = model->architecture();
  const std::string_view name = own.modality == Modality::text    ? kText
                                : own.modality == Modality::image ? kVision
                                                                  : kSpeech;
  const auto config = std::static_pointer_cast<EncoderConfig>(ModelConfig::create(*find_family(name)));
  config->files = own.files;
  LoadedEncoder loaded{config, network_of_encoder(std::make_shared<Encoder>(model))};
  if (is_classifier(own)) config->outputs = own.num_labels;
  // A single output is a score.
  if (config->outputs > 1) loaded.details.classes = model->labels();
  if (own.modality == Modality::text) config->context = longest_text(own);
  if (own.modality == Modality::speech) config->context = longest_sound(own);
  if (own.modality == Modality::image) loaded.details.processor = image_processor(own);
  return loaded;
}

}  // namespace everygrad::pretrained
