// What a pipeline is made of. A Spec is all but the weights, and is what a model file describes.
#pragma once

#include <variant>

#include "everygrad/tasks.h"
#include "tasks/schema.h"

namespace everygrad::tasks {

using Architecture = std::variant<models::MLPOptions, models::CNNOptions, models::ResNet18Options, models::GPTOptions>;

struct Spec {
  Architecture architecture;
  std::vector<std::string> classes = {};
  /// The model on the hub that it comes from.
  std::string base_model = {};

  Schema table = {};

  io::ImageOptions image = {};
  std::vector<double> mean = {}, std = {};

  std::optional<io::Tokenizer> tokenizer = {};
  /// "NFC" if a text gets that form before it is tokenized, as it does for a model of characters.
  std::optional<std::string> normalization = {};

  /// An MLP takes tables, a GPT text, and the others images.
  std::string_view input() const;
};

struct Pipeline::Parts {
  /// With new weights.
  explicit Parts(Spec described);

  /// From a table's cells [N, columns], images [N, C, H, W] or tokens [N, T], to logits, or to numbers less their
  /// `target_origin`.
  Tensor forward(const Tensor& input) const;
  /// The loss of a batch of inputs and targets.
  train::StepOutput step(const data::Batch& batch) const;
  /// The names of the metrics that suit it.
  std::vector<std::string> metrics() const;
  /// The weights, with any adapters merged, and each tied one once.
  StateDict weights() const;
  Device device() const;
  /// Freezes the model, and gives it adapters to train.
  void add_adapters(int64_t rank);
  /// What a trainer takes: the model, or its adapters with it.
  train::Model trained() const;
  /// Labelled data, as the model takes it.
  /// `notes` gets a line for each kind of row that is left out.
  std::shared_ptr<data::Dataset> examples(const io::Table& table, Notes& notes) const;
  std::shared_ptr<data::Dataset> examples(const io::LabelledImages& images) const;
  /// Windows of at most `context` tokens.
  std::shared_ptr<data::Dataset> examples(const std::string& text, int64_t context) const;
  /// Throws unless it takes that input.
  void expect(std::string_view input) const;

  Spec spec;
  std::shared_ptr<nn::Module> model;
  /// The model's own `forward`, and what comes before it.
  std::function<Tensor(const Tensor&)> network, prepare;
  std::unique_ptr<nn::LoRA> lora;
  /// Whether it trains in evaluation mode, as a frozen model does.
  bool keeps_statistics = false;
  /// Of the weights that it was loaded with, or of the job that trains it.
  std::string fingerprint;
};

/// The Spec as the metadata of a model file.
io::Metadata describe(const Spec& spec);
/// What a checkpoint must agree with. It leaves out how the file wrote its cells, which changes no example.
std::string describe_for_resuming(Spec spec);
/// The Spec again. A GPT of more than `most_layers` is refused before it is made.
Spec read_spec(io::Metadata metadata, int64_t most_layers);

/// The tokens of a text.
std::vector<int32_t> encode_text(const Spec& spec, std::string_view text);
/// The answers for a table's rows, a batch at a time, so that a caller need not keep them all.
Future<> predict_rows(const Pipeline& pipeline, const io::Table& table, std::function<void(Prediction)> on_prediction);

}  // namespace everygrad::tasks
