// What a Table holds. The tasks read its cells through this, with no copy.
#pragma once

#include <unordered_map>

#include "everygrad/io/table.h"
#include "io/text/csv.h"

namespace everygrad::io {

/// How an earlier file wrote its numbers. A later one is read likewise, where its own cells leave that open.
struct NumberFormat {
  /// 0 if no cell showed it.
  char decimal = 0;
  char delimiter = ',';
};

struct Table::Cells {
  /// The place of a column, by its exact name or else however it is spelt. Throws if there is none.
  size_t find(std::string_view name) const;
  std::string_view at(size_t row, size_t column) const { return records.cell(records.list[row], sources[column]); }
  size_t size() const { return records.list.size(); }
  /// Throws a format Error that names a cell, and then gives `cause`.
  [[noreturn]] void refuse(size_t row, size_t column, std::string_view cause) const;

  /// The decimal mark of a column: the one that was given, or that its cells show, or else the other columns' do.
  /// "1.234" and "1,234" show nothing, and then it is 0.
  char shown_decimal(size_t column) const;
  /// The number in a cell, or NaN if it is missing. Throws if it is neither, or if it could be read in two ways.
  double number(size_t row, size_t column, const NumberFormat& earlier = {}) const;

  /// Only the rows of data are in its list.
  Records records;
  std::vector<std::string> names;
  /// Each column's place in a record.
  std::vector<size_t> sources;
  std::unordered_map<std::string, size_t> by_name, by_key;
  std::vector<std::string> notes;
  /// The user's choice, or 0.
  char decimal = 0;

 private:
  int64_t leaning(size_t column) const;

  mutable std::vector<std::optional<int64_t>> leanings_;
  mutable std::optional<int64_t> table_leaning_;
};

/// A cell or a name in quote marks, shortened if it is long.
std::string in_quotes(std::string_view text);

}  // namespace everygrad::io
