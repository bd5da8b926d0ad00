// Predicting a class or a number from the text in a table's rows, with a pretrained encoder.
#pragma once

#include "tasks/table/table_steps.h"

namespace everygrad::tasks {

/// An encoder with a new last layer. The schema has the target, and the names of the columns of text.
Spec text_classification_spec(const Pipeline::Impl& base, const Schema& schema,
                              const std::vector<std::string>& classes);
Job text_classification_job(const TableRequest& request, const TableJobOptions& options, const JobOptions& job);

/// Returns a table that has a row for each text, as an encoder's pipeline reads it.
io::Table table_of_texts(const Pipeline& pipeline, const std::vector<std::string>& texts);

}  // namespace everygrad::tasks
