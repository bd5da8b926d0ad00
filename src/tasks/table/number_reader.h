// Reading the numbers of a table's column.
#pragma once

#include <algorithm>
#include <cmath>

#include "io/text/written_number.h"
#include "tasks/table/categories.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// Reads a column's cells as numbers, in the way that the training file wrote them.
class NumberReader {
 public:
  NumberReader(const io::Table::Cells& cells, size_t index, const Schema& schema, const Column& column)
      : cells_(cells),
        index_(index),
        format_{column.decimal[0], schema.delimiter[0]},
        words_(column.words, NameKind::categories),
        has_words_(!column.words.empty()),
        is_boolean_(column.is_boolean) {}

  /// NaN if the number is missing. Throws an error that names the row if the cell is not a number.
  double operator()(int64_t row) {
    const std::string_view cell = cells_.at(row, index_);
    if ((has_words_ || is_boolean_) && !io::is_number(cell)) {
      if (words_.find(cell) >= 0) return NAN;
      if (const std::optional<bool> truth = is_boolean_ ? truth_of(cell) : std::nullopt) return *truth ? 1 : 0;
    }
    return cells_.number(row, index_, format_);
  }

 private:
  const io::Table::Cells& cells_;
  size_t index_;
  io::NumberFormat format_;
  NameIndex words_;
  bool has_words_, is_boolean_;
};

/// Whether a cell is a run of digits with a leading zero, such as "007". Codes are written so, and quantities are not.
inline bool has_leading_zero(std::string_view cell) {
  return cell.size() > 1 && cell[0] == '0' && cell.find_first_not_of("0123456789") == cell.npos;
}

/// The quantile of `values` at `share`, from 0 to 1. It reorders `values`.
inline double quantile(std::vector<double>& values, double share) {
  const auto nth = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace everygrad::tasks
