// A model's layout lists the tensors that a run keeps in sync: the trainable parameters, followed by the buffers.
#pragma once

#include "distributed/wire/packet.h"
#include "everygrad/train.h"

namespace everygrad::distributed {

struct Layout {
  Layout() = default;
  explicit Layout(const train::Model& model);
  /// Reads a packet that `describe` wrote.
  explicit Layout(const Packet& packet);

  /// Writes the layout as a packet whose tensors have no values. The packet holds `numbers`, plus "parameters".
  Body describe(Numbers numbers) const;
  /// Throws unless a worker's layout, `theirs`, equals this one.
  void check_same(const Layout& theirs) const;
  /// Returns each array's index in the layout. Throws if a name, a shape or the order is wrong. The arrays may omit
  /// tensors.
  std::vector<size_t> indices_of(const std::vector<Array>& arrays) const;
  /// An upper bound on the size of a packet that holds these tensors.
  size_t max_packet_bytes() const;

  std::vector<TensorInfo> tensors;
  /// The number of leading tensors that are parameters.
  size_t parameters = 0;
};

/// The model's trainable parameters and buffers, in the order of its layout.
StateDict synced_tensors(const train::Model& model);
/// Throws unless a worker's weights are raw and finite. Only the first `parameters` tensors must be finite: a buffer,
/// such as a mask, may hold infinities, but no NaN.
void check_values(const Packet& weights, size_t parameters);

}  // namespace everygrad::distributed
