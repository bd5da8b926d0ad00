#include "everygrad/samplers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/samples.h"
#include "ops/factories.h"

namespace everygrad::data {
namespace {

std::vector<int32_t> permutation(size_t size) { return ops::shuffled(size, {.seed = default_generator().next()}); }

void check_count(int64_t count) {
  check(count > 0 && count <= INT32_MAX, "it needs from 1 to ", INT32_MAX, " samples, not ", count);
}

}  // namespace

RandomSampler::RandomSampler(int64_t size, bool replacement, std::optional<int64_t> num_samples)
    : size_(size), count_(num_samples.value_or(size)), replacement_(replacement) {
  const Call call("RandomSampler");
  check_count(size_);
  check_count(count_);
}

std::vector<int64_t> RandomSampler::indices() const {
  std::vector<int64_t> drawn;
  while (std::ssize(drawn) < count_) {
    if (replacement_) {
      drawn.push_back(static_cast<int64_t>(default_generator().next() % size_));
    } else {
      std::ranges::copy(permutation(size_), std::back_inserter(drawn));
    }
  }
  drawn.resize(count_);
  return drawn;
}

std::vector<int64_t> SubsetRandomSampler::indices() const {
  std::vector<int64_t> drawn;
  for (const int32_t place : permutation(subset_.size())) drawn.push_back(subset_[place]);
  return drawn;
}

WeightedRandomSampler::WeightedRandomSampler(const std::vector<double>& weights, int64_t num_samples, bool replacement)
    : weights_(weights), count_(num_samples), replacement_(replacement) {
  const Call call("WeightedRandomSampler");
  check_count(count_);
  check(std::ranges::all_of(weights, [](double weight) { return weight >= 0 && std::isfinite(weight); }),
        "the weights must be finite, and not negative");
  const int64_t possible = std::ssize(weights) - std::ranges::count(weights, 0.0);
  check(possible >= (replacement ? 1 : count_), "only ", possible, " weights are positive");
}

std::vector<int64_t> WeightedRandomSampler::indices() const {
  std::vector<double> keys = weights_;
  std::vector<int64_t> drawn(replacement_ ? count_ : weights_.size());
  if (replacement_) {
    std::partial_sum(keys.begin(), keys.end(), keys.begin());
    for (int64_t& index : drawn)
      index = std::ranges::lower_bound(keys, (1 - draw_fraction()) * keys.back()) - keys.begin();
    return drawn;
  }
  // Each sample waits for an exponential time at the rate of its weight, and the earliest are taken.
  for (double& key : keys) key = key > 0 ? -std::log1p(-draw_fraction()) / key : INFINITY;
  std::iota(drawn.begin(), drawn.end(), 0);
  std::ranges::stable_sort(drawn, {}, [&](int64_t index) { return keys[index]; });
  drawn.resize(count_);
  return drawn;
}

BatchSampler::BatchSampler(const std::function<std::vector<int64_t>()>& sampler, int64_t batch_size, bool drop_last)
    : sampler_(sampler), batch_size_(batch_size), drop_last_(drop_last) {
  check(batch_size > 0, "BatchSampler: batch_size must be positive: ", batch_size);
}

std::vector<std::vector<int64_t>> BatchSampler::batches() const {
  std::vector<std::vector<int64_t>> all;
  for (const int64_t index : sampler_()) {
    if (all.empty() || std::ssize(all.back()) == batch_size_) all.emplace_back();
    all.back().push_back(index);
  }
  if (drop_last_ && !all.empty() && std::ssize(all.back()) < batch_size_) all.pop_back();
  return all;
}

}  // namespace everygrad::data
