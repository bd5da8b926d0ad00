// Predicting a class or a number from the text in a table's rows, with a pretrained encoder.
#pragma once

#include "tasks/table/table_steps.h"

namespace everygrad::tasks {

Job text_classification_job(const TableRequest& request, const TableJobOptions& options, const JobOptions& job);

/// Returns a table that has a row for each text, as an encoder's pipeline reads it.
io::Table table_of_texts(const Pipeline& pipeline, const std::vector<std::string>& texts);

}  // namespace everygrad::tasks
