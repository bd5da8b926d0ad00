// From the text of a CSV file to its records.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace everygrad::io {

struct Record {
  /// From 1, as a spreadsheet numbers it: a line break within quotes begins no row.
  int64_t row;
  std::vector<std::string> cells;
};

struct Records {
  char delimiter;
  /// Those that hold anything, with their cells trimmed.
  std::vector<Record> records;
};

/// Splits a text whose lines end with "\n". With no `delimiter`, it takes the one that gives the most rows one width.
Records split_records(std::string_view text, std::optional<char> delimiter);

}  // namespace everygrad::io
