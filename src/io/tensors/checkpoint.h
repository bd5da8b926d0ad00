// The checkpoint file. docs/formats.md describes it.
#pragma once

#include "everygrad/io/tensors.h"
#include "everygrad/lr_scheduler.h"

namespace everygrad::io {

struct Checkpoint {
  /// Under the prefixes "model.", "optimizer." and "metrics.".
  StateDict tensors;
  /// Under "optimizer.", "scheduler." and "loader."; and "random." and "trainer.", or "coordinator." and "place.".
  Numbers numbers;
  std::vector<Numbers> history;
  Metadata settings;
  /// What a trainer itself knows of its run. Older checkpoints have none, so only the keys that both have are compared.
  Metadata identity = {};
};

Future<Bytes> save_checkpoint(const Checkpoint& checkpoint);
Checkpoint load_checkpoint(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Returns only the settings of a checkpoint, and decodes no tensor.
Metadata load_checkpoint_settings(std::span<const std::byte> bytes);

/// Adds the entries of `part` under a prefix.
void put(StateDict& all, std::string_view prefix, const StateDict& part);
void put(Numbers& all, std::string_view prefix, const Numbers& part);
/// The entries under a prefix, without it.
StateDict part_of(const StateDict& all, std::string_view prefix);
Numbers part_of(const Numbers& all, std::string_view prefix);
/// Adds the state of an optimizer, and of its schedule if it has one.
void put_optimization(Checkpoint& checkpoint, const optim::Optimizer& optimizer,
                      const optim::lr_scheduler::LRScheduler* scheduler);
void load_optimization(const Checkpoint& checkpoint, optim::Optimizer& optimizer,
                       optim::lr_scheduler::LRScheduler* scheduler);
/// Throws, and names the first that differs.
void check_same_settings(const Metadata& saved, const Metadata& own);

}  // namespace everygrad::io
