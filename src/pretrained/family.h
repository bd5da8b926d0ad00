// The model registry. A family is one architecture at any size, such as GPT. Each is a file in pretrained/families,
// which defines a `ModelConfig` and a `Family`, and a line in pretrained/families/list.inc.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/io/images.h"
#include "everygrad/io/text.h"
#include "everygrad/models.h"
#include "models/generation.h"
#include "pretrained/field_visitor.h"

namespace everygrad::pretrained {

class Model;
class ModelConfig;

/// What a network takes, and what it returns.
enum class NetworkKind : uint8_t {
  /// From float features [N, F] to outputs [N, C], or for an ensemble [members, N, C].
  tabular,
  /// From normalized float images [N, C, H, W] to logits [N, classes].
  image_classifier,
  /// From int32 tokens [N, T] to the logits [N, T, vocabulary] of each next token. It has a tokenizer, and generates.
  decoder,
  /// From int32 tokens [N, T], padded at the end with -1, to outputs [N, C]. It has a tokenizer.
  text_encoder,
  /// From sounds [N, samples] at 16 kHz to logits [N, classes].
  audio_classifier,
  /// Whisper, which transcribes. It has a tokenizer.
  speech_recognizer,
};

inline bool has_tokenizer(NetworkKind kind) {
  return kind == NetworkKind::decoder || kind == NetworkKind::text_encoder || kind == NetworkKind::speech_recognizer;
}

/// What holds for every model of a family.
struct Family {
  /// Its name in our model files, and for --architecture.
  std::string_view name;
  /// The `model_type` in a hub's config.json, or timm's `architecture`. Empty if the hub has no such models.
  std::string_view model_type = {};
  /// Its name in a sentence, such as "a GPT". Checkpoints store this, so it must never change.
  std::string_view title;
  NetworkKind kind;
  /// The name of its last layer, which is replaced when a model is fine-tuned on other classes.
  std::string_view head;
  /// The Linear layers that LoRA adapts, as `nn::LoRAOptions::target_modules`.
  std::vector<std::string> lora_targets = {};
  /// Whether a model takes images of only the size that it was built for.
  bool has_fixed_image_size = false;
  /// Whether it cannot be trained from scratch.
  bool is_pretrained_only = false;
  /// `make_config<Config>`, for the family's subclass of ModelConfig.
  std::shared_ptr<ModelConfig> (*make_config)();
};

/// A model, as the code that knows no family uses it.
struct Network {
  std::shared_ptr<nn::Module> module;
  std::function<Tensor(const Tensor&)> forward;
  /// For a decoder: what generation needs. It may refer to the module.
  std::optional<models::Decoder> decoder = {};
  /// For a decoder that need not hold all its logits: the mean cross-entropy of tokens [N, T], given the token that
  /// follows each, or -100 where that does not count.
  std::function<Tensor(const Tensor& tokens, const Tensor& targets)> loss = {};
  /// For a classifier or an encoder: one vector for each sample, and the last layer, which takes that vector.
  std::function<Tensor(const Tensor&)> features = {};
  nn::Linear* head = nullptr;
  /// The model of `pretrained::load` that it is built on, if any.
  std::shared_ptr<Model> pretrained = {};
  /// Its adapters, if it has any. The pipeline owns them.
  const nn::LoRA* adapters = nullptr;
};

/// The Network of a module whose `forward` takes one tensor.
template <class Module>
Network network_of(const std::shared_ptr<Module>& module) {
  return {module, [module](const Tensor& input) { return module->forward(input); }};
}

/// The same for a module that also has `features`, and the last layer `head`.
template <class Module>
Network network_with_head(const std::shared_ptr<Module>& module, nn::Linear Module::* head) {
  Network network = network_of(module);
  network.features = [module](const Tensor& input) { return module->features(input); };
  network.head = &((*module).*head);
  return network;
}

/// How a model expects images or text to be prepared, like a processor in transformers.
struct Processor {
  /// How pictures are decoded and resized.
  io::ImageOptions image = {};
  /// The network's input is (bytes / 255 - mean) / std. If these are empty, it is bytes / 255.
  std::vector<double> mean = {}, std = {};

  std::optional<io::Tokenizer> tokenizer = {};
  /// "NFC" if a text is put in that Unicode form before it is tokenized, as it is for a model of characters.
  std::optional<std::string> normalization = {};
};

/// What a hub's config.json says beside the architecture.
struct HubDetails {
  /// An image classifier must set `image.size` and `image.channels`. A tokenizer is read from its own files.
  Processor processor = {};
  /// The names of the outputs, if the file has them.
  std::vector<std::string> classes = {};
};

/// The sizes that a task asks of a model that it will train from scratch.
struct ModelSizes {
  /// The shape of one sample: {features}, {channels, height, width} or {context length}.
  IntList input_shape;
  /// The number of classes, of predicted numbers, or of tokens in the vocabulary.
  int64_t num_outputs;
  /// These four are for decoders, and for ensembles, whose members count as `heads`.
  int64_t layers = 0, heads = 0, width = 0;
  double dropout = 0;
};

/// The hyperparameters of one model, like a config in transformers. Each family has a subclass.
class ModelConfig {
 public:
  virtual ~ModelConfig() = default;

  /// Reads or writes every hyperparameter, as the `options` of our model file.
  virtual void visit_fields(const FieldVisitor& field) = 0;
  /// Builds the model, with freshly initialised weights.
  virtual Network build() const = 0;
  /// The number of outputs of the head, as in `ModelSizes`.
  virtual int64_t num_outputs() const = 0;
  virtual void set_num_outputs(int64_t count) = 0;
  /// A copy, for a model with the same body and a last layer of this many outputs.
  virtual std::shared_ptr<ModelConfig> with_new_head(int64_t count);
  /// The most tokens, or for Whisper the most samples of sound, that it can see at once.
  virtual int64_t context_length() const { return 0; }
  /// For a decoder: how many tokens of a text it is shown at once, when it is evaluated.
  virtual int64_t evaluation_length() const { return context_length(); }
  /// The number of blocks, if that is a hyperparameter. A file that has fewer tensors is refused before any is built.
  virtual int64_t num_layers() const { return 0; }

  /// Sets the hyperparameters of a model that is trained from scratch. By default it throws.
  virtual void set_sizes(const ModelSizes& sizes);

  /// Reads a hub's config.json, and throws for a setting that is not implemented. Needed if there is a `model_type`.
  virtual HubDetails read_hub_config(const io::Json& file);
  /// Returns a hub's weights under the model's own keys, and in its layout. By default they are already so.
  virtual Future<StateDict> convert_hub_weights(StateDict weights) const;
  /// Returns the config.json of a model of transformers that computes the same from the same weights, with zeros for
  /// any that this one lacks. By default it throws.
  virtual std::string transformers_config() const;
  /// Returns the generation_config.json that the model came with, if it did.
  virtual std::optional<std::string> generation_config() const { return std::nullopt; }

  const Family& family() const { return *family_; }
  /// A config of that family, with the default hyperparameters.
  static std::shared_ptr<ModelConfig> create(const Family& family);
  /// A copy of every hyperparameter that `visit_fields` lists.
  std::shared_ptr<ModelConfig> clone();
  /// Throws if `num_tensors` tensors are too few to be this model's weights.
  void check_tensor_count(int64_t num_tensors) const;

 private:
  const Family* family_ = nullptr;
};

template <class Config>
std::shared_ptr<ModelConfig> make_config() {
  return std::make_shared<Config>();
}

/// The registry, in the order of families/list.inc. A program may append families of its own before it uses any.
std::list<Family>& families();
/// The family that has this `name`, or null.
const Family* find_family(std::string_view name);
/// The first family of a kind. A task that is given no base and no architecture trains this one.
const Family& default_family(NetworkKind kind);
/// The name of every family of a kind that can be trained from scratch.
std::vector<std::string> family_names(NetworkKind kind);

}  // namespace everygrad::pretrained
