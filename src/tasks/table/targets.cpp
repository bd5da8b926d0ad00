// A table's target: whether it is a class or a number, and which rows have one that can be used.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>

#include "base/text.h"
#include "io/tensors/stored.h"
#include "tasks/table/number_reader.h"

namespace everygrad::tasks {
namespace {

using io::check_format;
using io::in_quotes;
using Cells = io::Table::Cells;

/// A cell's number, or nothing. It never throws, so use it only to guess, and not to read data.
std::optional<double> likely_number(const Cells& cells, int64_t row, size_t column) {
  return io::read_number(cells.at(row, column), cells.shown_decimal(column) == ',' ? ',' : '.');
}

/// Whether a cell is the sum of its column over the rows [first, last), within rounding. With `must_exceed` the cell
/// must also be larger than each of those rows. That is a quick test, since it usually fails within a few rows.
bool is_sum(const Cells& cells, int64_t row, size_t column, int64_t first, int64_t last, bool must_exceed) {
  const std::optional<double> total = likely_number(cells, row, column);
  if (!total) return false;
  double sum = 0;
  for (int64_t other = first; other < last; ++other) {
    const double number = likely_number(cells, other, column).value_or(0);
    if (must_exceed && std::abs(number) >= std::abs(*total)) return false;
    sum += number;
  }
  return std::abs(sum - *total) <= 0.002 * std::abs(*total);
}

/// Whether at least half of a row's numbers are the sums of the rows [first, last).
bool holds_totals(const Cells& cells, int64_t row, int64_t first, int64_t last) {
  const auto count_sums = [&](bool must_exceed) {
    size_t sums = 0;
    for (size_t i = 0; i < cells.names.size(); ++i) sums += is_sum(cells, row, i, first, last, must_exceed) ? 1 : 0;
    return sums;
  };
  size_t numbers = 0;
  for (size_t i = 0; i < cells.names.size(); ++i) numbers += io::is_number(cells.at(row, i)) ? 1 : 0;
  return count_sums(true) > 0 && 2 * count_sums(false) >= numbers;
}

/// Every row except a row of totals at the top or the bottom. Up to two rows below a bottom row of totals, such as a
/// row of means, are left out too.
std::vector<int64_t> rows_without_totals(const io::Table& table, Notes& notes) {
  constexpr int64_t kMinRows = 10, kMaxSummaries = 3;
  std::vector<int64_t> rows = all_rows(table);
  const int64_t size = table.size();
  if (size < kMinRows) return rows;
  const auto leave_out = [&](int64_t first, int64_t last) {
    notes.push_back(concat("left out row ", table.file_row(first), ", which holds the totals of the others",
                           last > first + 1 ? ", and the rows below it" : ""));
    rows.erase(rows.begin() + first, rows.begin() + last);
    return rows;
  };
  for (int64_t row = size - kMaxSummaries; row < size; ++row) {
    if (holds_totals(table.cells(), row, 0, row)) return leave_out(row, size);
  }
  return holds_totals(table.cells(), 0, 1, size) ? leave_out(0, 1) : rows;
}

/// A table's first columns as response variables. If they differ between two spellings of a label, those are two
/// classes.
ResponseSource feature_responses(const Cells& cells, size_t target) {
  return [&cells, target](const std::vector<int64_t>& rows) {
    constexpr size_t kMaxColumns = 64;
    std::vector<Response> responses;
    for (size_t column = 0; column < std::min(cells.names.size(), kMaxColumns); ++column) {
      if (column == target) continue;
      std::vector<double> numbers, kinds;
      std::map<std::string_view, double> group_numbers;
      for (const int64_t row : rows) {
        numbers.push_back(likely_number(cells, row, column).value_or(-DBL_MAX));
        kinds.push_back(group_numbers.try_emplace(cells.at(row, column), group_numbers.size()).first->second);
      }
      // A column that runs in order, as row numbers and dates do, shows only that the spelling changed over time.
      if (group_numbers.size() > rows.size() / 2 && std::ranges::is_sorted(numbers)) continue;
      const bool is_text = 2 * std::ranges::count(numbers, -DBL_MAX) > std::ssize(rows);
      for (Response& response : responses_of(is_text ? kinds : numbers, is_text))
        responses.push_back(std::move(response));
    }
    return responses;
  };
}

/// Whether a column of numbers names classes: a few whole numbers, or codes with leading zeros.
bool numbers_are_classes(const Cells& cells, size_t column, const std::vector<int64_t>& rows) {
  std::set<double> distinct;
  bool has_zeros = false;
  for (const int64_t row : rows) {
    const std::optional<double> number = likely_number(cells, row, column);
    if (!number) continue;
    if (*number != std::floor(*number) || distinct.size() > kMaxClasses) return false;
    distinct.insert(*number);
    has_zeros = has_zeros || has_leading_zero(cells.at(row, column));
  }
  return distinct.size() <= kMaxWholeClasses || (has_zeros && 2 * distinct.size() <= rows.size());
}

}  // namespace

std::vector<std::string> choose_classes(const io::Table& table, const std::string& target,
                                        const std::optional<std::string>& task, Notes& notes) {
  if (task == "regression") return {};
  const Cells& cells = table.cells();
  const size_t column = cells.find(target);
  // `read_targets` makes the same notes later.
  Notes discarded;
  std::vector<int64_t> rows = rows_without_totals(table, discarded);
  const bool is_numeric = table.is_numeric(target);
  if (!task && is_numeric && !numbers_are_classes(cells, column, rows)) return {};

  // Among words, "NA" may be a class. Among numbers, only "None" may be: the class of no damage, beside 1 and 2.
  std::erase_if(rows, [&](int64_t row) {
    const std::string_view cell = cells.at(row, column);
    return cell.empty() || (is_numeric && io::is_missing(cell) && !same_but_for_case(cell, "None"));
  });
  const std::vector<Category> found =
      find_categories(cells, column, rows, NameKind::classes, feature_responses(cells, column));
  check_format(found.size() >= 2, "the column ", in_quotes(target), " has fewer than two different values");
  check_format(found.size() <= kMaxClasses && std::ssize(found) < table.size(), "the column ", in_quotes(target),
               " has ", found.size(), " different values in ", table.size(), " rows, which is too many for classes");
  if (!task && is_numeric) {
    notes.push_back(concat(in_quotes(target), " holds ", found.size(),
                           " whole numbers, which are taken for classes unless the task is regression"));
  }
  std::vector<std::string> classes;
  for (const auto& [name, count, other_spellings] : found) {
    classes.push_back(name);
    if (io::is_missing(name))
      notes.push_back(
          concat(in_quotes(name), " is taken for a class; empty those cells if it means that none is known"));
    for (const std::string& other : other_spellings)
      notes.push_back(concat("the label ", in_quotes(other), " is taken for ", in_quotes(name)));
  }
  std::ranges::sort(classes);
  return classes;
}

Targets read_targets(const io::Table& table, const Schema& schema, const std::vector<std::string>& classes,
                     Notes& notes) {
  const Cells& cells = table.cells();
  const size_t column = cells.find(schema.target.name);
  NameIndex class_names(classes, NameKind::classes);
  NumberReader read_number(cells, column, schema, schema.target);
  const auto read_class = [&](int64_t row) -> double {
    const std::string_view cell = cells.at(row, column);
    const int32_t index = cell.empty() ? -1 : class_names.find(cell);
    if (index < 0 && !io::is_missing(cell))
      fail(ErrorKind::format, "row ", table.file_row(row), ": the model has no class ", in_quotes(cell));
    return index < 0 ? NAN : static_cast<double>(index);
  };
  const std::vector<int64_t> rows = schema.is_version_1 ? all_rows(table) : rows_without_totals(table, notes);
  Targets targets;
  for (const int64_t row : rows) {
    const double value = classes.empty() ? read_number(row) : read_class(row);
    if (std::isnan(value)) continue;
    if (std::abs(value) > FLT_MAX) cells.refuse(row, column, "is too large");
    targets.rows.push_back(row);
    targets.values.push_back(value);
  }
  const std::string name = in_quotes(schema.target.name);
  check_format(!targets.rows.empty(), "no row has anything in the column ", name);
  if (const size_t without = rows.size() - targets.rows.size(); without > 0)
    notes.push_back(
        concat("left out ", without, without == 1 ? " row that has" : " rows that have", " nothing in ", name));
  return targets;
}

void drop_outlier_targets(const io::Table& table, const std::string& target, Targets& targets, Notes& notes) {
  // Outliers are at most a tenth of the rows, and lie over 20 times as far from the median as any other target does.
  constexpr double kMinDistanceRatio = 20;
  constexpr size_t kRowsPerOutlier = 10;
  std::vector<double> distances = targets.values;
  const double median = quantile(distances, 0.5);
  for (double& distance : distances) distance = std::abs(distance - median);
  std::erase(distances, 0.0);
  std::ranges::sort(distances, std::greater());
  double limit = INFINITY;
  for (size_t outliers = 1; outliers <= distances.size() / kRowsPerOutlier; ++outliers) {
    if (distances[outliers - 1] > kMinDistanceRatio * distances[outliers]) limit = distances[outliers];
  }
  Targets kept;
  std::optional<size_t> first;
  for (size_t i = 0; i < targets.rows.size(); ++i) {
    if (std::abs(targets.values[i] - median) > limit) {
      first = first.value_or(i);
      continue;
    }
    kept.rows.push_back(targets.rows[i]);
    kept.values.push_back(targets.values[i]);
  }
  if (!first) return;
  const size_t others = targets.rows.size() - kept.rows.size() - 1;
  notes.push_back(concat("left out row ", table.file_row(targets.rows[*first]), ", whose ", in_quotes(target), " of ",
                         targets.values[*first], " lies far beyond the rest",
                         others > 0 ? concat(", and ", others, " more like it") : ""));
  targets = std::move(kept);
}

}  // namespace everygrad::tasks
