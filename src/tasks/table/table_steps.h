// The steps that every job on a table shares, in the order in which a recipe takes them. table_job.cpp is an example.
// After the first step comes `read_targets`, of schema.h.
#pragma once

#include "tasks/job.h"
#include "tasks/table/table_task.h"

namespace everygrad::tasks {

/// The share of a table's rows that is held out by default.
inline constexpr double kHeldOutRows = 0.2;

/// Reads which column is the target, which are ignored, and which have a stated kind.
SchemaChoices read_schema_choices(const io::Table& table, std::string_view target, const TableJobOptions& options);

struct FittedSchema {
  Schema schema;
  /// Of the rows in `targets`. It is stratified if the targets are classes.
  Split split;
};

/// Splits the rows that `read_targets` found, and fits a schema to the training rows alone.
FittedSchema split_and_fit_schema(Job::Impl& job, const io::Table& table, const SchemaChoices& choices,
                                  const Targets& targets);

/// Gives the job a new network for a task whose schema and classes are set.
void set_table_model(Job::Impl& job, const std::shared_ptr<TableTask>& task);

/// Gives the job its training and validation sets, and a fingerprint of them. It needs the model.
void set_table_data(Job::Impl& job, const io::Table& table, const Targets& targets, const Split& split);

}  // namespace everygrad::tasks
