// Detects columns of whole numbers that are not quantities: identifiers, which name rows, and codes, which name
// categories.
#pragma once

#include "io/text/table_cells.h"
#include "tasks/table/group_comparison.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// A column of numbers in the training rows.
struct NumberColumn {
  const io::Table::Cells& cells;
  /// The column's index in the table.
  size_t index;
  /// The rows that have a number, and their numbers.
  std::vector<int64_t> rows = {};
  std::vector<double> values = {};
};

/// Whether a range suits years, or Unix times in seconds or milliseconds. Those are often consecutive too.
bool are_times(double least, double most);

/// Whether the numbers only name their rows. A model would learn the order of the file from them.
bool is_identifier(const NumberColumn& column, const Targets& training, bool has_classes,
                   const ResponseSource& responses);

/// Whether the numbers are a code, as postal codes are: they have leading zeros, or they all have the same width and
/// predict the target in a way that does not follow their order.
bool is_code(const NumberColumn& column, const ResponseSource& responses);

}  // namespace everygrad::tasks
