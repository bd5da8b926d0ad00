// The recipe for a table: a split, a schema that is fitted to the training rows, and a small network.
#include "io/tensors/stored.h"
#include "io/text/table_cells.h"
#include "tasks/table/table_steps.h"

namespace everygrad::tasks {
namespace {

/// The recipe's arguments, which the job keeps in order to run it again.
struct TableRequest {
  io::Table table;
  SchemaChoices choices;
  std::optional<std::string> task;
};

TableRequest read_request(const io::Table& table, std::string_view target, const TableJobOptions& options) {
  TableRequest request{table, read_schema_choices(table, target, options), options.task};
  const SchemaChoices& choices = request.choices;
  check(!options.task || options.task == "classification" || options.task == "regression",
        R"(the task must be "classification" or "regression", not ")", options.task.value_or(""), "\"");
  if (const auto kind = choices.kinds.find(choices.target); kind != choices.kinds.end()) {
    request.task = kind->second == "number" ? "regression" : "classification";
    check(!options.task || options.task == request.task, "the target's kind does not suit the task");
  }
  return request;
}

/// Gives the job its model and its data.
void prepare(Job::Impl& job, const TableRequest& request) {
  const io::Table& table = request.table;
  const auto task = create_task<TableTask>(TableTask::kName);
  SchemaChoices choices = request.choices;
  job.notes = table.notes();
  task->classes = choose_classes(table, choices.target, request.task, job.notes);
  choices.has_classes = !task->classes.empty();
  Targets targets = read_targets(table, {.target = {choices.target}}, task->classes, job.notes);
  if (!choices.has_classes) drop_outlier_targets(table, choices.target, targets, job.notes);

  FittedSchema fitted = split_and_fit_schema(job, table, choices, targets);
  task->schema = std::move(fitted.schema);
  set_table_model(job, task);
  set_table_data(job, table, targets, fitted.split);
}

/// As `prepare`, for the first recipe.
void prepare_first_recipe(Job::Impl& job, const TableRequest& request) {
  const io::Table& table = request.table;
  const auto task = create_task<TableTask>(TableTask::kName);
  SchemaChoices choices = request.choices;
  task->classes = choose_version_1_classes(table, choices.target, request.task);
  choices.has_classes = !task->classes.empty();
  task->schema = fit_version_1_schema(table, choices);
  set_table_model(job, task);

  const Targets targets = read_targets(table, task->schema, task->classes, job.notes);
  const int64_t size = std::ssize(targets.rows);
  set_table_data(job, table, targets, random_split(size, job.held_out_count(size, kHeldOutRows)));
}

void make_table_job(Job::Impl& job, const TableRequest& request) {
  if (job.is_first_recipe) {
    prepare_first_recipe(job, request);
  } else {
    prepare(job, request);
  }
  const Task& task = job.pipeline->task();
  const int64_t rows = job.training_set->size() + std::ssize(job.held_out);
  job.make_loaders({.batch_size = rows < 5000 ? 32 : 256}, 2000, std::pair{5, 100});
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
