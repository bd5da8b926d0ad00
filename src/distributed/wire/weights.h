// The weights as workers have them. With a lossy encoding, a round sends only how they differ from the coordinator's
// own, which are exact. What that loses is still part of the difference next time, so no error adds up.
#pragma once

#include "distributed/wire/layout.h"

namespace everygrad::distributed {

/// The values of each tensor of a layout. The coordinator and each worker apply the same packets to one.
class Replica {
 public:
  /// A raw tensor replaces the values, and any other is added to them. Throws unless all then have some.
  void apply(const Layout& layout, const Packet& weights);
  bool empty() const { return values_.empty(); }
  const io::Bytes& operator[](size_t place) const { return values_[place]; }

 private:
  friend class Publisher;
  std::vector<io::Bytes> values_;
};

/// The coordinator's side. Every connection shares its two packets.
class Publisher {
 public:
  /// Makes the next version, from the tensors of `layout`.
  void publish(const Layout& layout, const StateDict& tensors, Encoding encoding);
  /// From 1.
  int64_t version() const { return version_; }
  /// What brings a worker from an older version, or from 0, to this one.
  Body since(const Layout& layout, int64_t version);

 private:
  Replica replica_;
  int64_t version_ = 0;
  Body change_, whole_;
};

}  // namespace everygrad::distributed
