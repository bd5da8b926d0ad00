#pragma once

#include <filesystem>
#include <memory>

namespace everygrad::platform {

class Descriptor;

/// Keeps other processes from saving a run in a folder, by locking the file ".lock" in that folder.
class FolderLock {
 public:
  /// Creates the folder if it is missing, and locks it. Throws if another process holds the lock. Callers within one
  /// process share the lock, which is released when the last of them drops it.
  static std::shared_ptr<FolderLock> acquire(const std::filesystem::path& folder);

  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// If true, releasing the lock also removes the folder, provided that it is empty. `acquire` sets this when it
  /// creates the folder.
  bool removes_folder = false;

 private:
  FolderLock(std::filesystem::path path, Descriptor file);

  std::filesystem::path path_;
  std::unique_ptr<Descriptor> file_;
};

}  // namespace everygrad::platform
