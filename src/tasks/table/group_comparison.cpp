#include "tasks/table/group_comparison.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/integers.h"

namespace everygrad::tasks {
namespace {

Response ranks_of(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  Response ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin())) / 2);
  }
  return ranks;
}

GroupComparison compare(const std::vector<double>& groups, const Response& response) {
  struct Group {
    double size = 0, sum = 0;
    double mean() const { return sum / size; }
  };
  std::map<double, Group> by_number;
  Group all;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (Group* group : {&by_number[groups[i]], &all}) {
      group->size += 1;
      group->sum += response[i];
    }
  }
  double total = 0, between = 0;
  for (const double value : response) total += std::pow(value - all.mean(), 2);
  for (const auto& [number, group] : by_number) between += group.size * std::pow(group.mean() - all.mean(), 2);
  const auto count = static_cast<double>(by_number.size());
  if (count < 2 || count == all.size || total == 0) return {};

  // The statistic follows a chi-squared distribution, whose cube root is nearly normal (Wilson and Hilferty).
  const double statistic = (all.size - 1) * between / total;
  const double variance = 2 / (9 * (count - 1));
  const double significance = (std::cbrt(statistic / (count - 1)) - 1 + variance) / std::sqrt(variance);

  // Both variances are corrected for the noise in each group's mean.
  const double noise = (total - between) / (all.size - count);
  double rises = 0, falls = 0, weights = 0;
  const Group* previous = nullptr;
  for (const auto& [number, group] : by_number) {
    if (previous != nullptr) {
      const double weight = 1 / (1 / previous->size + 1 / group.size);
      const double step = group.mean() - previous->mean();
      (step > 0 ? rises : falls) += weight * step * step - noise;
      weights += weight;
    }
    previous = &group;
  }
  const double spread = (between - (count - 1) * noise) / all.size;
  const bool changes_direction = std::min(rises, falls) > 0.05 * (rises + falls);
  return {significance, changes_direction && spread > 0 ? (rises + falls) / weights / (2 * spread) : 0,
          spread * all.size / total};
}

}  // namespace

std::vector<Response> responses_of(const std::vector<double>& values, bool are_classes) {
  if (!are_classes) return {ranks_of(values)};
  constexpr size_t kMaxIndicators = 8;
  std::map<double, int64_t> counts;
  for (const double value : values) ++counts[value];
  std::vector<std::pair<double, int64_t>> commonest(counts.begin(), counts.end());
  std::ranges::stable_sort(commonest, std::greater(), &std::pair<double, int64_t>::second);
  commonest.resize(std::min(commonest.size(), kMaxIndicators));
  std::vector<Response> indicators;
  for (const auto& [kind, count] : commonest) {
    // The indicator of a rare class is too far from normally distributed for the test.
    if (count < 10) break;
    Response& indicator = indicators.emplace_back();
    for (const double value : values) indicator.push_back(value == kind ? 1 : 0);
  }
  return indicators;
}

GroupComparison compare_groups(const std::vector<int64_t>& rows, const std::vector<double>& groups,
                               const ResponseSource& responses) {
  // Larger tables are subsampled, since more rows than this would only take longer.
  constexpr int64_t kMaxRows = 20'000;
  const int64_t stride = ceil_div(std::ssize(rows), kMaxRows);
  std::vector<int64_t> sampled_rows;
  std::vector<double> sampled_groups;
  for (int64_t start = 0; start < std::ssize(rows); start += stride) {
    // A hash picks the row within each stride, since rows often repeat a pattern.
    const auto offset = static_cast<int64_t>((static_cast<uint64_t>(start) * 0x9e3779b97f4a7c15) >> 33) % stride;
    const int64_t index = std::min<int64_t>(start + offset, std::ssize(rows) - 1);
    sampled_rows.push_back(rows[index]);
    sampled_groups.push_back(groups[index]);
  }
  GroupComparison strongest;
  for (const Response& response : responses(sampled_rows)) {
    const GroupComparison comparison = compare(sampled_groups, response);
    if (comparison.significance > strongest.significance) strongest = comparison;
  }
  return strongest;
}

}  // namespace everygrad::tasks
