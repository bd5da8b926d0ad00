// Which samples a job trains on, and which it holds out. Both functions draw from the default generator.
#pragma once

#include <cstdint>
#include <vector>

namespace everygrad::tasks {

struct Split {
  std::vector<int64_t> training, held_out;
};

/// Holds out `count` of the indices below `size`.
Split random_split(int64_t size, int64_t count);

/// Holds out about `count` samples, the same share of each class, and leaves every class at least one to train on.
Split stratified_split(const std::vector<int64_t>& classes, int64_t count);

}  // namespace everygrad::tasks
