// The task registry. A task is one kind of problem, such as classifying images. Each is a file or a folder in tasks/,
// which defines a `Task` and a `TaskType`, and a line in tasks/list.inc.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/tasks.h"
#include "io/json_fwd.h"
#include "pretrained/family.h"
#include "tasks/examples.h"
#include "tasks/notes.h"

namespace everygrad::tasks {

using pretrained::FieldVisitor;
using pretrained::ModelConfig;
using pretrained::Network;
using pretrained::NetworkKind;
using pretrained::Processor;

class Task;
struct Spec;

/// A user's data, of the one kind that a task takes. It refers to the caller's data, so do not keep it after the call.
struct TaskData {
  const io::Table* table = nullptr;
  /// For prediction, these have no labels and no classes.
  const io::LabelledImages* images = nullptr;
  std::string_view text = {};
  /// The most tokens that a sample of the text may have. A pipeline fills in its model's limit if there is none.
  std::optional<int64_t> context = {};

  const io::LabelledAudio* recordings = nullptr;
  /// For prediction: float32 [N, samples].
  Tensor sounds = {};
  const io::Chats* chats = nullptr;
  /// Whether chosen answers are compared with rejected ones. A pipeline sets this if it has adapters.
  bool compares_answers = false;

  /// "table", "images", "audio", "chat" or "text".
  std::string_view kind() const;
};

/// The share of pairs in which adapters have made the chosen answer gain on the rejected one.
inline constexpr const char* kPreferenceAccuracy = "preference_accuracy";

/// Everything that `everygrad train` was given.
struct JobRequest {
  TaskData data;
  /// --target: the column to predict.
  std::string target = {};
  /// --from: the model to start from.
  std::optional<Pipeline> base = {};
  JobOptions options = {};
  /// The flags under each of these headings of the help. Their own `base` is empty.
  TableJobOptions table = {};
  ImageJobOptions images = {};
  TextJobOptions text = {};
  ChatJobOptions chat = {};
  /// --freeze.
  bool freeze = false;
};

/// What holds for every model of a task.
struct TaskType {
  /// Its name in model files, and for --task.
  std::string_view name;
  /// The kind of data that it takes, as in `TaskData::kind`. The command's flag for the data has the same name.
  std::string_view input;
  /// The kinds of network that it can train.
  std::vector<NetworkKind> networks;
  /// What the progress line calls its samples.
  const char* sample_name = "samples";
  /// The flags that it takes beside the general ones and those for its kind of data, such as "--from" or "--lora".
  std::vector<std::string> extra_flags = {};
  /// Whether it answers with `generate`, and not with `predict`.
  bool generates_text = false;
  /// Whether its name is left out, both of model files, where the network implies it, and of the words for --task.
  /// Only the tasks that versions 1 and 2 of the model file know may set this.
  bool is_implied = false;
  /// Further words for --task that choose it. `JobRequest::table.task` has the word that was given.
  std::vector<std::string> aliases = {};
  /// `make_task<T>`, for the task's subclass of Task.
  std::shared_ptr<Task> (*make_task)();
  /// Makes the job that trains a model, usually with `build_job` of job.h. It is null if such models are not trained.
  Job (*make_job)(const JobRequest& request);
  /// Optional: makes a model for data that is only described, as in described/description.h.
  Spec (*read_description)(const io::Json& description, const std::optional<Pipeline>& base) = nullptr;
};

/// The graph that a model is exported to ONNX as.
struct ExportedGraph {
  /// The input, for a batch of one sample.
  Shape input_shape;
  DType input_dtype;
  std::function<Tensor(const Tensor&)> forward;
};

/// One model's way from a user's data to an answer: all that surrounds the network. Its members are fitted to the
/// training data, and are saved in the model file. The defaults are those of a classifier.
class Task {
 public:
  virtual ~Task() = default;

  // Preprocessing. The data is always of the kind that the TaskType names.

  /// Labelled data, whose batches are {input, target}. They may be made later, so they must not refer to `data`.
  virtual Examples examples(const TaskData& data, Notes& notes) const = 0;
  /// Unlabelled data, with one input for each prediction. By default it throws.
  virtual Examples inputs(const TaskData& data) const;
  /// How many samples to evaluate or predict at once.
  virtual int64_t batch_size(const ModelConfig& /*config*/) const { return 64; }

  // The head, the loss and the metrics.

  /// Builds the network. An override adds layers of its own, such as a head.
  virtual Network build(const ModelConfig& config) const { return wrap(config.build()); }
  /// Adds what runs on the device before the network and after it, and has no weights.
  virtual Network wrap(Network network) const { return network; }
  /// Takes what its preprocessing must know from a pretrained model's config.
  virtual void adapt_to(const ModelConfig& /*config*/) {}
  /// The loss of a batch of `examples`. By default it is the cross-entropy over the last dimension of the output.
  virtual train::StepOutput compute_loss(const Network& network, const data::Batch& batch) const;
  /// The names of the metrics, such as "mae". The comment of `train::Metrics` lists them.
  virtual std::vector<std::string> metrics() const;
  /// Converts targets to what the network's last layer should give.
  virtual Tensor head_targets(const Tensor& targets) const { return targets; }

  // Prediction.

  /// Turns the network's output into scores, with one row for each sample. By default they are its softmax.
  virtual Tensor scores(const Tensor& output) const;
  /// Turns one sample's scores into its prediction. By default that is the class with the highest, once
  /// they are multiplied by `class_weights`.
  virtual Prediction to_prediction(std::span<const double> scores) const;
  /// The text that follows `prompt`, which has its special tokens if it `is_chat`. By default it throws. This task and
  /// the network outlive the future.
  virtual Future<std::string> generate(const Network& network, const std::string& prompt, bool is_chat,
                                       const GenerateOptions& options) const;
  /// The columns of a table that it reads, what it takes them for, and the one that it predicts.
  virtual std::vector<std::string> columns() const { return {}; }
  virtual io::Metadata column_kinds() const { return {}; }
  virtual std::string target() const { return {}; }
  /// The columns whose importance can be measured, and a batch's input with one of them moved to other rows.
  virtual std::vector<std::string> shuffled_columns() const { return {}; }
  virtual Tensor shuffle_column(const Tensor& input, const std::string& /*column*/) const { return input; }
  /// How many significant digits of a predicted number to print. The default is the precision of a float32.
  virtual int significant_digits() const { return 7; }

  // Files.

  /// Reads or writes the subclass's members, as fields of the model file's description. Its own members, below, are
  /// saved without this.
  virtual void visit_fields(const FieldVisitor& /*field*/, int /*version*/) {}
  /// Writes the fields that a checkpoint must agree with. By default those are all of them.
  virtual void write_checkpoint_fields(const FieldVisitor& field, int version) { visit_fields(field, version); }
  /// For an implied task: the earliest version of the model file that can hold its fields.
  virtual int file_version() const { return 1; }
  /// Throws a format Error if what was read from a file does not suit the network. By default each output needs a
  /// class.
  virtual void validate(const ModelConfig& config) const;
  /// By default it throws.
  virtual ExportedGraph exported_graph(const Network& network, const ModelConfig& config) const;

  const TaskType& type() const { return *type_; }
  /// A task of that type, whose members are still empty.
  static std::shared_ptr<Task> create(const TaskType& type);

  /// The names of the classes. There are none if it predicts numbers or text.
  std::vector<std::string> classes;
  /// For classes of which some are rare: what each one's probability is multiplied by, when a class is chosen.
  std::optional<std::vector<double>> class_weights;
  /// What the network needs of its images or its text. tasks/processor.h applies it.
  Processor processor;

 protected:
  /// Returns logits [N, classes] whose highest is the class that is chosen, as the metrics need them.
  Tensor weighted(const Tensor& logits) const;

 private:
  const TaskType* type_ = nullptr;
};

template <class T>
std::shared_ptr<Task> make_task() {
  return std::make_shared<T>();
}

/// The registry, in the order of list.inc. A program may append tasks of its own before it uses any.
std::list<TaskType>& task_types();
/// The task that has this `name`. Throws a format Error if there is none.
const TaskType& find_task_type(std::string_view name);
/// The first task that can train a network of this kind. It is the task of a model whose files name none.
const TaskType& default_task_type(NetworkKind kind);

/// A new task of the registered type that has this `name`. T is that type's subclass.
template <class T = Task>
std::shared_ptr<T> create_task(std::string_view name) {
  return std::static_pointer_cast<T>(Task::create(find_task_type(name)));
}

}  // namespace everygrad::tasks
