#include "tasks/task.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"

namespace everygrad::tasks {

#define EVERYGRAD_TASK(function) TaskType function();
#include "tasks/list.inc"
#undef EVERYGRAD_TASK

std::list<TaskType>& task_types() {
  // The library is static, so the linker would drop a task that only registered itself from its own file.
  static std::list<TaskType> registry = {
#define EVERYGRAD_TASK(function) function(),
#include "tasks/list.inc"
#undef EVERYGRAD_TASK
  };
  return registry;
}

const TaskType& find_task_type(std::string_view name) {
  const auto found = std::ranges::find(task_types(), name, &TaskType::name);
  io::check_format(found != task_types().end(), "it is of the unknown task \"", name, "\"");
  return *found;
}

const TaskType& default_task_type(NetworkKind kind) {
  for (const TaskType& type : task_types()) {
    if (std::ranges::count(type.networks, kind) > 0) return type;
  }
  fail(ErrorKind::format, "no task takes a network of its kind");
}

std::shared_ptr<Task> Task::create(const TaskType& type) {
  std::shared_ptr<Task> task = type.make_task();
  task->type_ = &type;
  return task;
}

std::string_view TaskData::kind() const {
  if (recordings != nullptr || sounds.defined()) return "audio";
  return table != nullptr ? "table" : images != nullptr ? "images" : chats != nullptr ? "chat" : "text";
}

Tensor Task::weighted(const Tensor& logits) const {
  if (!class_weights) return logits;
  return logits.detach() + tensor(*class_weights, class_weights->size(), {DType::float32, logits.device()}).log();
}

Examples Task::inputs(const TaskData& /*data*/) const {
  fail(ErrorKind::invalid_argument, "a model for ", type().name, " does not predict");
}

train::StepOutput Task::compute_loss(const Network& network, const data::Batch& batch) const {
  const Tensor logits = network.forward(batch[0]).flatten(0, -2);
  const Tensor labels = batch[1].flatten();
  return {cross_entropy(logits, labels), weighted(logits), labels};
}

std::vector<std::string> Task::metrics() const {
  constexpr size_t kLargestConfusionMatrix = 100;
  return {"accuracy", "f1", classes.size() <= kLargestConfusionMatrix ? "confusion_matrix" : "top5_accuracy"};
}

Tensor Task::scores(const Tensor& output) const { return output.softmax(1); }

Prediction Task::to_prediction(std::span<const double> scores) const {
  check(scores.size() == classes.size(), "the model gave ", scores.size(), " scores for ", classes.size(), " classes");
  const auto weighted_score = [&](size_t i) { return scores[i] * (class_weights ? (*class_weights)[i] : 1); };
  size_t best = 0;
  for (size_t i = 1; i < scores.size(); ++i) best = weighted_score(i) > weighted_score(best) ? i : best;
  return {classes[best], scores[best], {scores.begin(), scores.end()}};
}

Future<std::string> Task::generate(const Network& /*network*/, const std::string& /*prompt*/, bool /*is_chat*/,
                                   const GenerateOptions& /*options*/) const {
  fail(ErrorKind::invalid_argument, "a model for ", type().name, " does not generate text");
}

void Task::validate(const ModelConfig& config) const {
  io::check_format(!classes.empty() && config.num_outputs() == std::ssize(classes), "it names ", classes.size(),
                   " classes for ", config.num_outputs(), " outputs");
}

ExportedGraph Task::exported_graph(const Network& /*network*/, const ModelConfig& /*config*/) const {
  fail(ErrorKind::invalid_argument, "a model for ", type().name, " cannot be exported to ONNX");
}

}  // namespace everygrad::tasks
