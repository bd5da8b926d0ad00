// Trains a model on a table, a folder of pictures or a text, and chooses the model and its settings. The command line
// and the playground both use this. docs/tasks.md describes the choices, and nn.h the form of declarations.
#pragma once

#include "everygrad/io.h"
#include "everygrad/models.h"
#include "everygrad/pretrained.h"
#include "everygrad/train.h"

namespace everygrad::tasks {

struct Prediction {
  /// The likeliest class; empty for a number.
  std::string label;
  /// That class's probability, or the number.
  double value = 0;
  /// The probability of each class.
  std::vector<double> probabilities = {};
};

struct GenerateOptions {
  int64_t max_new_tokens = 100;
  /// `temperature`, `top_k` and `top_p` are as in `models::GenerateOptions`.
  double temperature = 0.8;
  std::optional<int64_t> top_k = {};
  double top_p = 1;
  /// Is called with each new piece of the text. Generation ends if it returns false.
  std::function<bool(const std::string&)> on_text = {};
  /// The text ends before the first of these that it would contain.
  std::vector<std::string> stop = {};
  /// Above 1, makes the tokens that are already in the text less likely.
  double repetition_penalty = 1;
};

/// A model, together with its preprocessing and the conversion of its output to predictions.
class Pipeline {
 public:
  /// The kind of data that it takes: "table", "images" or "text".
  std::string input() const;
  /// The names of its classes; none if it predicts numbers or text.
  std::vector<std::string> classes() const;
  /// The columns of a table that it reads.
  std::vector<std::string> columns() const;
  /// The column that it predicts.
  std::string target() const;
  /// How to decode pictures for it.
  io::ImageOptions image_options() const;
  /// The network alone.
  std::shared_ptr<nn::Module> model() const;

  /// A prediction for each row.
  Future<std::vector<Prediction>> predict(const io::Table& data) const;
  /// A prediction for each of the uint8 images [N, C, H, W].
  Future<std::vector<Prediction>> predict(const Tensor& data) const;
  /// The text that it generates after `prompt`.
  Future<std::string> generate(const std::string& prompt = "", const GenerateOptions& options = {}) const;
  /// The assistant's next message, for a model that has a chat template. `variables` are for that template.
  Future<std::string> chat(const std::vector<io::ChatMessage>& messages, const GenerateOptions& options = {},
                           const io::JsonObject& variables = {}) const;
  /// Its metrics on the rows that have a target.
  Future<Numbers> evaluate(const io::Table& data) const;
  /// Its metrics on the test images, or on all images if there is no test set.
  Future<Numbers> evaluate(const io::LabelledImages& data) const;
  /// Its metrics on a text.
  Future<Numbers> evaluate(const std::string& data) const;

  /// The bytes of a model file, with any adapters merged.
  Future<io::Bytes> save() const;
  /// Its adapters, as `io::save_adapter` gives them.
  Future<io::Files> save_adapter() const;
  /// Writes a language model and its tokenizer for transformers, as `pretrained::save` does.
  Future<> save_pretrained(const io::FolderWriter& folder) const;
  /// Writes a language model for llama.cpp, as `pretrained::save_gguf` does.
  Future<> save_gguf(const io::FolderWriter& folder, const pretrained::GgufOptions& options = {}) const;
  /// The bytes of an ONNX file, which scales and encodes its input itself.
  Future<io::Bytes> export_onnx() const;

  /// Internal.
  struct Impl;
  /// Internal.
  explicit Pipeline(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  /// Internal.
  Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<Impl> impl_;
};

/// Reads a model file. The model's weights get that `dtype`.
Pipeline load_pipeline(std::span<const std::byte> bytes, DType dtype = DType::float32);
/// Reads a pretrained language model or timm's ResNet-18, with its tokenizer or its image preprocessing. Its weights
/// get that `dtype`. With `bits`, they are quantized as by `nn::quantize`.
Future<Pipeline> from_pretrained(const io::Folder& folder, DType dtype = DType::float32,
                                 std::optional<int64_t> bits = {});

/// The options of every job. The job chooses a value for each that is left empty.
struct JobOptions {
  /// Passes over the data.
  std::optional<int64_t> epochs = {};
  /// Steps of the optimizer, in place of `epochs`.
  std::optional<int64_t> steps = {};
  std::optional<int64_t> batch_size = {};
  /// The highest learning rate.
  std::optional<double> lr = {};
  /// The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one.
  std::optional<double> validation_split = {};
  /// Fixes the initial weights, the split and the order of the data.
  int64_t seed = 0;
  /// `accumulate`, `patience` and `storage` are as in a Trainer's options.
  int64_t accumulate = 1;
  std::optional<int64_t> patience = {};
  io::Storage storage = {};
  /// The longest time between two checkpoints in that storage.
  double checkpoint_seconds = 30;
  /// As in a Trainer's options.
  train::Group group = {};
  /// As in a Trainer's options. The frozen matrices of a base are also held in this dtype.
  DType precision = DType::float32;
};

struct TableJobOptions {
  /// "classification" or "regression". With none: classification for text, and for up to ten whole numbers.
  std::optional<std::string> task = {};
  /// Columns that the model must not see.
  std::vector<std::string> ignore = {};
  /// "number" or "category", by a column's name, in place of what its cells suggest.
  io::Metadata kinds = {};
};

struct ImageJobOptions {
  /// A model to start from. Its last layer is replaced if the classes differ.
  std::optional<Pipeline> base = {};
  /// Whether only that last layer trains.
  bool freeze = false;
  /// With no base: the name of a family of image classifiers, such as "cnn" or "resnet18".
  std::string architecture = "cnn";
  /// Whether images are shifted and mirrored at random, which suits most photos. With none, they are not.
  std::optional<bool> augment = {};
};

struct TextJobOptions {
  /// A model to start from, with its tokenizer. With none, tokens are characters.
  std::optional<Pipeline> base = {};
  /// The rank of the base's adapters; 0 trains all of it. With none: 8 for a pretrained one, and otherwise 0.
  std::optional<int64_t> lora_rank = {};
  /// The tokens that the model sees at once.
  int64_t context = 64;
  /// `layers`, `heads`, `width` and `dropout` apply only to a new model.
  int64_t layers = 4;
  int64_t heads = 4;
  int64_t width = 128;
  double dropout = 0;
  /// Holds the frozen base in 8 or 4 bits, as `nn::quantize` does. It needs adapters, whose rank then defaults to 8.
  std::optional<int64_t> bits = {};
};

/// A model with its data and its trainer, ready to be trained. A base model is copied, and is not changed.
class Job {
 public:
  /// Its `fit` does the training.
  std::shared_ptr<train::Trainer> trainer() const;
  /// The model, as far as it has been trained.
  Pipeline pipeline() const;
  /// A line on what is trained, and then one for each thing that was guessed or left out.
  std::vector<std::string> notes() const;
  /// The indices of the rows or images that are held out; none if a test set is used for validation.
  std::vector<int64_t> validation_indices() const;

  /// Internal.
  struct Impl;
  /// Internal.
  explicit Job(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  /// Internal.
  Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<Impl> impl_;
};

/// A job that trains an MLP to predict one column of a table from the others.
Job table_job(const io::Table& table, std::string_view target, const TableJobOptions& options = {},
              const JobOptions& job = {});
/// A job that trains an image classifier.
Job image_job(const io::LabelledImages& images, const ImageJobOptions& options = {}, const JobOptions& job = {});
/// A job that trains a language model.
Job text_job(std::string_view text, const TextJobOptions& options = {}, const JobOptions& job = {});

}  // namespace everygrad::tasks
