// The base class of the networks that `pretrained::load` reads. Each file in pretrained/architectures derives from it,
// and builds its layers from a `HubConfig`. A `Model` wraps one for the user.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "everygrad/pretrained.h"
#include "models/generation.h"
#include "pretrained/block.h"
#include "pretrained/hub_config.h"
#include "pretrained/sentence_pooling.h"
#include "pretrained/token_table.h"

namespace everygrad::pretrained {

enum class Modality : uint8_t { text, image, speech };

/// What follows the body of a network: nothing, the logits of the next token, or a classifier.
enum class Head : uint8_t { none, language_model, sequence, token, image };

/// What a family has in common with its classes in transformers.
struct Naming {
  /// The classes' names begin with this, such as "Bert".
  const char* class_stem;
  /// In a model with a head, the body's keys begin with this name, such as "bert".
  const char* body;
  Modality modality;
  /// The first is for a configuration that names no class.
  std::initializer_list<Head> heads;
};

/// The files that a model may have beside its configuration, and that are saved with it.
inline constexpr const char* kSettingsFiles[] = {"generation_config.json", "preprocessor_config.json",
                                                 "sentence_bert_config.json", "config_sentence_transformers.json"};

/// A decoder, and the tokens that it is to continue.
struct Prompted {
  models::Decoder decoder;
  Tensor prompt;
};

class Architecture : public Block {
 public:
  /// Chooses the head that the configuration or the caller asks for.
  Architecture(const HubConfig& config, const Naming& naming);

  /// As `Model::forward`.
  virtual Tensor forward(const Tensor& input, const ModelInputs& inputs) = 0;
  /// As `Model::loss`. By default it is that of a classifier.
  virtual Tensor loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs);
  /// Prepares `Model::generate`, with the content of generation_config.json. By default the input is the prompt.
  virtual Prompted prompt(const Tensor& input, const GenerateOptions& options, const HubConfig& settings);
  /// Prepares `Model::generate_text`. The result refers to this object. By default it throws.
  virtual models::Decoder text_decoder();

  /// Returns a checkpoint's key as this family names it now, or "" for a tensor that it does not use.
  virtual std::string rename(std::string key) const { return key; }
  /// Whether a checkpoint may lack this key, whose tensor then gets fresh values. A new classifier always may.
  virtual bool may_be_missing(std::string_view /*key*/) const { return false; }
  /// Whether a checkpoint holds this matrix transposed.
  virtual bool is_stored_transposed(std::string_view /*key*/) const { return false; }

  const Modality modality;
  const Head head;
  /// Whether the head is not the checkpoint's own.
  const bool has_new_head;
  /// The outputs of a classifier.
  const int64_t num_labels;
  /// What the body's keys begin with in a model that has a head, such as "bert.".
  const std::string body_prefix;
  /// The class of transformers that computes the same.
  std::string class_name;

  /// config.json, and the other small files that are saved with the model.
  io::Files files;
  /// Parses one of those. A file that is absent gives null.
  io::Json json(const char* file) const;
  SentencePooling pooling;
  /// See `Model::gradient_checkpointing_enable`.
  bool checkpoints_layers = false;

 protected:
  using LayerFunction = std::function<Tensor(const Tensor& input, const Tensor& shared)>;

  /// The block that holds all but the head.
  Block& body();
  /// Adds a layer of a classifier.
  nn::Linear& classifier(std::string_view path, int64_t in, int64_t out);
  /// transformers renames some families' layers in memory, and PEFT's keys follow. Each pair is a part of a Linear
  /// layer's path and what replaces it, in order. An empty one means that PEFT has no such layer. A constructor calls
  /// this last.
  void rename_for_peft(std::initializer_list<std::pair<std::string_view, std::string_view>> replacements);
  /// Returns `layer(input, shared)`, as an activation checkpoint if those are on. `layer` runs again in `backward`, so
  /// it must capture its tensors by value. One that needs a gradient is passed as `shared` instead.
  Tensor run_layer(const LayerFunction& layer, const Tensor& input, const Tensor& shared = {}) const;

 private:
  std::string problem_type_;
};

/// Fetches the code that `build_architecture` needs for this configuration. Only the npm package has to.
Future<> load_architecture_code(const HubConfig& config);
/// Builds the network that a configuration describes. Its parameters are yet to be loaded.
std::shared_ptr<Architecture> build_architecture(const HubConfig& config);
/// The values of `model_type` that can be built, as a list in words.
std::string architecture_types();

}  // namespace everygrad::pretrained
