#include "distributed/coordinator/aggregator.h"

#include <algorithm>
#include <numeric>

#include "distributed/coordinator/options.h"
#include "privacy/noise.h"

namespace everygrad::distributed {
namespace {

constexpr size_t kSamples = Update::kParts;

}  // namespace

Aggregator::Aggregator(const CoordinatorOptions& options, const Layout& layout, UpdateAccumulator& sums)
    : options_(options), layout_(layout), sums_(sums) {
  sums_.clear();
}

Aggregator::Influence Aggregator::influence_of(const Update& update) {
  Influence influence{};
  for (size_t part = 0; part < Update::kParts; ++part) influence[part] = update.samples * update.norms[part];
  influence[kSamples] = update.samples;
  return influence;
}

void Aggregator::add(Update update) {
  ++count_;
  if (options_.mode == "federated") {
    update.samples = options_.epsilon ? 1 : std::min<double>(update.samples, options_.max_samples.value_or(INT32_MAX));
    update.mean_weight = 1;
    update.is_sum = false;
  }
  // Under differential privacy, the margin covers the rounding of the norm and of the sums.
  if (options_.max_update_norm)
    update.limit(Update::kParameters, *options_.max_update_norm * (options_.epsilon ? 1 - 1e-4 : 1));
  const bool is_guarded = options_.mode == "federated" || options_.max_update_norm;
  if (options_.epsilon || options_.aggregate == "mean" || !is_guarded) return sums_.add(update);
  held_.push_back(std::move(update));
  if (!sorts_values()) release_small_updates();
}

void Aggregator::release_small_updates() {
  std::vector<const Update*> largest;
  largest.reserve(released_.size());
  for (size_t measure = 0; measure < released_.size(); ++measure)
    largest.push_back(
        &*std::ranges::max_element(held_, {}, [&](const Update& one) { return influence_of(one)[measure]; }));
  held_.remove_if([&](const Update& update) {
    if (std::ranges::count(largest, &update) > 0) return false;
    sums_.add(update);
    std::ranges::transform(released_, influence_of(update), released_.begin(), std::plus());
    return true;
  });
}

bool Aggregator::limit_to_others(Update& update) {
  // Of two updates, either may be the bad one. A user who bounds the parameters gets a loose bound on the rest.
  constexpr double kLooseFactor = 10;
  if (count_ < 2 || (count_ == 2 && !options_.max_update_norm)) return false;
  const bool is_strict = count_ > 2 && options_.mode == "federated";
  Influence most = released_;
  for (const Update& other : held_) {
    if (&other != &update) std::ranges::transform(most, influence_of(other), most.begin(), std::plus());
  }
  for (double& amount : most) amount *= is_strict ? 1 : kLooseFactor;
  // In the other modes the coordinator hands out the samples, so their number is true.
  bool is_limited = options_.mode == "federated" && update.samples > most[kSamples];
  if (is_limited) update.samples = most[kSamples];
  for (const Update::Part part : {Update::kParameters, Update::kStatistics, Update::kCounters}) {
    if (update.samples > 0 && (is_strict || part != Update::kParameters))
      is_limited = update.limit(part, most[part] / update.samples) || is_limited;
  }
  return is_limited;
}

void Aggregator::add_middle_values() {
  const size_t count = held_.size();
  const size_t trimmed = std::min((count - 1) / 2, options_.aggregate == "median" ? count : (count + 4) / 5);
  std::vector<double> column;
  const auto middle = [&](const auto& value_of) {
    column.clear();
    for (size_t i = 0; i < count; ++i) column.push_back(value_of(i));
    std::ranges::sort(column);
    const std::span kept = std::span(column).subspan(trimmed, count - 2 * trimmed);
    return std::accumulate(kept.begin(), kept.end(), 0.0) / static_cast<double>(kept.size());
  };
  const std::vector<Update> updates(held_.begin(), held_.end());
  const double samples = static_cast<double>(count) * middle([&](size_t i) { return updates[i].samples; });
  sums_.set_totals(static_cast<double>(count), samples, middle([&](size_t i) { return updates[i].loss; }));

  for (size_t index = 0; index < layout_.tensors.size(); ++index) {
    const size_t size = layout_.tensors[index].count();
    std::vector<float> values(count * size);
    for (size_t i = 0; i < count; ++i) {
      const Update& update = updates[i];
      const auto found = std::ranges::find(update.indices, index);
      if (found == update.indices.end()) continue;
      const Array& array = update.packet.arrays[found - update.indices.begin()];
      add_decoded(array.encoding, array.bytes, static_cast<float>(update.scales[part_of(layout_, index)]),
                  std::span(values).subspan(i * size, size));
    }
    const std::span<float> sum = sums_.sum_of(index);
    for (size_t at = 0; at < size; ++at)
      sum[at] = static_cast<float>(samples * middle([&](size_t i) { return values[i * size + at]; }));
  }
}

int64_t Aggregator::finish() {
  if (count_ == 0) return 0;
  if (options_.epsilon) {
    const double deviation = options_.noise_multiplier.value() * options_.max_update_norm.value();
    for (size_t i = 0; i < layout_.parameters; ++i) privacy::add_noise(sums_.sum_of(i), deviation);
    sums_.set_totals(static_cast<double>(count_), private_divisor(options_, count_), 0);
    return 0;
  }
  if (sorts_values()) {
    add_middle_values();
    return 0;
  }
  int64_t limited = 0;
  // The largest claim is cut first, so that it cannot shield another update.
  held_.sort([](const Update& a, const Update& b) { return a.samples > b.samples; });
  for (Update& update : held_) limited += limit_to_others(update) ? 1 : 0;
  for (const Update& update : held_) sums_.add(update);
  return limited;
}

}  // namespace everygrad::distributed
