// A run's curves. Their size is bounded: when one is full, its points are thinned out by half.
#pragma once

#include <vector>

#include "everygrad/state_dict.h"

namespace everygrad::distributed {

class History {
 public:
  void add_round(int64_t step, double loss);
  void add_evaluation(int64_t step, Numbers metrics);
  /// As `Coordinator::history`.
  std::vector<Numbers> entries() const;
  void load(const std::vector<Numbers>& entries);

 private:
  /// Each has a "step", and the mean "loss" of the "rounds" that ended there.
  std::vector<Numbers> losses_;
  std::vector<Numbers> evaluations_;
};

}  // namespace everygrad::distributed
