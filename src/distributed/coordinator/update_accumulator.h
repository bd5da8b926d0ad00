// The sum of a round's updates, each weighed by the targets that its loss counted. It has the size of one, however many
// arrive.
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

  /// Adds an update whole, with its parameters' part scaled down to `max_norm`; or throws, and adds nothing.
  void add(const Packet& update, std::optional<double> max_norm);
  /// All of it, for coordinators to add up.
  std::span<float> values() { return sums_; }
  void clear();

  double samples() const { return sums_[kSamples]; }
  double updates() const { return sums_[kUpdates]; }
  double loss() const { return sums_[kLoss] / divisor(); }
  /// The mean for the tensor at a place, or no tensor if no update had it.
  Tensor mean(size_t place, const Device& device) const;

 private:
  static constexpr size_t kSamples = 0, kUpdates = 1, kLoss = 2, kWeight = 3, kFlags = 4;

  /// What the parameters' sums and the loss are divided by. It is 1 for losses that are sums, and if no target counted.
  double divisor() const { return sums_[kWeight] > 0 ? sums_[kWeight] : 1; }

  const Layout& layout_;
  /// Those four, a flag for each tensor, and then the tensors.
  std::vector<float> sums_;
  std::vector<size_t> starts_;
};

}  // namespace everygrad::distributed
