// The checkpoint file. docs/formats.md describes it.
#pragma once

#include "everygrad/io/tensors.h"
#include "everygrad/lr_scheduler.h"

namespace everygrad::io {

struct Checkpoint {
  /// Keys have the prefixes "model.", "optimizer.", "scaler." and "metrics.".
  StateDict tensors;
  /// Keys have the prefixes "optimizer.", "scheduler." and "loader.". A trainer adds "random.", "scaler." and
  /// "trainer.", and a coordinator adds "coordinator." and "place.".
  Numbers numbers;
  std::vector<Numbers> history;
  Metadata settings;
  /// The trainer's own description of its run. Older checkpoints lack it, so only keys present in both are compared.
  Metadata identity = {};
};

Future<Bytes> save_checkpoint(const Checkpoint& checkpoint);
Checkpoint load_checkpoint(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Returns only the settings of a checkpoint, and decodes no tensor.
Metadata load_checkpoint_settings(std::span<const std::byte> bytes);

/// Adds the entries of `part` under a prefix.
void put(StateDict& all, std::string_view prefix, const StateDict& part);
void put(Numbers& all, std::string_view prefix, const Numbers& part);
/// Returns the entries that have a prefix, with the prefix removed.
StateDict part_of(const StateDict& all, std::string_view prefix);
Numbers part_of(const Numbers& all, std::string_view prefix);
/// Adds the state of an optimizer, and of `scheduler` unless it is null.
void put_optimization(Checkpoint& checkpoint, const optim::Optimizer& optimizer,
                      const optim::lr_scheduler::LRScheduler* scheduler);
void load_optimization(const Checkpoint& checkpoint, optim::Optimizer& optimizer,
                       optim::lr_scheduler::LRScheduler* scheduler);
/// Throws an error that names the first setting that differs.
void check_same_settings(const Metadata& saved, const Metadata& own);

}  // namespace everygrad::io
