// Sending the weights to workers. The coordinator's own weights are exact. With a lossy encoding, each round sends the
// difference between those and the workers' copy. The rounding error of one round is then part of the next round's
// difference, so errors do not accumulate.
#pragma once

#include "distributed/wire/layout.h"

namespace everygrad::distributed {

/// The workers' copy of the weights: the values of each tensor in a layout. The coordinator tracks an identical
/// replica.
class Replica {
 public:
  /// Applies a packet of weights. A raw tensor replaces the stored values, and an encoded one is added to them. The
  /// first packet must hold every tensor, raw.
  void apply(const Layout& layout, const Packet& weights);
  bool empty() const { return values_.empty(); }
  const io::Bytes& operator[](size_t index) const { return values_[index]; }

 private:
  friend class Publisher;
  std::vector<io::Bytes> values_;
};

/// Builds the packets of weights on the coordinator: the change since the previous version, and a full copy. All
/// connections share these two packets.
class Publisher {
 public:
  /// Publishes the current values of `tensors` as the next version.
  void publish(const Layout& layout, const StateDict& tensors, Encoding encoding);
  /// The first version is 1.
  int64_t version() const { return version_; }
  /// The packet that updates a worker from an older `version` to the current one. Version 0 means that the worker has
  /// no weights.
  Body since(const Layout& layout, int64_t version);

 private:
  Replica replica_;
  int64_t version_ = 0;
  Body change_, full_copy_;
};

}  // namespace everygrad::distributed
