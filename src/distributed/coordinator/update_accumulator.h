// Sums a round's updates, each weighted by the number of targets that its loss counted. An update is a worker's result:
// a gradient, or a change of the weights. The sum takes the memory of one update, however many arrive.
#pragma once

#include <array>

#include "distributed/wire/layout.h"

namespace everygrad::distributed {

/// Thrown for an update that is well formed, but has a value that is not finite.
struct NotFinite : Error {
  explicit NotFinite(const std::string& what)
      : Error(ErrorKind::format, what + " is not finite; the learning rate may be too high") {}
};

/// An update that has been checked.
struct Update {
  /// The kinds of tensor, whose changes are measured apart. Statistics are float buffers, and counters the others.
  enum Part : uint8_t { kParameters, kStatistics, kCounters, kParts };

  /// Throws if the packet is no valid update.
  Update(const Layout& layout, Packet given);
  /// Scales a part down, if need be, so that its norm is at most `norm`. Returns true if it did.
  bool limit(Part part, double norm);

  Packet packet;
  /// Each array's index in the layout.
  std::vector<size_t> indices;
  double samples, loss, mean_weight;
  /// A gradient of a summed loss is added without weighting.
  bool is_sum;
  /// For each part: what its values are multiplied by, and its norm after that.
  std::array<double, kParts> scales{1, 1, 1}, norms{};
};

Update::Part part_of(const Layout& layout, size_t index);

class UpdateAccumulator {
 public:
  explicit UpdateAccumulator(const Layout& layout);

  void add(const Update& update);
  /// For a sum that is made elsewhere: sets its totals. The caller then fills in each `sum_of`.
  void set_totals(double updates, double samples, double loss);
  /// The sum for the tensor at an index of the layout. The tensor then counts as updated.
  std::span<float> sum_of(size_t index);
  /// All the sums in one array, for an all-reduce across coordinators.
  std::span<float> values() { return sums_; }
  void clear();

  double samples() const { return sums_[kSamples]; }
  double updates() const { return sums_[kUpdates]; }
  double loss() const { return sums_[kLoss] / divisor(); }
  /// The mean update of the tensor at an index of the layout, or an undefined tensor if no update included it.
  Tensor mean(size_t index, const Device& device) const;

 private:
  /// Offsets in `sums_`.
  static constexpr size_t kSamples = 0, kUpdates = 1, kLoss = 2, kWeight = 3, kIsUpdated = 4;

  /// The divisor of the parameters' sums and of the loss. It is 1 if the losses are sums, or if no target was counted.
  double divisor() const { return sums_[kWeight] > 0 ? sums_[kWeight] : 1; }

  const Layout& layout_;
  /// The four totals above; then, for each tensor, 0 unless an update included it; then the tensors.
  std::vector<float> sums_;
  /// Each tensor's offset in `sums_`.
  std::vector<size_t> offsets_;
};

}  // namespace everygrad::distributed
