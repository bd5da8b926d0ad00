// Trains a model on a table, on pictures, recordings or chats, or on a text, and chooses the model and its settings.
// The command line and the playground both use this. docs/tasks.md describes the choices, and nn.h the form of
// declarations.
#pragma once

#include "everygrad/io.h"
#include "everygrad/models.h"
#include "everygrad/pretrained.h"
#include "everygrad/train.h"

namespace everygrad::tasks {

struct Prediction {
  /// The likeliest class, once rare classes have been given their due; or a transcript; empty for a number.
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

/// How a model did on the samples of one class.
struct ClassResult {
  std::string name;
  /// The number of those samples.
  int64_t count = 0;
  /// The share of them that it got right.
  double recall = 0;
};

/// How often samples of one class were taken for a class.
struct Confusion {
  std::string actual;
  std::string predicted;
  int64_t count = 0;
};

struct ColumnImportance {
  std::string column;
  /// How much the loss rises when the column is shuffled.
  double importance = 0;
};

/// A sample that a model got wrong.
struct Mistake {
  /// Its row or its file.
  std::string source;
  /// Its cells or its text, shortened.
  std::string text;
  /// A small copy of its picture, as a data URL.
  std::string picture;
  std::string actual;
  std::string predicted;
};

/// What a language model replies to a message, before and after it was fine-tuned.
struct Answer {
  std::string prompt;
  /// The data's own answer.
  std::string expected;
  std::string before;
  std::string after;
};

/// What a user needs in order to judge a model.
struct Report {
  /// The samples that were measured: "validation", "test" or "training".
  std::string part;
  Numbers metrics = {};
  /// The same metrics for a guess that ignores its input: the commonest class, the mean, or how often each token
  /// occurs.
  Numbers baseline = {};
  /// Sentences on what the baseline is, and on which model the figures belong to.
  std::vector<std::string> notes = {};
  /// The classes that occur, worst first.
  std::vector<ClassResult> classes = {};
  /// Each pair of different classes that was confused, commonest first.
  std::vector<Confusion> confusions = {};
  /// For a table: its columns, most important first.
  std::vector<ColumnImportance> columns = {};
  /// The worst ones first.
  std::vector<Mistake> mistakes = {};
  /// For a job on chats.
  std::vector<Answer> answers = {};
  /// For a job: as in its trainer's summary.
  std::vector<Numbers> history = {};
  /// Whether the job went on to fit its model on these samples too.
  bool is_before_refit = false;
};

/// Returns a web page that draws a report. It has no script, and refers to no other file.
std::string report_html(const Report& report);

/// A model, together with its preprocessing and the conversion of its output to predictions.
class Pipeline {
 public:
  /// The kind of data that it takes: "table", "images", "audio" or "text".
  std::string input() const;
  /// The names of its classes; none if it predicts numbers or text.
  std::vector<std::string> classes() const;
  /// The columns of a table that it reads.
  std::vector<std::string> columns() const;
  /// What it takes each of those for: "number", "category", "date" or "text".
  io::Metadata column_kinds() const;
  /// The column that it predicts.
  std::string target() const;
  /// How to decode pictures for it.
  io::ImageOptions image_options() const;
  /// The network alone.
  std::shared_ptr<nn::Module> model() const;

  /// A prediction for each row.
  Future<std::vector<Prediction>> predict(const io::Table& data) const;
  /// A prediction for each of the uint8 images [N, C, H, W], or for a sound [samples] or sounds [N, samples] at 16 kHz.
  /// Whisper's prediction is a transcript.
  Future<std::vector<Prediction>> predict(const Tensor& data) const;
  /// A vector for each text, as [N, size], from a pretrained encoder or a model that was trained from one.
  Future<Tensor> embed(const std::vector<std::string>& data) const;
  /// A vector for each image or sound, given as for `predict`.
  Future<Tensor> embed(const Tensor& data) const;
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
  /// Its metrics on the test recordings, or on all if there is no test set.
  Future<Numbers> evaluate(const io::LabelledAudio& data) const;
  /// Its metrics on the assistant's turns. With adapters, it also compares chosen and rejected answers.
  Future<Numbers> evaluate(const io::Chats& data) const;
  /// As `evaluate`, with the baseline, the mistakes and the columns that matter.
  Future<Report> report(const io::Table& data) const;
  /// As `evaluate`, with the baseline and the mistakes.
  Future<Report> report(const io::LabelledImages& data) const;
  /// As `evaluate`, with the baseline and the mistakes.
  Future<Report> report(const io::LabelledAudio& data) const;

  /// A copy of a language model, with the adapters that `save_adapter` or PEFT wrote to a folder.
  Future<Pipeline> with_adapter(const io::Folder& folder) const;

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

/// Reads a model file, an ONNX file that a pipeline exported, or any ONNX classifier of pictures. The model's weights
/// get that `dtype`.
Pipeline load_pipeline(std::span<const std::byte> bytes, DType dtype = DType::float32);
/// Reads any model that `pretrained::load` does, or timm's ResNet-18, with its tokenizer or its preprocessing. Its
/// weights get that `dtype`. With `bits`, they are quantized as by `nn::quantize`.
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
  /// Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap,
  /// and `epochs`, `steps`, `patience` and `validation_split` are all left to it.
  std::optional<bool> refit = {};
  /// Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon.
  std::optional<double> epsilon = {};
  /// Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number.
  std::optional<double> delta = {};
  /// With `epsilon`: the norm that each sample's gradient is clipped to.
  double max_sample_norm = 1;
  /// With `epsilon`: the data's description, as for `described_job`. Pictures and pretrained language models need none.
  io::JsonObject description = {};
};

struct TableJobOptions {
  /// "classification" or "regression". With none: classification for text, and for up to ten whole numbers.
  std::optional<std::string> task = {};
  /// Columns that the model must not see.
  std::vector<std::string> ignore = {};
  /// The kind of a column, by its name, in place of what its cells suggest: "number", "category", "text" or "date". A
  /// date's order can be stated too, as "day-first", "month-first" or "year-first".
  io::Metadata kinds = {};
  /// A column that decides which rows are held out: the latest if it holds times, and otherwise whole groups of rows
  /// that have the same value.
  std::optional<std::string> split_by = {};
  /// A pretrained encoder of text. It reads the table's columns of text, and no others.
  std::optional<Pipeline> base = {};
  /// Whether only a new last layer is fitted to that base.
  bool freeze = false;
  /// Trains adapters of this rank, in place of the whole base.
  std::optional<int64_t> lora_rank = {};
};

struct ImageJobOptions {
  /// A model to start from. Its last layer is replaced if the classes differ.
  std::optional<Pipeline> base = {};
  /// Whether only that last layer is fitted, to features that are computed once.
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

struct AudioJobOptions {
  /// Whisper, whose encoder is used, or a classifier that was trained before. With none, a small CNN is trained.
  std::optional<Pipeline> base = {};
  /// Whether only a new last layer is fitted to that base.
  bool freeze = false;
};

struct ChatJobOptions {
  /// The rank of the adapters; 0 trains the whole model.
  int64_t lora_rank = 8;
  /// The most tokens of a chat that are used.
  int64_t context = 1024;
  /// Holds the frozen base in 8 or 4 bits. With none, `load_for_chats` does so only if memory is short.
  std::optional<int64_t> bits = {};
  /// For `load_for_chats`: the dtype of the weights. With none: float32, or bfloat16 if memory is short.
  std::optional<DType> dtype = {};
};

struct DescribedJobOptions {
  /// A model to start from.
  std::optional<Pipeline> base = {};
  /// Whether only a new last layer trains.
  bool freeze = false;
  /// The rank of the adapters; 0 trains all of the base. With none: 8 for a pretrained transformer, and otherwise 0.
  std::optional<int64_t> lora_rank = {};
  /// Holds the frozen base in 8 or 4 bits.
  std::optional<int64_t> bits = {};
  /// The tokens that a language model sees at once. With none: 64, or 1024 for chats.
  std::optional<int64_t> context = {};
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
  /// The indices of the rows, files or chats that are held out; none if a test set is used for validation.
  std::vector<int64_t> validation_indices() const;
  /// How the model does on the held-out samples. After a `refit`, it is how the model did before it had seen them.
  Future<Report> report() const;

  /// Internal.
  struct Impl;
  /// Internal.
  explicit Job(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  /// Internal.
  Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<Impl> impl_;
};

/// A job that trains a network to predict one column of a table from the others.
Job table_job(const io::Table& table, std::string_view target, const TableJobOptions& options = {},
              const JobOptions& job = {});
/// A job that trains an image classifier.
Job image_job(const io::LabelledImages& images, const ImageJobOptions& options = {}, const JobOptions& job = {});
/// A job that trains a language model.
Job text_job(std::string_view text, const TextJobOptions& options = {}, const JobOptions& job = {});
/// A job that trains a classifier of recordings.
Job audio_job(const io::LabelledAudio& audio, const AudioJobOptions& options = {}, const JobOptions& job = {});
/// A job that fine-tunes a language model on the assistant's turns, or by DPO on pairs of answers.
Job chat_job(const io::Chats& chats, const Pipeline& base, const ChatJobOptions& options = {},
             const JobOptions& job = {});
/// A job for a federated run, whose data only the workers hold. It has no trainer and no report. docs/privacy.md gives
/// the form of `data`, its description.
Job described_job(const io::JsonObject& data, const DescribedJobOptions& options = {}, const JobOptions& job = {});
/// Reads the base for a `chat_job`, in the most exact form that the default device can train. If it cannot train any,
/// this fails before the weights are downloaded, and says what would fit.
Future<Pipeline> load_for_chats(const io::Folder& folder, const io::Chats& chats, const ChatJobOptions& options = {},
                                const JobOptions& job = {});

}  // namespace everygrad::tasks
