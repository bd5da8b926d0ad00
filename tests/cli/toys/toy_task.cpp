// A task that the library does not know: classifying short texts, with a head of its own on any decoder. It is
// registered twice: for a table, and for a text whose lines are `TEXT,LABEL`.
#include <algorithm>
#include <set>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "tasks/job.h"
#include "tasks/processor.h"

namespace everygrad::tasks {
namespace {

constexpr std::string_view kForTables = "toy-classification", kForLines = "toy-lines";
/// Every text is cut or padded to this many tokens.
constexpr int64_t kLength = 4;

io::Table table_of(const TaskData& data) {
  return data.table != nullptr ? *data.table : io::read_table(io::bytes_of(data.text), {.header = false});
}

/// A linear head on the mean of a decoder's outputs.
class Classifier : public nn::Module {
 public:
  Classifier(const ModelConfig& config, int64_t classes)
      : decoder(config.build()), head_(config.num_outputs(), classes) {
    register_module("decoder", *decoder.module);
    register_module("head", head_);
  }

  Tensor forward(const Tensor& tokens) { return head_.forward(decoder.forward(tokens).mean(1)); }

  Network decoder;

 private:
  nn::Linear head_;
};

class ToyClassification : public Task {
 public:
  Tensor tokens_of(const TaskData& data) const {
    const io::Table table = table_of(data);
    std::vector<int32_t> all;
    for (const std::string& text : table.text(text_column)) {
      std::vector<int32_t> tokens = encode_text(processor, text);
      tokens.resize(kLength);
      all.insert(all.end(), tokens.begin(), tokens.end());
    }
    return tensor(all, {table.size(), kLength});
  }

  Examples inputs(const TaskData& data) const override {
    return std::make_shared<data::TensorDataset>(data::Batch{tokens_of(data)});
  }

  Examples examples(const TaskData& data, Notes& /*notes*/) const override {
    std::vector<int32_t> labels;
    for (const std::string& label : table_of(data).text(label_column)) {
      const auto found = std::ranges::find(classes, label);
      check(found != classes.end(), "the model has no class \"", label, "\"");
      labels.push_back(static_cast<int32_t>(found - classes.begin()));
    }
    return with_targets(inputs(data), tensor(labels, labels.size()));
  }

  Network build(const ModelConfig& config) const override {
    return pretrained::network_of(std::make_shared<Classifier>(config, std::ssize(classes)));
  }

  std::vector<std::string> columns() const override { return {text_column}; }
  std::string target() const override { return label_column; }

  void visit_fields(const FieldVisitor& field, int /*version*/) override {
    field("text_column", text_column);
    field("label_column", label_column);
  }

  /// The head has an output for each class, whatever the decoder's outputs are.
  void validate(const ModelConfig& /*config*/) const override { check(classes.size() >= 2, "it has too few classes"); }

  std::string text_column, label_column;
};

Job make_job(const JobRequest& request) {
  check(request.base && request.base->input() == "text", "this task needs --from, with a language model");
  const Pipeline::Impl& base = request.base->impl();
  const io::Table table = table_of(request.data);
  const auto task = create_task<ToyClassification>(request.data.table != nullptr ? kForTables : kForLines);
  task->text_column = table.columns()[0];
  task->label_column = request.target.empty() ? table.columns().back() : table.column_name(request.target);
  const std::vector<std::string> labels = table.text(task->label_column);
  const std::set<std::string> distinct(labels.begin(), labels.end());
  task->classes.assign(distinct.begin(), distinct.end());
  task->processor = base.task().processor;

  return build_job(request.options, [&](Job::Impl& job) {
    job.set_pipeline(Pipeline::Impl({base.spec.config, task, base.spec.base_model}));
    static_cast<Classifier&>(job.pipeline->model()).decoder.module->load_state_dict(base.weights());
    job.fingerprints["base"] = base.fingerprint;
    const Split split = random_split(table.size(), job.held_out_count(table.size(), 0.2));
    job.hold_out(task->examples(request.data, job.notes), split);
    job.make_loaders({.batch_size = 16}, 100, {});
    const optim::AdamOptions adam{.lr = job.options.lr.value_or(0.02)};
    job.optimizer = std::make_unique<optim::Adam>(job.pipeline->model().parameters(), adam);
    job.make_trainer({}, concat(job.training_set.size(), " texts"));
  });
}

TaskType toy_task(std::string_view name, std::string_view input) {
  return {.name = name,
          .input = input,
          .networks = {NetworkKind::decoder},
          .sample_name = "texts",
          .extra_flags = {"--from"},
          .make_task = make_task<ToyClassification>,
          .make_job = make_job};
}

// A task of the library has a line in tasks/list.inc in place of this.
[[maybe_unused]] const TaskType& for_tables = task_types().emplace_back(toy_task(kForTables, "table"));
[[maybe_unused]] const TaskType& for_lines = task_types().emplace_back(toy_task(kForLines, "text"));

}  // namespace
}  // namespace everygrad::tasks
