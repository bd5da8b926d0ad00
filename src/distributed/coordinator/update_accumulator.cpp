#include "distributed/coordinator/update_accumulator.h"

#include <algorithm>
#include <cmath>

#include "everygrad/operators.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

UpdateAccumulator::UpdateAccumulator(const Layout& layout) : layout_(layout), starts_{kFlags + layout.forms.size()} {
  for (const Form& form : layout.forms) starts_.push_back(starts_.back() + form.count());
  sums_.resize(starts_.back());
}

void UpdateAccumulator::add(const Packet& update, std::optional<double> max_norm) {
  const std::vector<size_t> places = layout_.places_of(update.arrays);
  const auto samples = static_cast<float>(nn::count_at(update.numbers, "samples"));
  const auto loss = static_cast<float>(nn::number_at(update.numbers, "loss"));
  if (!std::isfinite(loss * loss)) throw NotFinite("an update's loss");
  constexpr double kLargestMeanWeight = 1e6;
  const double mean_weight = update.number("mean_weight", 1);
  check_format(mean_weight >= 0 && mean_weight <= kLargestMeanWeight, "an update's targets weigh ", mean_weight);
  // The gradient of a sum adds to the others as it is.
  const bool is_sum = update.number("is_sum") != 0;
  const float weight = is_sum ? 1 : samples * static_cast<float>(mean_weight);
  double norm = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    const Array& array = update.arrays[i];
    check_format(array.dtype == DType::float32, "an update has ", array.describe());
    const double squares = squared_norm(array.encoding, array.bytes, array.count());
    if (!std::isfinite(squares)) throw NotFinite("an update of " + array.describe());
    norm += places[i] < layout_.parameters ? squares : 0;
  }
  norm = std::sqrt(norm);
  const float scale = max_norm && norm > *max_norm ? static_cast<float>(*max_norm / norm) : 1;

  sums_[kSamples] += samples;
  sums_[kUpdates] += 1;
  sums_[kLoss] += weight * loss;
  sums_[kWeight] += is_sum ? 0 : weight;
  for (size_t i = 0; i < places.size(); ++i) {
    const Array& array = update.arrays[i];
    sums_[kFlags + places[i]] += samples;
    add_decoded(array.encoding, array.bytes, places[i] < layout_.parameters ? weight * scale : samples,
                std::span(sums_).subspan(starts_[places[i]], array.count()));
  }
}

void UpdateAccumulator::clear() { std::ranges::fill(sums_, 0); }

Tensor UpdateAccumulator::mean(size_t place, const Device& device) const {
  if (sums_[kFlags + place] == 0) return {};
  const Form& form = layout_.forms[place];
  return tensor(std::span(sums_).subspan(starts_[place], form.count()), form.shape, {.device = device}) /
         (place < layout_.parameters ? divisor() : samples());
}

}  // namespace everygrad::distributed
