// Divides a round's work among workers by their measured speed, so that they finish together. Work is counted in units,
// which are samples or batches. A worker's share is the number of units that it gets.
#pragma once

#include <cstdint>
#include <vector>

namespace everygrad::distributed {

/// A linear model of how long a worker takes for its share.
struct Timing {
  /// The computing time for one unit.
  double seconds_per_unit = 0;
  /// The seconds that do not depend on the share, such as sending the weights and the update.
  double overhead = 0;

  double seconds(int64_t units) const { return overhead + seconds_per_unit * static_cast<double>(units); }
};

/// Estimates a worker's timing as the median of its last few tasks. The median ignores the slow first steps and a
/// single outlier.
class ThroughputEstimator {
 public:
  /// Records a task. `total_seconds` includes the time on the network.
  void add(int64_t units, double computing_seconds, double total_seconds);
  bool empty() const { return history_.empty(); }
  /// True once there are enough measurements to trust the estimate.
  bool is_reliable() const { return history_.size() >= 3; }
  Timing timing() const { return timing_; }

 private:
  std::vector<Timing> history_;
  Timing timing_;
};

/// A worker that can take a share, or all the workers of one coordinator.
struct Candidate {
  /// Unknown while `seconds_per_unit` is 0.
  Timing timing;
  /// If true, the worker must get a share, so that its speed is measured.
  bool needs_measurement = false;
  /// The previous share on input, and the new share on output. A worker must compile a new plan for each new batch
  /// size, so shares change only for a clear gain.
  int64_t share = 0;
};

/// Sets the candidates' shares so that they sum to `units`. Each share is either 0 or at least `min_share`, unless
/// `units` itself is smaller.
void assign_shares(std::vector<Candidate>& candidates, int64_t units, int64_t min_share);

}  // namespace everygrad::distributed
