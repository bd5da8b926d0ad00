// The steps that every job on a table shares, in the order in which a recipe takes them. table_job.cpp is an example.
#pragma once

#include "tasks/job.h"
#include "tasks/table/table_task.h"

namespace everygrad::tasks {

/// The share of a table's rows that is held out by default.
inline constexpr double kHeldOutRows = 0.2;

/// A job's arguments, with each column's name as the table spells it.
struct TableRequest {
  io::Table table;
  SchemaChoices choices;
  std::optional<std::string> task, split_by;
};

TableRequest read_table_request(const io::Table& table, std::string_view target, const TableJobOptions& options);

struct TableRows {
  Targets targets;
  /// Of the rows in `targets`. It is stratified if the targets are classes.
  Split split;
  SchemaChoices choices;

  /// The rows that are not held out.
  Targets training() const;
};

/// Gives the task its classes, reads the targets, and splits the rows.
TableRows choose_rows(Job::Impl& job, const TableRequest& request, TableTask& task);

/// A new network for a task whose schema and classes are set. Its size suits that many `rows`.
Spec table_spec(const std::shared_ptr<TableTask>& task, int64_t rows);
/// Gives the job such a network.
inline void set_table_model(Job::Impl& job, const std::shared_ptr<TableTask>& task, int64_t rows) {
  job.set_pipeline(Pipeline::Impl(table_spec(task, rows)));
}

/// Gives the job its training and validation sets, and a fingerprint of them. It needs the model.
void set_table_data(Job::Impl& job, const io::Table& table, const Targets& targets, const Split& split);

}  // namespace everygrad::tasks
