// From the text of a CSV file to its records.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace everygrad::io {

/// A row of the file that holds anything.
struct Record {
  /// From 1, as a spreadsheet numbers it: a line break within quotes begins no row.
  uint32_t row;
  /// The place of its first cell among all cells.
  uint32_t first_cell;
  /// The number of its cells.
  uint32_t size;
};

/// The records of a file. Their cells are trimmed and lie end to end, which takes four bytes more for each.
struct Records {
  /// Empty past the record's end.
  std::string_view cell(const Record& record, size_t column) const {
    if (column >= record.size) return {};
    const uint32_t* bound = &bounds[record.first_cell + column];
    return {content.data() + bound[0], bound[1] - bound[0]};
  }

  char delimiter = ',';
  std::vector<Record> list = {};
  std::string content = {};
  /// Where each cell begins in `content`, and where the last ends.
  std::vector<uint32_t> bounds = {0};
};

/// Splits a text whose lines end with "\n". With no `delimiter`, it takes the one that gives the most rows one width.
/// `quoting` says whether quote marks enclose cells. With none they do, unless they would join rows into one cell.
Records split_records(std::string_view text, std::optional<char> delimiter, std::optional<bool> quoting);

}  // namespace everygrad::io
