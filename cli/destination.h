#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "commands.h"
#include "platform/folder_lock.h"

namespace everygrad::cli {

inline constexpr const char* kDefaultModel = "model.safetensors";

/// The output paths of a run's model and checkpoints. They are validated before training, so that a mistyped path
/// cannot lose a run. They stay locked against other runs for this object's lifetime.
struct Destination {
  /// Writes nothing. Used by every process of a group except the first.
  Destination() = default;
  explicit Destination(const TrainFlags& flags);

  /// Returns the checkpoint storage. With --restart, the old run is hidden, and stays on disk until the first save.
  io::Storage storage() const;
  /// Returns the token that admits workers. It is kept with the checkpoints, so that they can return to a resumed run.
  io::Bytes token() const;
  /// Writes the model file, and then removes the checkpoints.
  void save(const io::Bytes& bytes) const;
  /// Writes any LoRA adapters, then saves the model as above. A large model for chats is saved as its adapters alone,
  /// unless --out names a file for it. `model` is then their folder.
  void save(const tasks::Pipeline& trained);
  /// Reports that the run was stopped, and how to resume it.
  void report_cancel(int64_t step) const;

  std::string model, lora_folder;
  std::filesystem::path checkpoints;

 private:
  void check_spares_inputs(const TrainFlags& flags) const;
  void claim_places();
  void save_adapters(const tasks::Pipeline& trained) const;
  void remove_checkpoints() const;

  class Restart;
  /// Null unless --restart discards a stopped run.
  std::shared_ptr<Restart> restart_;
  /// Whether an existing file at the model's path is renamed to a backup instead of being overwritten.
  bool keeps_earlier_ = false;
  /// The same for earlier adapters.
  bool keeps_earlier_adapters_ = false;
  bool may_omit_model_ = false;
  std::vector<std::shared_ptr<platform::FolderLock>> locks_;
};

}  // namespace everygrad::cli
