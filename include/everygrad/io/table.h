// Reads tables from CSV, TSV, JSON Lines and .xlsx files. docs/data.md lists the supported variations.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct TableOptions {
  /// The character between cells. By default it is detected: a comma, a semicolon, a tab or a vertical bar.
  std::optional<std::string> delimiter = {};
  /// The decimal mark, "." or ",". By default it is inferred from the numbers, and an ambiguous number is an error.
  std::optional<std::string> decimal = {};
  /// Whether the file has a header row. If not, the columns are named "column 1" and so on.
  bool header = true;
  /// The text encoding, as in `read_text`.
  std::optional<std::string> encoding = {};
  /// Whether quotation marks enclose cells. By default they do, unless that would merge rows into one cell.
  std::optional<bool> quoting = {};
  /// The name of a workbook's sheet. Defaults to the first that is visible.
  std::optional<std::string> sheet = {};
};

/// A table with named columns. Column lookup ignores case, spacing and Unicode normalisation form.
class Table {
 public:
  /// Returns the column names.
  std::vector<std::string> columns() const;
  /// Returns the number of data rows.
  int64_t size() const;
  /// Returns the 1-based row number in the file of data row `index`.
  int64_t file_row(int64_t index) const;
  /// Returns a column's name as the file spells it. Throws if there is no such column.
  std::string column_name(std::string_view column) const;
  /// Returns a column's cells, with surrounding spaces removed.
  std::vector<std::string> text(std::string_view column) const;
  /// Returns true if at least 80% of a column's non-empty cells are numbers.
  bool is_numeric(std::string_view column) const;
  /// Returns a column as numbers, with NaN for missing values. Any other cell throws an error that names its row.
  std::vector<double> numbers(std::string_view column) const;
  /// Returns the decimal mark that most of its numbers show, "." or ",", or "" if they show none.
  std::string decimal() const;
  /// Returns one message for each kind of row that was skipped, such as a title.
  std::vector<std::string> notes() const;

  /// Internal.
  struct Cells;
  /// Internal.
  explicit Table(std::shared_ptr<const Cells> cells) : cells_(std::move(cells)) {}
  /// Internal.
  const Cells& cells() const { return *cells_; }

 private:
  std::shared_ptr<const Cells> cells_;
};

/// Reads a CSV, TSV or JSON Lines file.
Table read_table(std::span<const std::byte> bytes, const TableOptions& options = {});
/// Reads any of those, gzipped or not, or an .xlsx workbook.
Future<Table> open_table(std::span<const std::byte> bytes, const TableOptions& options = {});

}  // namespace everygrad::io
