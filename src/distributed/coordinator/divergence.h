// Distinguishes a run that has diverged from a run with one faulty worker.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "distributed/coordinator/site.h"

namespace everygrad::distributed {

/// Records which workers have sent finite updates, and which have not.
class Divergence {
 public:
  void record_finite(const Site& site) { finite_.insert(&site); }

  void record_not_finite(const Site& site, const std::string& why, double time) {
    finite_.erase(&site);
    finite_last_round_.erase(&site);
    diverged_.insert(&site);
    if (!since_) since_ = time;
    reason_ = why;
  }

  /// Call when a round completes, which shows that its weights could be trained.
  void end_round() {
    finite_last_round_ = std::exchange(finite_, {});
    diverged_.clear();
    since_.reset();
  }

  /// The number of workers that have diverged in this round.
  size_t diverged() const { return diverged_.size(); }
  /// True if a worker that has not diverged sent a finite update in this round or the previous one.
  bool has_healthy_worker() const { return !finite_.empty() || !finite_last_round_.empty(); }
  /// The seconds since the first worker diverged in this round.
  double seconds(double time) const { return time - since_.value_or(time); }
  /// What was wrong with the latest update.
  const std::string& reason() const { return reason_; }

 private:
  std::set<const Site*> finite_, finite_last_round_, diverged_;
  std::optional<double> since_;
  std::string reason_ = "an update is not finite; the learning rate may be too high";
};

}  // namespace everygrad::distributed
