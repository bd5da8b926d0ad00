// Combines a round's updates so that one bad worker cannot decide the result. docs/privacy.md describes the methods.
#pragma once

#include <list>

#include "distributed/coordinator/update_accumulator.h"
#include "everygrad/distributed/coordinator.h"

namespace everygrad::distributed {

/// It serves one round. The arguments must outlive it.
class Aggregator {
 public:
  Aggregator(const CoordinatorOptions& options, const Layout& layout, UpdateAccumulator& sums);

  void add(Update update);
  /// Completes the sums. Returns the number of updates that were scaled down for outweighing the others.
  int64_t finish();

 private:
  /// An update's weight in the round: for each part its samples times its norm, and last its samples.
  using Influence = std::array<double, Update::kParts + 1>;
  static Influence influence_of(const Update& update);

  bool sorts_values() const { return options_.aggregate == "median" || options_.aggregate == "trimmed-mean"; }
  /// Adds those held updates to the sums that are not the largest by any measure.
  void release_small_updates();
  bool limit_to_others(Update& update);
  void add_middle_values();

  const CoordinatorOptions& options_;
  const Layout& layout_;
  UpdateAccumulator& sums_;
  std::list<Update> held_;
  /// The influence of the updates that are already in the sums.
  Influence released_{};
  int64_t count_ = 0;
};

}  // namespace everygrad::distributed
