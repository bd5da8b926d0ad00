#include "tasks/table/group_comparison.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/integers.h"

namespace everygrad::tasks {
namespace {

Signal ranks_of(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  Signal ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin())) / 2);
  }
  return ranks;
}

Contrast compare(const std::vector<double>& groups, const Signal& signal) {
  struct Group {
    double size = 0, sum = 0;
    double mean() const { return sum / size; }
  };
  std::map<double, Group> by_number;
  Group all;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (Group* group : {&by_number[groups[i]], &all}) *group = {group->size + 1, group->sum + signal[i]};
  }
  double total = 0, between = 0;
  for (const double value : signal) total += std::pow(value - all.mean(), 2);
  for (const auto& [number, group] : by_number) between += group.size * std::pow(group.mean() - all.mean(), 2);
  const auto count = static_cast<double>(by_number.size());
  if (count < 2 || count == all.size || total == 0) return {};

  // The statistic follows a chi-squared distribution, whose cube root is nearly normal (Wilson and Hilferty).
  const double statistic = (all.size - 1) * between / total, variance = 2 / (9 * (count - 1));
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
  const bool turns = std::min(rises, falls) > 0.05 * (rises + falls);
  return {significance, turns && spread > 0 ? (rises + falls) / weights / (2 * spread) : 0, spread * all.size / total};
}

}  // namespace

std::vector<Signal> signals_of(const std::vector<double>& values, bool are_classes) {
  if (!are_classes) return {ranks_of(values)};
  constexpr size_t kMostFlags = 8;
  std::map<double, int64_t> counts;
  for (const double value : values) ++counts[value];
  std::vector<std::pair<double, int64_t>> commonest(counts.begin(), counts.end());
  std::ranges::stable_sort(commonest, std::greater(), &std::pair<double, int64_t>::second);
  commonest.resize(std::min(commonest.size(), kMostFlags));
  std::vector<Signal> flags;
  for (const auto& [kind, count] : commonest) {
    // A flag that is seldom set is too far from normal for the test.
    if (count < 10) break;
    Signal& flag = flags.emplace_back();
    for (const double value : values) flag.push_back(value == kind ? 1 : 0);
  }
  return flags;
}

Contrast compare_groups(const std::vector<int64_t>& rows, const std::vector<double>& groups, const Signals& signals) {
  // More rows than this would add only time.
  constexpr int64_t kEnough = 20'000;
  const int64_t stride = ceil_div(std::ssize(rows), kEnough);
  std::vector<int64_t> some_rows;
  std::vector<double> some_groups;
  for (int64_t start = 0; start < std::ssize(rows); start += stride) {
    // The place within each stride varies, since rows often repeat a pattern.
    const auto offset = static_cast<int64_t>((static_cast<uint64_t>(start) * 0x9e3779b97f4a7c15) >> 33) % stride;
    const int64_t place = std::min<int64_t>(start + offset, std::ssize(rows) - 1);
    some_rows.push_back(rows[place]);
    some_groups.push_back(groups[place]);
  }
  Contrast strongest;
  for (const Signal& signal : signals(some_rows)) {
    const Contrast contrast = compare(some_groups, signal);
    if (contrast.significance > strongest.significance) strongest = contrast;
  }
  return strongest;
}

}  // namespace everygrad::tasks
