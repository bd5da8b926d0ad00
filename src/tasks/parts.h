// What a pipeline is made of. A Spec is all but the weights, and is what a model file describes.
#pragma once

#include <variant>

#include "everygrad/tasks.h"

namespace everygrad::tasks {

/// How a column of a table is read.
struct Column {
  std::string name;
  /// If there are any, a cell is the place of its text among these, or -1. Otherwise it is a number, or NaN.
  std::vector<std::string> categories = {};
  double mean = 0, std = 1;
  /// Whether the model is told where the number is missing.
  bool has_gaps = false;
};

using Architecture = std::variant<models::MLPOptions, models::CNNOptions, models::ResNet18Options, models::GPTOptions>;

struct Spec {
  Architecture architecture;
  std::vector<std::string> classes = {};
  /// The model on the hub that it comes from.
  std::string base_model = {};

  std::vector<Column> columns = {};
  /// A number is predicted in units of its deviation. Its classes are those above.
  Column target = {};

  io::ImageOptions image = {};
  std::vector<double> mean = {}, std = {};

  std::optional<io::Tokenizer> tokenizer = {};

  /// An MLP takes tables, a GPT text, and the others images.
  std::string_view input() const;
};

struct Pipeline::Parts {
  /// With new weights.
  explicit Parts(Spec described);

  /// From a table's cells [N, columns], images [N, C, H, W] or tokens [N, T], to logits or to numbers.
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
  std::shared_ptr<data::Dataset> examples(const io::Table& table) const;
  std::shared_ptr<data::Dataset> examples(const Tensor& images, const Tensor& labels,
                                          const std::vector<std::string>& classes) const;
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
};

/// The Spec as the metadata of a model file.
io::Metadata describe(const Spec& spec);
/// The Spec again. A GPT of more than `most_layers` is refused before it is made.
Spec read_spec(io::Metadata metadata, int64_t most_layers);

/// What turns cells [N, columns] into the MLP's input, and the width of that.
std::function<Tensor(const Tensor&)> table_encoder(const std::vector<Column>& columns);
int64_t encoded_width(const std::vector<Column>& columns);
/// The cells [N, columns] of every row.
Tensor read_cells(const io::Table& table, const std::vector<Column>& columns);
/// The cells and the targets of the rows that have one, and which rows those are.
std::pair<data::Batch, std::vector<int64_t>> read_examples(const io::Table& table, const Spec& spec);
/// The class that each cell of a column names, or nothing. A number is named the same however it is written.
std::vector<std::string> class_names(const io::Table& table, std::string_view column);

}  // namespace everygrad::tasks
