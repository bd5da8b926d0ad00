// The recipe for a table: a split, a schema that is fitted to the training rows, and a small network.
#include <algorithm>

#include "base/fingerprint.h"
#include "io/tensors/stored.h"
#include "io/text/table_cells.h"
#include "tasks/job.h"
#include "tasks/table/table_task.h"

namespace everygrad::tasks {
namespace {

constexpr double kHeldOutShare = 0.2;

/// The recipe's arguments, which the job keeps in order to run it again.
struct TableRequest {
  io::Table table;
  SchemaChoices choices;
  std::optional<std::string> task;
};

TableRequest read_request(const io::Table& table, std::string_view target, const TableJobOptions& options) {
  TableRequest request{table, {table.column_name(target)}, options.task};
  SchemaChoices& choices = request.choices;
  check(!options.task || options.task == "classification" || options.task == "regression",
        R"(the task must be "classification" or "regression", not ")", options.task.value_or(""), "\"");
  choices.unseen.insert(choices.target);
  for (const std::string& ignored : options.ignore) choices.unseen.insert(table.column_name(ignored));
  for (const auto& [column, kind] : options.kinds) {
    check(kind == "number" || kind == "category", R"(a column's kind must be "number" or "category", not )",
          io::in_quotes(kind));
    choices.kinds[table.column_name(column)] = kind;
  }
  if (const auto kind = choices.kinds.find(choices.target); kind != choices.kinds.end()) {
    request.task = kind->second == "number" ? "regression" : "classification";
    check(!options.task || options.task == request.task, "the target's kind does not suit the task");
  }
  return request;
}

void set_model(Job::Impl& job, Schema schema, std::vector<std::string> classes) {
  const auto config = ModelConfig::create(pretrained::default_family(NetworkKind::tabular));
  config->set_sizes({{encoded_width(schema)}, std::max<int64_t>(std::ssize(classes), 1)});
  const auto task = create_task<TableTask>(TableTask::kName);
  task->schema = std::move(schema);
  task->classes = std::move(classes);
  job.set_pipeline(Pipeline::Impl({config, task}));
}

const Schema& schema_of(const Job::Impl& job) { return static_cast<const TableTask&>(job.pipeline->task()).schema; }

/// Makes the model and the split, and returns the rows that are used.
Targets prepare(Job::Impl& job, const TableRequest& request, Split& split) {
  const io::Table& table = request.table;
  SchemaChoices choices = request.choices;
  job.notes = table.notes();
  const std::vector<std::string> classes = choose_classes(table, choices.target, request.task, job.notes);
  choices.has_classes = !classes.empty();
  Targets targets = read_targets(table, {.target = {choices.target}}, classes, job.notes);
  if (classes.empty()) drop_outlier_targets(table, choices.target, targets, job.notes);

  const int64_t size = std::ssize(targets.rows);
  const int64_t held = job.held_out_count(size, kHeldOutShare);
  split = classes.empty() ? random_split(size, held)
                          : stratified_split({targets.values.begin(), targets.values.end()}, held);
  std::ranges::sort(split.training);
  Targets training;
  for (const int64_t index : split.training) {
    training.rows.push_back(targets.rows[index]);
    training.values.push_back(targets.values[index]);
  }
  set_model(job, fit_schema(table, choices, training, targets.rows, job.notes), classes);
  return targets;
}

/// As `prepare`, for the first recipe.
Targets prepare_first_recipe(Job::Impl& job, const TableRequest& request, Split& split) {
  SchemaChoices choices = request.choices;
  const std::vector<std::string> classes = choose_version_1_classes(request.table, choices.target, request.task);
  choices.has_classes = !classes.empty();
  set_model(job, fit_version_1_schema(request.table, choices), classes);
  Targets targets = read_targets(request.table, schema_of(job), classes, job.notes);
  split = random_split(std::ssize(targets.rows), job.held_out_count(std::ssize(targets.rows), kHeldOutShare));
  return targets;
}

void make_table_job(Job::Impl& job, const TableRequest& request) {
  Split split;
  const Targets targets =
      job.is_first_recipe ? prepare_first_recipe(job, request, split) : prepare(job, request, split);
  const Task& task = job.pipeline->task();
  const Schema& schema = schema_of(job);
  const std::vector<float> cells = read_cells(request.table, schema, targets.rows);
  const data::Batch examples = make_examples(cells, schema, targets, !task.classes.empty());
  job.hold_out(std::make_shared<data::TensorDataset>(examples), split);
  // The user is told which rows of the table were held out, and some rows are not examples.
  for (int64_t& index : job.held_out) index = targets.rows[index];
  // The fingerprint covers only the values that are used, so the file may be saved again with another delimiter or
  // encoding.
  job.fingerprints["data"] = Fingerprint().add(std::span(cells)).add(std::span(targets.values)).text();
  job.settings_identify_data = true;

  job.make_loaders({.batch_size = targets.rows.size() < 5000 ? 32 : 256}, 2000, std::pair{5, 100});
  job.optimizer = std::make_unique<optim::AdamW>(job.pipeline->model().parameters());
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, job.options.lr.value_or(5e-3), optim::lr_scheduler::OneCycleLROptions{job.total_steps});
  job.make_trainer({.restore_best = true}, concat(job.training_set->size(), " rows of ", task.columns().size(),
                                                  " columns, to predict ", io::in_quotes(task.target())));
}

}  // namespace

Job table_job(const io::Table& table, std::string_view target, const TableJobOptions& options, const JobOptions& job) {
  const auto made = std::make_shared<Job::Impl>(job);
  made->start([request = read_request(table, target, options)](Job::Impl& self) { make_table_job(self, request); });
  return Job(made);
}

}  // namespace everygrad::tasks
