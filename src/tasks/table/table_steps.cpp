#include "tasks/table/table_steps.h"

#include <algorithm>

#include "base/check.h"
#include "base/fingerprint.h"
#include "io/text/table_cells.h"

namespace everygrad::tasks {

SchemaChoices read_schema_choices(const io::Table& table, std::string_view target, const TableJobOptions& options) {
  SchemaChoices choices{table.column_name(target)};
  choices.unseen.insert(choices.target);
  for (const std::string& ignored : options.ignore) choices.unseen.insert(table.column_name(ignored));
  for (const auto& [column, kind] : options.kinds) {
    check(kind == "number" || kind == "category", R"(a column's kind must be "number" or "category", not )",
          io::in_quotes(kind));
    choices.kinds[table.column_name(column)] = kind;
  }
  return choices;
}

FittedSchema split_and_fit_schema(Job::Impl& job, const io::Table& table, const SchemaChoices& choices,
                                  const Targets& targets) {
  const int64_t size = std::ssize(targets.rows);
  const int64_t held = job.held_out_count(size, kHeldOutRows);
  Split split = choices.has_classes ? stratified_split({targets.values.begin(), targets.values.end()}, held)
                                    : random_split(size, held);
  std::ranges::sort(split.training);
  Targets training;
  for (const int64_t index : split.training) {
    training.rows.push_back(targets.rows[index]);
    training.values.push_back(targets.values[index]);
  }
  return {fit_schema(table, choices, training, targets.rows, job.notes), std::move(split)};
}

void set_table_model(Job::Impl& job, const std::shared_ptr<TableTask>& task) {
  const auto config = ModelConfig::create(pretrained::default_family(NetworkKind::tabular));
  config->set_sizes({{encoded_width(task->schema)}, std::max<int64_t>(std::ssize(task->classes), 1)});
  job.set_pipeline(Pipeline::Impl({config, task}));
}

void set_table_data(Job::Impl& job, const io::Table& table, const Targets& targets, const Split& split) {
  const auto& task = static_cast<const TableTask&>(job.pipeline->task());
  const std::vector<float> cells = read_cells(table, task.schema, targets.rows);
  const data::Batch examples = make_examples(cells, task.schema, targets, !task.classes.empty());
  job.hold_out(std::make_shared<data::TensorDataset>(examples), split);
  // The user is told which rows of the table were held out, and some rows are not examples.
  for (int64_t& index : job.held_out) index = targets.rows[index];
  // The fingerprint covers only the values that are used, so the file may be saved again with another delimiter or
  // encoding.
  job.fingerprints["data"] = Fingerprint().add(std::span(cells)).add(std::span(targets.values)).text();
  job.settings_identify_data = true;
}

}  // namespace everygrad::tasks
