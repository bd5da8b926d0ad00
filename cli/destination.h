#pragma once

#include <filesystem>

#include "commands.h"

namespace everygrad::cli {

/// Where a run's model and checkpoints go. It is settled before training, so that no run is lost to a mistyped path.
struct Destination {
  /// Nowhere, as for all but the first of several processes.
  Destination() = default;
  explicit Destination(const TrainFlags& flags);

  io::Storage storage() const;
  /// Writes the model file, and removes the checkpoints.
  void save(const io::Bytes& bytes) const;
  /// The same, and any adapters.
  void save(const tasks::Pipeline& trained) const;
  /// Tells that a run was stopped, and how to go on.
  void report_cancel(int64_t step) const;

  std::string model, lora_folder;
  std::filesystem::path checkpoints;

 private:
  void forget_checkpoints() const;
};

}  // namespace everygrad::cli
