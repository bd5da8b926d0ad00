// Which tensors of a model travel: its trainable parameters, and then its buffers.
#pragma once

#include "distributed/wire/packet.h"
#include "everygrad/train.h"

namespace everygrad::distributed {

struct Layout {
  Layout() = default;
  explicit Layout(const train::Model& model);
  /// As `describe` wrote it.
  explicit Layout(const Packet& packet);

  /// A packet with no values, to which it adds the number "parameters".
  Body describe(Numbers numbers) const;
  /// Throws unless a worker's is the same.
  void check_same(const Layout& theirs) const;
  /// The place of each array, which must have its shape. Some may be left out, but none may be out of order.
  std::vector<size_t> places_of(const std::vector<Array>& arrays) const;
  /// No packet of these tensors is larger.
  size_t most_bytes() const;

  std::vector<Form> forms;
  /// How many of them are parameters.
  size_t parameters = 0;
};

/// A model's tensors, in the order of its layout.
StateDict travelling(const train::Model& model);
/// Throws unless a worker's weights can be used. A buffer may be infinite, as a mask is.
void check_values(const Packet& weights, size_t parameters);

}  // namespace everygrad::distributed
