#include "distributed/coordinator/load_balancer.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace everygrad::distributed {
namespace {

/// The number of recent tasks that an estimate is based on.
constexpr size_t kHistory = 5;
/// The shares change if the old ones would take this many times as long as the new ones.
constexpr double kMinSpeedup = 1.1;
/// The shares also change if one of them would grow by this factor. Much of a step's time may be fixed, as on a GPU.
/// Such a worker seems slow on a small share, and shows its speed only if its share may grow, although each increase
/// gains little.
constexpr double kMinGrowth = 1.25;
/// A worker with no measurements is assumed to be this many times slower than the average, since a round waits for its
/// slowest worker.
constexpr double kNewWorkerSlowdown = 4;

double median(const std::vector<Timing>& history, double Timing::* field) {
  std::vector<double> values;
  values.reserve(history.size());
  for (const Timing& timing : history) values.push_back(timing.*field);
  std::ranges::sort(values);
  return values[(values.size() - 1) / 2];
}

void guess_unknown_timings(std::vector<Candidate>& candidates) {
  Timing sum;
  double known = 0;
  for (const Candidate& candidate : candidates) {
    sum = {sum.seconds_per_unit + candidate.timing.seconds_per_unit, sum.overhead + candidate.timing.overhead};
    known += candidate.timing.seconds_per_unit > 0 ? 1 : 0;
  }
  const Timing guess =
      known > 0 ? Timing{kNewWorkerSlowdown * sum.seconds_per_unit / known, sum.overhead / known} : Timing{1, 0};
  for (Candidate& candidate : candidates) {
    if (candidate.timing.seconds_per_unit == 0) candidate.timing = guess;
  }
}

/// Greedily gives each unit to the candidate that would finish it first.
std::vector<int64_t> fastest_shares(const std::vector<Candidate>& candidates, int64_t units, int64_t min_share) {
  // The time at which a candidate would finish with one more unit, and its index.
  using Entry = std::pair<double, size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> earliest;
  std::vector<int64_t> shares(candidates.size());
  const auto enqueue = [&](size_t i) {
    earliest.emplace(candidates[i].timing.seconds(std::max(shares[i] + 1, min_share)), i);
  };
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i].needs_measurement && units >= min_share) shares[i] = min_share;
    units -= shares[i];
    enqueue(i);
  }
  while (units > 0) {
    const size_t i = earliest.top().second;
    earliest.pop();
    const int64_t more = shares[i] == 0 ? min_share : 1;
    if (more > units) continue;
    shares[i] += more;
    units -= more;
    enqueue(i);
  }
  return shares;
}

}  // namespace

void ThroughputEstimator::add(int64_t units, double computing_seconds, double total_seconds) {
  constexpr double kShortest = 1e-6;
  // The worker reports `computing_seconds` itself, so the value is clamped to what is possible.
  const double computing = std::max(computing_seconds >= 0 ? std::min(computing_seconds, total_seconds) : 0, kShortest);
  if (history_.size() == kHistory) history_.erase(history_.begin());
  history_.push_back({computing / static_cast<double>(units), std::max(total_seconds - computing, 0.0)});
  timing_ = {median(history_, &Timing::seconds_per_unit), median(history_, &Timing::overhead)};
}

void assign_shares(std::vector<Candidate>& candidates, int64_t units, int64_t min_share) {
  guess_unknown_timings(candidates);
  const std::vector<int64_t> shares = fastest_shares(candidates, units, std::min(min_share, units));
  double old_seconds = 0, new_seconds = 0;
  int64_t old_units = 0;
  bool any_would_grow = false;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto& [timing, needs_measurement, share] = candidates[i];
    if (share > 0) old_seconds = std::max(old_seconds, timing.seconds(share));
    if (shares[i] > 0) new_seconds = std::max(new_seconds, timing.seconds(shares[i]));
    old_units += share;
    const bool would_grow = static_cast<double>(shares[i]) >= kMinGrowth * static_cast<double>(share);
    any_would_grow = any_would_grow || (shares[i] > 0 && would_grow);
  }
  if (old_units == units && !any_would_grow && old_seconds <= kMinSpeedup * new_seconds) return;
  for (size_t i = 0; i < candidates.size(); ++i) candidates[i].share = shares[i];
}

}  // namespace everygrad::distributed
