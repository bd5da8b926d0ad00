#include "distributed/coordinator/update_accumulator.h"

#include <algorithm>
#include <cmath>

#include "everygrad/operators.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

Update::Part part_of(const Layout& layout, size_t index) {
  if (index < layout.parameters) return Update::kParameters;
  return layout.tensors[index].dtype == DType::float32 ? Update::kStatistics : Update::kCounters;
}

Update::Update(const Layout& layout, Packet given)
    : packet(std::move(given)),
      indices(layout.indices_of(packet.arrays)),
      samples(static_cast<double>(nn::count_at(packet.numbers, "samples"))),
      loss(nn::number_at(packet.numbers, "loss")),
      mean_weight(packet.number("mean_weight", 1)),
      is_sum(packet.number("is_sum") != 0) {
  constexpr double kLargestLoss = 1e19, kLargestMeanWeight = 1e6;
  if (!(std::abs(loss) < kLargestLoss)) throw NotFinite("an update's loss");
  check_format(mean_weight >= 0 && mean_weight <= kLargestMeanWeight, "an update has the invalid mean_weight ",
               mean_weight);
  for (size_t i = 0; i < indices.size(); ++i) {
    const Array& array = packet.arrays[i];
    check_format(array.dtype == DType::float32, "an update must be float32, but has ", array.describe());
    const double squares = squared_norm(array.encoding, array.bytes, array.count());
    if (!std::isfinite(squares)) throw NotFinite("an update of " + array.describe());
    norms[part_of(layout, indices[i])] += squares;
  }
  for (double& norm : norms) norm = std::sqrt(norm);
}

bool Update::limit(Part part, double norm) {
  if (norms[part] <= norm) return false;
  scales[part] *= norm / norms[part];
  norms[part] = norm;
  return true;
}

UpdateAccumulator::UpdateAccumulator(const Layout& layout)
    : layout_(layout), offsets_{kIsUpdated + layout.tensors.size()} {
  for (const TensorInfo& info : layout.tensors) offsets_.push_back(offsets_.back() + info.count());
  sums_.resize(offsets_.back());
}

void UpdateAccumulator::add(const Update& update) {
  const double weight = update.is_sum ? 1 : update.samples * update.mean_weight;
  sums_[kSamples] += static_cast<float>(update.samples);
  sums_[kUpdates] += 1;
  sums_[kLoss] += static_cast<float>(weight * update.loss);
  sums_[kWeight] += static_cast<float>(update.is_sum ? 0 : weight);
  for (size_t i = 0; i < update.indices.size() && update.samples > 0; ++i) {
    const Array& array = update.packet.arrays[i];
    const Update::Part part = part_of(layout_, update.indices[i]);
    const double factor = update.scales[part] * (part == Update::kParameters ? weight : update.samples);
    add_decoded(array.encoding, array.bytes, static_cast<float>(factor), sum_of(update.indices[i]));
  }
}

void UpdateAccumulator::set_totals(double updates, double samples, double loss) {
  sums_[kUpdates] = static_cast<float>(updates);
  sums_[kSamples] = sums_[kWeight] = static_cast<float>(samples);
  sums_[kLoss] = static_cast<float>(samples * loss);
}

std::span<float> UpdateAccumulator::sum_of(size_t index) {
  sums_[kIsUpdated + index] = 1;
  return std::span(sums_).subspan(offsets_[index], layout_.tensors[index].count());
}

void UpdateAccumulator::clear() { std::ranges::fill(sums_, 0); }

Tensor UpdateAccumulator::mean(size_t index, const Device& device) const {
  if (sums_[kIsUpdated + index] == 0) return {};
  const TensorInfo& info = layout_.tensors[index];
  return tensor(std::span(sums_).subspan(offsets_[index], info.count()), info.shape, {.device = device}) /
         (index < layout_.parameters ? divisor() : samples());
}

}  // namespace everygrad::distributed
