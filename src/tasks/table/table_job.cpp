// A table's recipe: a split, a schema that is fitted to the training rows, and an MLP.
#include <algorithm>

#include "base/fingerprint.h"
#include "io/tensors/stored.h"
#include "io/text/table_cells.h"
#include "tasks/job.h"

namespace everygrad::tasks {
namespace {

constexpr double kHeldOut = 0.2;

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

void set_model(Job::Parts& parts, Schema schema, std::vector<std::string> classes) {
  const models::MLPOptions sizes{encoded_width(schema), {64, 64}, std::max<int64_t>(std::ssize(classes), 1)};
  parts.set_pipeline(
      Pipeline::Parts({.architecture = sizes, .classes = std::move(classes), .table = std::move(schema)}));
}

/// Each of these two makes the model and the split, and gives the rows that are used.
Targets prepare(Job::Parts& parts, const TableRequest& request, Split& split) {
  const io::Table& table = request.table;
  SchemaChoices choices = request.choices;
  parts.notes = table.notes();
  const std::vector<std::string> classes = choose_classes(table, choices.target, request.task, parts.notes);
  choices.has_classes = !classes.empty();
  Targets targets = read_targets(table, {.target = {choices.target}}, classes, parts.notes);
  if (classes.empty()) drop_wild_targets(table, choices.target, targets, parts.notes);

  const int64_t size = std::ssize(targets.rows), held = parts.held_out_count(size, kHeldOut);
  split = classes.empty() ? random_split(size, held)
                          : stratified_split({targets.values.begin(), targets.values.end()}, held);
  std::ranges::sort(split.training);
  Targets training;
  for (const int64_t index : split.training) {
    training.rows.push_back(targets.rows[index]);
    training.values.push_back(targets.values[index]);
  }
  set_model(parts, fit_schema(table, choices, training, targets.rows, parts.notes), classes);
  return targets;
}

Targets prepare_first_recipe(Job::Parts& parts, const TableRequest& request, Split& split) {
  SchemaChoices choices = request.choices;
  const std::vector<std::string> classes = choose_version_1_classes(request.table, choices.target, request.task);
  choices.has_classes = !classes.empty();
  set_model(parts, fit_version_1_schema(request.table, choices), classes);
  Targets targets = read_targets(request.table, parts.pipeline->spec.table, classes, parts.notes);
  split = random_split(std::ssize(targets.rows), parts.held_out_count(std::ssize(targets.rows), kHeldOut));
  return targets;
}

void make_table_job(Job::Parts& parts, const TableRequest& request) {
  Split split;
  const Targets targets = (parts.is_first_recipe ? prepare_first_recipe : prepare)(parts, request, split);
  const Spec& spec = parts.pipeline->spec;
  const std::vector<float> cells = read_cells(request.table, spec.table, targets.rows);
  parts.hold_out(
      std::make_shared<data::TensorDataset>(make_examples(cells, spec.table, targets, !spec.classes.empty())), split);
  for (int64_t& index : parts.held_out) index = targets.rows[index];
  // It covers only what is used, so the file may be saved again with another delimiter or encoding.
  parts.identity["data"] = Fingerprint().add(std::span(cells)).add(std::span(targets.values)).text();

  parts.load({.batch_size = targets.rows.size() < 5000 ? 32 : 256}, 2000, std::pair{5, 100});
  parts.optimizer = std::make_unique<optim::AdamW>(parts.pipeline->model->parameters());
  parts.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *parts.optimizer, parts.options.lr.value_or(5e-3), optim::lr_scheduler::OneCycleLROptions{parts.total_steps});
  parts.finish({.restore_best = true},
               concat(parts.training_set->size(), " rows of ", Pipeline(parts.pipeline).columns().size(),
                      " columns, to predict ", io::in_quotes(spec.table.target.name)));
}

}  // namespace

Job table_job(const io::Table& table, std::string_view target, const TableJobOptions& options, const JobOptions& job) {
  const auto parts = std::make_shared<Job::Parts>(job);
  parts->start([request = read_request(table, target, options)](Job::Parts& own) { make_table_job(own, request); });
  return Job(parts);
}

}  // namespace everygrad::tasks
