#include "tasks/table/table_steps.h"

#include <algorithm>

#include "base/check.h"
#include "base/fingerprint.h"
#include "io/text/table_cells.h"
#include "io/text/written_date.h"
#include "tasks/classes.h"
#include "tasks/table/split_by.h"
#include "tasks/table/table_network.h"

namespace everygrad::tasks {

TableRequest read_table_request(const io::Table& table, std::string_view target, const TableJobOptions& options) {
  TableRequest request{table, {table.column_name(target)}, options.task};
  SchemaChoices& choices = request.choices;
  choices.unseen.insert(choices.target);
  for (const std::string& ignored : options.ignore) choices.unseen.insert(table.column_name(ignored));
  for (const auto& [column, kind] : options.kinds) {
    check(is_column_kind(kind), "a column's kind must be ", kColumnKinds, ", not ", io::in_quotes(kind));
    choices.kinds[table.column_name(column)] = kind;
  }
  if (options.split_by) request.split_by = table.column_name(*options.split_by);
  check(request.split_by != choices.target, "the rows cannot be split by the target");
  check(!options.task || options.task == "classification" || options.task == "regression",
        R"(the task must be "classification" or "regression", not ")", options.task.value_or(""), "\"");
  if (const std::string_view kind = choices.kind_of(choices.target); !kind.empty()) {
    request.task = kind == "number" ? "regression" : "classification";
    check((kind == "number" || kind == "category") && (!options.task || options.task == request.task),
          "the target's kind does not suit the task");
  }
  return request;
}

bool is_column_kind(std::string_view kind) {
  return kind == "number" || kind == "category" || kind == "text" || kind == "date" ||
         std::ranges::count(io::kDateOrders, kind) > 0;
}

Targets TableRows::training() const {
  Targets training;
  for (const int64_t index : split.training) {
    training.rows.push_back(targets.rows[index]);
    training.values.push_back(targets.values[index]);
  }
  return training;
}

TableRows choose_rows(Job::Impl& job, const TableRequest& request, TableTask& task) {
  const io::Table& table = request.table;
  TableRows rows{.choices = request.choices};
  const std::string& target = rows.choices.target;
  job.notes = table.notes();
  task.classes = choose_classes(table, target, request.task, job.notes);
  rows.choices.has_classes = !task.classes.empty();
  rows.choices.outputs = std::max<int64_t>(std::ssize(task.classes), 1);
  rows.targets = read_targets(table, {.target = {target}}, task.classes, job.notes);
  std::vector<int64_t> labels;
  if (rows.choices.has_classes) {
    labels.assign(rows.targets.values.begin(), rows.targets.values.end());
    weigh_classes(task, class_sizes(labels, task.classes.size()), job.notes);
  } else {
    drop_outlier_targets(table, target, rows.targets, job.notes);
  }
  const int64_t size = std::ssize(rows.targets.rows), held = job.held_out_count(size, kHeldOutRows);
  rows.split = request.split_by ? split_by(table, *request.split_by, rows.targets.rows, held, rows.choices, job.notes)
               : labels.empty() ? random_split(size, held)
                                : stratified_split(labels, held);
  std::ranges::sort(rows.split.training);
  return rows;
}

Spec table_spec(const std::shared_ptr<TableTask>& task, int64_t rows) {
  const Schema& schema = task->schema;
  const auto config = ModelConfig::create(*pretrained::find_family(schema.is_version_1 ? "mlp" : "tabm"));
  const bool is_large = rows >= 5000;
  config->set_sizes({.input_shape = {schema.is_version_1 ? one_hot_width(schema) : embedded_width(schema)},
                     .num_outputs = std::max<int64_t>(std::ssize(task->classes), 1),
                     .layers = is_large ? 3 : 2,
                     .heads = 8,
                     .width = is_large ? 128 : 64,
                     .dropout = 0});
  return {config, task};
}

void set_table_data(Job::Impl& job, const io::Table& table, const Targets& targets, const Split& split) {
  const auto& task = static_cast<const TableTask&>(job.pipeline->task());
  // The fingerprint covers only the values that are used, so the file may be saved again with another delimiter or
  // encoding.
  Fingerprint fingerprint;
  job.hold_out(task.labelled_rows(table, targets, &fingerprint), split);
  // The user is told which rows of the table were held out, and some rows are not examples.
  for (int64_t& index : job.held_out) index = targets.rows[index];
  job.fingerprints["data"] = fingerprint.add(std::span(targets.values)).add<int64_t>(job.held_out).text();
  job.settings_identify_data = true;
}

}  // namespace everygrad::tasks
