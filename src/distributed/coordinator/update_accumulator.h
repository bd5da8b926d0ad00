// Sums a round's updates, each weighted by the number of targets that its loss counted. An update is a worker's result:
// a gradient, or a change of the weights. The sum takes the memory of one update, however many arrive.
#pragma once

#include "distributed/wire/layout.h"

namespace everygrad::distributed {

/// Thrown for an update that is well formed, but has a value that is not finite.
struct NotFinite : Error {
  explicit NotFinite(const std::string& what)
      : Error(ErrorKind::format, what + " is not finite; the learning rate may be too high") {}
};

class UpdateAccumulator {
 public:
  explicit UpdateAccumulator(const Layout& layout);

  /// Adds an update, after clipping the norm of its parameters' part to `max_norm`. If the update is invalid, throws
  /// and adds nothing.
  void add(const Packet& update, std::optional<double> max_norm);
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
  static constexpr size_t kSamples = 0, kUpdates = 1, kLoss = 2, kWeight = 3, kTensorSamples = 4;

  /// The divisor of the parameters' sums and of the loss. It is 1 if the losses are sums, or if no target was counted.
  double divisor() const { return sums_[kWeight] > 0 ? sums_[kWeight] : 1; }

  const Layout& layout_;
  /// The four totals above; then, for each tensor, the samples of the updates that included it; then the tensors.
  std::vector<float> sums_;
  /// Each tensor's offset in `sums_`.
  std::vector<size_t> offsets_;
};

}  // namespace everygrad::distributed
