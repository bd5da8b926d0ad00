#include "distributed/coordinator/update_accumulator.h"

#include <algorithm>
#include <cmath>

#include "everygrad/operators.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

UpdateAccumulator::UpdateAccumulator(const Layout& layout)
    : layout_(layout), offsets_{kTensorSamples + layout.tensors.size()} {
  for (const TensorInfo& info : layout.tensors) offsets_.push_back(offsets_.back() + info.count());
  sums_.resize(offsets_.back());
}

void UpdateAccumulator::add(const Packet& update, std::optional<double> max_norm) {
  const std::vector<size_t> indices = layout_.indices_of(update.arrays);
  const auto samples = static_cast<float>(nn::count_at(update.numbers, "samples"));
  const auto loss = static_cast<float>(nn::number_at(update.numbers, "loss"));
  if (!std::isfinite(loss * loss)) throw NotFinite("an update's loss");
  constexpr double kLargestMeanWeight = 1e6;
  const double mean_weight = update.number("mean_weight", 1);
  check_format(mean_weight >= 0 && mean_weight <= kLargestMeanWeight, "an update has the invalid mean_weight ",
               mean_weight);
  // A gradient of a summed loss is added without weighting.
  const bool is_sum = update.number("is_sum") != 0;
  const float weight = is_sum ? 1 : samples * static_cast<float>(mean_weight);
  double norm = 0;
  for (size_t i = 0; i < indices.size(); ++i) {
    const Array& array = update.arrays[i];
    check_format(array.dtype == DType::float32, "an update must be float32, but has ", array.describe());
    const double squares = squared_norm(array.encoding, array.bytes, array.count());
    if (!std::isfinite(squares)) throw NotFinite("an update of " + array.describe());
    norm += indices[i] < layout_.parameters ? squares : 0;
  }
  norm = std::sqrt(norm);
  const float scale = max_norm && norm > *max_norm ? static_cast<float>(*max_norm / norm) : 1;

  sums_[kSamples] += samples;
  sums_[kUpdates] += 1;
  sums_[kLoss] += weight * loss;
  sums_[kWeight] += is_sum ? 0 : weight;
  for (size_t i = 0; i < indices.size(); ++i) {
    const Array& array = update.arrays[i];
    sums_[kTensorSamples + indices[i]] += samples;
    add_decoded(array.encoding, array.bytes, indices[i] < layout_.parameters ? weight * scale : samples,
                std::span(sums_).subspan(offsets_[indices[i]], array.count()));
  }
}

void UpdateAccumulator::clear() { std::ranges::fill(sums_, 0); }

Tensor UpdateAccumulator::mean(size_t index, const Device& device) const {
  if (sums_[kTensorSamples + index] == 0) return {};
  const TensorInfo& info = layout_.tensors[index];
  return tensor(std::span(sums_).subspan(offsets_[index], info.count()), info.shape, {.device = device}) /
         (index < layout_.parameters ? divisor() : samples());
}

}  // namespace everygrad::distributed
