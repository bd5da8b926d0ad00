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
  /// Adds a column, whose cells are at the index `source` of each record.
  void add_column(const std::string& name, size_t source);
  std::string_view at(size_t row, size_t column) const { return records.cell(records.list[row], sources[column]); }
  size_t size() const { return records.list.size(); }
  /// Throws a format Error that names a cell, followed by `cause`.
  [[noreturn]] void refuse(size_t row, size_t column, std::string_view cause) const;

  /// Returns a column's decimal mark: the user's choice, or else what its own cells show, or else what the other
  /// columns show. Returns 0 if all cells are ambiguous, as "1.234" and "1,234" are.
  char shown_decimal(std::optional<size_t> column) const;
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

/// Limits a table's size. Short rows are padded, so a file of few `bytes` could otherwise describe a huge table.
void check_extent(uint64_t columns, uint64_t rows, uint64_t bytes);
/// Fills an empty table with the objects of a JSON Lines file.
void read_json_table(std::string_view text, Table::Cells& table);
/// Returns a table of one column, with a row for each line of a text that is not blank.
Table table_of_lines(const std::string& column, std::string_view text);

/// Returns at most about `size` bytes of a text, with "…" in place of the rest.
std::string shortened(std::string_view text, size_t size);
/// Returns a cell or a name in quote marks for a message, shortened if it is long.
std::string in_quotes(std::string_view text);

}  // namespace everygrad::io
