// The contents of a Table. The tasks read cells through this, without copying them.
#pragma once

#include <unordered_map>

#include "everygrad/io/table.h"
#include "io/text/csv.h"

namespace everygrad::io {

/// The number format of an earlier file, such as the training data. It settles what a later file's own cells leave
/// ambiguous.
struct NumberFormat {
  /// 0 if no cell revealed the decimal mark.
  char decimal = 0;
  char delimiter = ',';
};

struct Table::Cells {
  /// Returns the index of a column, by its exact name or else by its `caseless_key`. Throws if there is none.
  size_t find(std::string_view name) const;
  std::string_view at(size_t row, size_t column) const { return records.cell(records.list[row], sources[column]); }
  size_t size() const { return records.list.size(); }
  /// Throws a format Error that names a cell, followed by `cause`.
  [[noreturn]] void refuse(size_t row, size_t column, std::string_view cause) const;

  /// Returns a column's decimal mark: the user's choice, or else what its own cells show, or else what the other
  /// columns show. Returns 0 if all cells are ambiguous, as "1.234" and "1,234" are.
  char shown_decimal(size_t column) const;
  /// Returns the number in a cell, or NaN if it is missing. Throws if the cell is not a number, or is ambiguous.
  double number(size_t row, size_t column, const NumberFormat& earlier = {}) const;

  /// Its list holds only the data rows.
  Records records;
  std::vector<std::string> names;
  /// Each column's index within a record.
  std::vector<size_t> sources;
  std::unordered_map<std::string, size_t> by_name, by_key;
  std::vector<std::string> notes;
  /// The decimal mark that the user chose, or 0.
  char decimal = 0;

 private:
  int64_t decimal_votes(size_t column) const;

  mutable std::vector<std::optional<int64_t>> column_votes_;
  mutable std::optional<int64_t> table_votes_;
};

/// Returns a cell or a name in quote marks for a message, shortened if it is long.
std::string in_quotes(std::string_view text);

}  // namespace everygrad::io
