// The recipe for a table: a split, a schema that is fitted to the training rows, and a new network.
#include "io/tensors/stored.h"
#include "io/text/table_cells.h"
#include "tasks/described/private_job.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/table_steps.h"
#include "tasks/text/text_classification.h"

namespace everygrad::tasks {
namespace {

/// A table with fewer rows than this is trained on a second time, with its held-out rows.
constexpr int64_t kScarceRows = 20'000;

/// Gives the job its model and its data.
void prepare(Job::Impl& job, const TableRequest& request) {
  const auto task = create_task<TableTask>(TableTask::kName);
  TableRows rows = choose_rows(job, request, *task);
  const int64_t size = std::ssize(rows.targets.rows);
  if (job.wants_refit(size < kScarceRows)) job.refit_from_scratch();
  if (job.refit_of) {
    // A refit reads no column that the first model did not.
    const io::Metadata read = job.refit_of->task().column_kinds();
    for (const std::string& column : request.table.columns()) {
      if (!read.contains(column)) rows.choices.unseen.insert(column);
    }
  }
  task->schema = fit_schema(request.table, rows.choices, job.refit_of ? rows.targets : rows.training(),
                            rows.targets.rows, job.notes);
  set_table_model(job, task, size);
  set_table_data(job, request.table, rows.targets, rows.split);
}

/// As `prepare`, for the first recipe.
void prepare_first_recipe(Job::Impl& job, const TableRequest& request) {
  const io::Table& table = request.table;
  const auto task = create_task<TableTask>(TableTask::kName);
  SchemaChoices choices = request.choices;
  task->classes = choose_version_1_classes(table, choices.target, request.task);
  choices.has_classes = !task->classes.empty();
  task->schema = fit_version_1_schema(table, choices);
  set_table_model(job, task, table.size());

  const Targets targets = read_targets(table, task->schema, task->classes, job.notes);
  const int64_t size = std::ssize(targets.rows);
  set_table_data(job, table, targets, random_split(size, job.held_out_count(size, kHeldOutRows)));
}

/// Adam would move a rare term as fast as a common one, and so learn it by heart. A large epsilon makes it plain
/// momentum for the terms.
std::unique_ptr<optim::Optimizer> make_optimizer(nn::Module& model) {
  std::vector<optim::ParamGroup> groups(1);
  for (const auto& [name, parameter] : model.named_parameters()) {
    if (name == "terms") {
      groups.push_back({{parameter}, {{"eps", 0.5}}});
    } else {
      groups[0].params.push_back(parameter);
    }
  }
  return std::make_unique<optim::AdamW>(groups);
}

void make_table_job(Job::Impl& job, const TableRequest& request) {
  if (job.is_first_recipe) {
    prepare_first_recipe(job, request);
  } else {
    prepare(job, request);
  }
  const Task& task = job.pipeline->task();
  const bool is_large = job.all_samples.size() >= 5000;
  job.make_loaders({.batch_size = is_large ? 256 : 32}, is_large && !job.is_first_recipe ? 3000 : 2000,
                   std::pair{5, 100});
  job.optimizer = make_optimizer(job.pipeline->model());
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, job.options.lr.value_or(5e-3), optim::lr_scheduler::OneCycleLROptions{job.total_steps});
  job.make_trainer({.restore_best = true}, concat(job.training_set.size(), " rows of ", task.columns().size(),
                                                  " columns, to predict ", io::in_quotes(task.target())));
}

}  // namespace

Job table_job(const io::Table& table, std::string_view target, const TableJobOptions& options, const JobOptions& job) {
  const TableRequest request = read_table_request(table, target, options);
  if (job.epsilon) {
    check(options.ignore.empty() && options.kinds.empty() && !options.task && !options.split_by,
          "with an epsilon, the description says how the columns are read, and no column splits the rows");
    const Job made = private_job({.table = &table}, {options.base, options.freeze, options.lora_rank}, job);
    check(table.column_name(made.pipeline().target()) == request.choices.target, "the description's target is ",
          io::in_quotes(made.pipeline().target()));
    // This refuses a row that is in another order than the stated one. It would change how all the others are read.
    for (const Column& column : static_cast<const TableTask&>(made.impl().pipeline->task()).schema.columns) {
      if (column.date_part == kDateParts[0])
        fit_dates(table.cells(), table.cells().find(column.name), column.date_order.value_or(""));
    }
    return made;
  }
  if (options.base) return text_classification_job(request, options, job);
  check(!options.freeze && !options.lora_rank, "only a base can be frozen, or have adapters");
  const auto made = std::make_shared<Job::Impl>(job);
  made->start([request](Job::Impl& self) { make_table_job(self, request); });
  return Job(made);
}

}  // namespace everygrad::tasks
