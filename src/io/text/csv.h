// Splits the text of a CSV file into records.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace everygrad::io {

/// A row of the file that is not blank.
struct Record {
  /// The row number, from 1, as a spreadsheet shows it: a line break inside quotes does not start a new row.
  uint32_t row;
  /// The index of its first cell among all the cells of the file.
  uint32_t first_cell;
  /// The number of its cells.
  uint32_t size;
};

/// The records of a file. The cells are trimmed and concatenated, so each takes only four bytes beyond its text.
struct Records {
  /// Returns an empty cell for a column past the record's end.
  std::string_view cell(const Record& record, size_t column) const {
    if (column >= record.size) return {};
    const uint32_t* bound = &bounds[record.first_cell + column];
    return {content.data() + bound[0], bound[1] - bound[0]};
  }

  /// Appends a record, unless all of its cells are blank.
  void add(uint32_t row, const std::vector<std::string>& cells);
  /// Gives each record empty cells, until it has this many.
  void pad_to(size_t width);

  char delimiter = ',';
  std::vector<Record> list = {};
  std::string content = {};
  /// Where each cell begins in `content`, and where the last ends.
  std::vector<uint32_t> bounds = {0};
};

/// Splits a text whose lines end with "\n". Without `delimiter`, it picks the one that gives the most rows the same
/// width. `quoting` says whether quote marks enclose cells. By default they do, unless that would join rows into one
/// cell.
Records split_records(std::string_view text, std::optional<char> delimiter, std::optional<bool> quoting);

}  // namespace everygrad::io
