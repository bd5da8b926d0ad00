#pragma once

#include <filesystem>
#include <memory>

#include "platform/posix/descriptor.h"

namespace everygrad {

/// Keeps other processes from saving a run in a folder, by a lock on the file ".lock" in it.
class FolderLock {
 public:
  /// Makes the folder if need be, and throws if another process has locked it. Within a process the lock is shared.
  static std::shared_ptr<FolderLock> acquire(const std::filesystem::path& folder);

  FolderLock() = default;
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// Whether the folder goes with the lock, if it is empty by then. A folder that `acquire` made does.
  bool removes_folder = false;

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace everygrad
