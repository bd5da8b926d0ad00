// Tables as people and spreadsheets save them. docs/data.md says what is understood.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct TableOptions {
  /// The character between cells. With none: a comma, a semicolon, a tab or a bar, whichever fits.
  std::optional<std::string> delimiter = {};
  /// "." or ",". With none, the numbers must show which.
  std::optional<std::string> decimal = {};
  /// Whether a row names the columns. If not, they are "column 1" and so on.
  bool header = true;
  /// As `read_text` takes it.
  std::optional<std::string> encoding = {};
  /// Whether quote marks enclose cells. With none they do, unless they would join rows into one cell.
  std::optional<bool> quoting = {};
};

/// Named columns of cells. A name may be given in any case, spacing and Unicode form.
class Table {
 public:
  /// The columns' names.
  std::vector<std::string> columns() const;
  /// The number of rows of data.
  int64_t size() const;
  /// The row of the file, from 1, that holds a row of data.
  int64_t file_row(int64_t index) const;
  /// The column's own spelling of its name. Throws if there is no such column.
  std::string column_name(std::string_view column) const;
  /// The cells of a column, without the spaces around them.
  std::vector<std::string> text(std::string_view column) const;
  /// Whether a column is meant to hold numbers: whether four in five of its cells that hold anything do.
  bool is_numeric(std::string_view column) const;
  /// The numbers of a column, with NaN for each that is missing. Throws, naming the row, at a cell that is neither.
  std::vector<double> numbers(std::string_view column) const;
  /// A line for each kind of row that was passed over, such as a title.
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

/// Reads a CSV or TSV file.
Table read_table(std::span<const std::byte> bytes, const TableOptions& options = {});

}  // namespace everygrad::io
