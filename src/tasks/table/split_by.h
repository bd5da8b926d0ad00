// Holds out rows by a column, so that the held-out figures say how a model does on later rows, or on new groups.
#pragma once

#include "tasks/split.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// Holds out about `count` of `rows`, and never parts rows that have the same value. The indices are into `rows`. A
/// column of groups is added to those that the model must not see.
Split split_by(const io::Table& table, const std::string& column, const std::vector<int64_t>& rows, int64_t count,
               SchemaChoices& choices, Notes& notes);

}  // namespace everygrad::tasks
