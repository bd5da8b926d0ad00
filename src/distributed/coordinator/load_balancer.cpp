#include "distributed/coordinator/load_balancer.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace everygrad::distributed {
namespace {

constexpr size_t kRemembered = 5;
constexpr double kClearGain = 1.1;
/// Much of a step's time may be fixed, as on a GPU. Such a worker seems slow on a small share, and shows its speed only
/// if that may grow, though each growth gains little.
constexpr double kClearGrowth = 1.25;
/// A newcomer is taken to be this much slower than the others, since a round waits for it.
constexpr double kCaution = 4;

double median(const std::vector<Pace>& paces, double Pace::* field) {
  std::vector<double> values;
  values.reserve(paces.size());
  for (const Pace& pace : paces) values.push_back(pace.*field);
  std::ranges::sort(values);
  return values[(values.size() - 1) / 2];
}

void guess_unknown_paces(std::vector<Candidate>& candidates) {
  Pace sum;
  double known = 0;
  for (const Candidate& candidate : candidates) {
    sum = {sum.each + candidate.pace.each, sum.overhead + candidate.pace.overhead};
    known += candidate.pace.each > 0 ? 1 : 0;
  }
  const Pace guess = known > 0 ? Pace{kCaution * sum.each / known, sum.overhead / known} : Pace{1, 0};
  for (Candidate& candidate : candidates) {
    if (candidate.pace.each == 0) candidate.pace = guess;
  }
}

/// Gives each next unit to whoever would finish it first.
std::vector<int64_t> fastest_shares(const std::vector<Candidate>& candidates, int64_t units, int64_t least) {
  using Bid = std::pair<double, size_t>;
  std::priority_queue<Bid, std::vector<Bid>, std::greater<>> bids;
  std::vector<int64_t> shares(candidates.size());
  const auto bid = [&](size_t i) { bids.emplace(candidates[i].pace.seconds(std::max(shares[i] + 1, least)), i); };
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i].is_on_trial && units >= least) shares[i] = least;
    units -= shares[i];
    bid(i);
  }
  while (units > 0) {
    const size_t i = bids.top().second;
    bids.pop();
    const int64_t more = shares[i] == 0 ? least : 1;
    if (more > units) continue;
    shares[i] += more;
    units -= more;
    bid(i);
  }
  return shares;
}

}  // namespace

void ThroughputEstimator::add(int64_t units, double computing_seconds, double all_seconds) {
  constexpr double kShortest = 1e-6;
  // The first is the worker's own word.
  const double computing = std::max(computing_seconds >= 0 ? std::min(computing_seconds, all_seconds) : 0, kShortest);
  if (paces_.size() == kRemembered) paces_.erase(paces_.begin());
  paces_.push_back({computing / static_cast<double>(units), std::max(all_seconds - computing, 0.0)});
  pace_ = {median(paces_, &Pace::each), median(paces_, &Pace::overhead)};
}

void deal(std::vector<Candidate>& candidates, int64_t units, int64_t least) {
  guess_unknown_paces(candidates);
  const std::vector<int64_t> shares = fastest_shares(candidates, units, std::min(least, units));
  double old_seconds = 0, new_seconds = 0;
  int64_t old_units = 0;
  bool holds_one_back = false;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto& [pace, is_on_trial, share] = candidates[i];
    if (share > 0) old_seconds = std::max(old_seconds, pace.seconds(share));
    if (shares[i] > 0) new_seconds = std::max(new_seconds, pace.seconds(shares[i]));
    old_units += share;
    const bool would_grow = static_cast<double>(shares[i]) >= kClearGrowth * static_cast<double>(share);
    holds_one_back = holds_one_back || (shares[i] > 0 && would_grow);
  }
  if (old_units == units && !holds_one_back && old_seconds <= kClearGain * new_seconds) return;
  for (size_t i = 0; i < candidates.size(); ++i) candidates[i].share = shares[i];
}

}  // namespace everygrad::distributed
