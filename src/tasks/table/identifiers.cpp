#include "tasks/table/identifiers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/text/spelling.h"
#include "tasks/table/number_reader.h"

namespace everygrad::tasks {
namespace {

std::vector<double> distinct_values(const NumberColumn& column) {
  std::vector<double> distinct = column.values;
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  return distinct;
}

/// Whether the target differs between the deciles of a column.
bool predicts_target(const NumberColumn& column, const std::vector<double>& distinct, const ResponseSource& responses) {
  std::vector<double> deciles;
  deciles.reserve(column.values.size());
  for (const double value : column.values) {
    const int64_t decile = 10 * (std::ranges::lower_bound(distinct, value) - distinct.begin()) / std::ssize(distinct);
    deciles.push_back(static_cast<double>(decile));
  }
  return compare_groups(column.rows, deciles, responses).is_significant();
}

/// Whether the targets only rise, or only fall, with the column, as they do with the row number of a sorted file.
bool orders_targets(const NumberColumn& column, const Targets& training) {
  std::vector<size_t> order(column.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return column.values[i]; });
  const auto target = [&](size_t i) { return training.values[i]; };
  return std::ranges::is_sorted(order, std::less(), target) || std::ranges::is_sorted(order, std::greater(), target);
}

/// Whether the column is the row number, from 0 or from 1.
bool counts_rows(const NumberColumn& column) {
  const double first = column.values[0] - static_cast<double>(column.rows[0]);
  for (size_t i = 0; i < column.rows.size(); ++i) {
    if (column.values[i] != first + static_cast<double>(column.rows[i])) return false;
  }
  return first == 0 || first == 1;
}

/// Whether a name is like "id", "customer_id" and "OrderID", but not "paid".
bool is_named_as_identifier(std::string_view name) {
  return io::caseless_key(name) == "id" || name.ends_with("Id") || name.ends_with("ID") || name.ends_with("_id") ||
         name.ends_with(" id") || name.ends_with(".id");
}

}  // namespace

bool are_times(double least, double most) {
  return (least >= 1700 && most <= 2100) || (least >= 1e9 && most <= 2.2e9) || (least >= 1e12 && most <= 2.2e12);
}

bool is_identifier(const NumberColumn& column, const Targets& training, bool has_classes,
                   const ResponseSource& responses) {
  const auto is_whole = [](double value) { return value == std::floor(value); };
  if (column.rows.size() != training.rows.size() || !std::ranges::all_of(column.values, is_whole)) return false;
  const std::vector<double> distinct = distinct_values(column);
  const auto count = static_cast<double>(distinct.size());
  const double range = distinct.back() - distinct.front() + 1;
  if (distinct.size() < column.values.size()) return false;
  if (counts_rows(column) || is_named_as_identifier(column.cells.names[column.index])) return true;
  if (are_times(distinct.front(), distinct.back())) return false;

  // Random measurements in this range would have about count² / (2 range) equal pairs (the birthday problem). These
  // numbers have none, which suggests identifiers only if many pairs were expected.
  constexpr double kImprobablePairs = 8;
  if (count * count / (2 * range) < kImprobablePairs) return false;
  // They are still a quantity if they predict a numeric target, and the file is not just sorted by that target.
  return has_classes || orders_targets(column, training) || !predicts_target(column, distinct, responses);
}

bool is_code(const NumberColumn& column, const ResponseSource& responses) {
  bool has_zeros = false, has_one_width = true;
  for (const int64_t row : column.rows) {
    const std::string_view cell = column.cells.at(row, column.index);
    if (cell.find_first_not_of("0123456789") != cell.npos) return false;
    has_zeros = has_zeros || has_leading_zero(cell);
    has_one_width = has_one_width && cell.size() == column.cells.at(column.rows[0], column.index).size();
  }
  if (!has_zeros && !has_one_width) return false;
  const std::vector<double> distinct = distinct_values(column);
  // Values that seldom repeat are of no use as categories, so they stay numbers if they predict the target.
  if (2 * distinct.size() > column.values.size()) return has_zeros && !predicts_target(column, distinct, responses);
  if (has_zeros) return true;
  // With fewer than four distinct values, even a linear trend has a high roughness.
  constexpr size_t kMinCodes = 4;
  constexpr double kMinSignificance = 5, kMinRoughness = 0.5;
  if (distinct.size() < kMinCodes) return false;
  const GroupComparison comparison = compare_groups(column.rows, column.values, responses);
  return comparison.significance > kMinSignificance && comparison.roughness > kMinRoughness;
}

}  // namespace everygrad::tasks
