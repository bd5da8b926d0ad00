#include "tasks/split.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "everygrad/data.h"

namespace everygrad::tasks {

Split random_split(int64_t size, int64_t count) {
  if (count > 0) {
    auto subsets = data::split_indices(size, {static_cast<double>(size - count), static_cast<double>(count)});
    return {std::move(subsets[0]), std::move(subsets[1])};
  }
  Split split{std::vector<int64_t>(size), {}};
  std::iota(split.training.begin(), split.training.end(), 0);
  return split;
}

Split stratified_split(const std::vector<int64_t>& classes, int64_t count) {
  const int64_t size = std::ssize(classes);
  const std::vector<int64_t> shuffled = data::split_indices(size, {1})[0];
  std::map<int64_t, std::vector<int64_t>> members;
  for (const int64_t sample : shuffled) members[classes[sample]].push_back(sample);
  Split split;
  int64_t seen = 0;
  for (const auto& [label, samples] : members) {
    // `due` follows the running total, so the next class makes up for this one's rounding.
    const int64_t class_size = std::ssize(samples);
    seen += class_size;
    const int64_t due = (count * seen + size / 2) / size - std::ssize(split.held_out);
    const int64_t share_rounded_up = (count * class_size + size - 1) / size;
    const auto end = samples.begin() + std::clamp<int64_t>(due, 0, std::min(share_rounded_up, class_size - 1));
    split.held_out.insert(split.held_out.end(), samples.begin(), end);
    split.training.insert(split.training.end(), end, samples.end());
  }
  return split;
}

}  // namespace everygrad::tasks
