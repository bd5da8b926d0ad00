// The checkpoint file. docs/formats.md describes it.
#pragma once

#include "everygrad/io/tensors.h"

namespace everygrad::io {

struct Checkpoint {
  /// Under the prefixes "model.", "optimizer." and "metrics.".
  StateDict tensors;
  /// Under the prefixes "optimizer.", "scheduler.", "loader.", "random." and "trainer.".
  Numbers numbers;
  std::vector<Numbers> history;
  Metadata settings;
};

Future<Bytes> save_checkpoint(const Checkpoint& checkpoint);
Checkpoint load_checkpoint(std::span<const std::byte> bytes);

}  // namespace everygrad::io
