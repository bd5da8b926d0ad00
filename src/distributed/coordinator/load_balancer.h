// Dealing work by measured speed, so that all who get some finish together.
#pragma once

#include <cstdint>
#include <vector>

namespace everygrad::distributed {

/// How long someone takes over some units of work, which are samples or batches.
struct Pace {
  /// Seconds of computing, for each unit.
  double each = 0;
  /// Seconds of all the rest, such as the journeys of the weights and the update.
  double overhead = 0;

  double seconds(int64_t units) const { return overhead + each * static_cast<double>(units); }
};

/// The median of a worker's last few paces, which passes over its first, slow steps and a single hiccup.
class ThroughputEstimator {
 public:
  void add(int64_t units, double computing_seconds, double all_seconds);
  bool empty() const { return paces_.empty(); }
  /// Whether it has seen enough to be trusted.
  bool is_settled() const { return paces_.size() >= 3; }
  Pace pace() const { return pace_; }

 private:
  std::vector<Pace> paces_;
  Pace pace_;
};

struct Candidate {
  /// None is known while `each` is 0.
  Pace pace;
  /// Whether it must get some, so that it is measured.
  bool is_on_trial = false;
  /// What it got last time. A share of a new size must be planned anew, so they change only for a clear gain.
  int64_t share = 0;
};

/// Sets the shares, which add up to `units`. Each is 0 or at least `least`, as far as there are that many.
void deal(std::vector<Candidate>& candidates, int64_t units, int64_t least);

}  // namespace everygrad::distributed
