// Tells a run that has diverged from a run that has one faulty worker.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "distributed/coordinator/site.h"

namespace everygrad::distributed {

/// Whose updates have been finite, and whose have not.
class Divergence {
 public:
  void note_finite(const Site& site) { well_.insert(&site); }

  void note_not_finite(const Site& site, const std::string& why, double time) {
    well_.erase(&site);
    well_before_.erase(&site);
    diverged_.insert(&site);
    if (!since_) since_ = time;
    reason_ = why;
  }

  /// A round that ends shows that its weights could be trained.
  void end_round() {
    well_before_ = std::exchange(well_, {});
    diverged_.clear();
    since_.reset();
  }

  /// The workers that have diverged in this round.
  size_t diverged() const { return diverged_.size(); }
  /// Whether some other worker gave a finite update in this round or in the one before.
  bool is_any_well() const { return !well_.empty() || !well_before_.empty(); }
  /// The seconds since the first of them diverged.
  double seconds(double time) const { return time - since_.value_or(time); }
  /// What was wrong with the latest update.
  const std::string& reason() const { return reason_; }

 private:
  std::set<const Site*> well_, well_before_, diverged_;
  std::optional<double> since_;
  std::string reason_ = "an update is not finite; the learning rate may be too high";
};

}  // namespace everygrad::distributed
