#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "commands.h"
#include "platform/folder_lock.h"

namespace everygrad::cli {

/// Where a run's model and checkpoints go. It is settled before training, so that no run is lost to a mistyped path.
/// While it lives, no other run can have the same place.
struct Destination {
  /// Nowhere, as for all but the first of several processes.
  Destination() = default;
  explicit Destination(const TrainFlags& flags);

  /// With --restart, the stopped run is hidden, and stays on disk until the first save replaces it.
  io::Storage storage() const;
  /// Returns the token that admits workers. It is kept with the checkpoints, so that they can return to a resumed run.
  io::Bytes token() const;
  /// Writes the model file, and then removes the checkpoints.
  void save(const io::Bytes& bytes) const;
  /// The same, and any adapters.
  void save(const tasks::Pipeline& trained) const;
  /// Tells that a run was stopped, and how to go on.
  void report_cancel(int64_t step) const;

  std::string model, lora_folder;
  std::filesystem::path checkpoints;

 private:
  void check_spares_inputs(const TrainFlags& flags) const;
  void claim_places();

  class Restart;
  /// Null unless --restart gives up a stopped run.
  std::shared_ptr<Restart> restart_;
  /// Whether a file that has the model's name is moved aside, and not replaced.
  bool keeps_earlier_ = false;
  std::vector<std::shared_ptr<platform::FolderLock>> locks_;
};

}  // namespace everygrad::cli
