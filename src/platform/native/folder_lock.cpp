#include "platform/folder_lock.h"

#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/check.h"
#include "platform/descriptor.h"
#include "platform/paths.h"

namespace everygrad::platform {

namespace fs = std::filesystem;

std::shared_ptr<FolderLock> FolderLock::acquire(const fs::path& folder) {
  static std::mutex mutex;
  static std::map<fs::path, std::weak_ptr<FolderLock>> held;
  const std::scoped_lock guard(mutex);
  std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });

  // A process that releases its lock removes the lock file, and perhaps the folder. If that happens between two of the
  // steps below, the loop starts again.
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    std::error_code error;
    const bool is_new = fs::create_directories(folder, error);
    if (error) fail(ErrorKind::io, "cannot write in ", folder.string(), ": ", error.message());
    const fs::path path = real_path(folder, error) / kLockFile;
    if (error == std::errc::no_such_file_or_directory) continue;
    if (error) fail(ErrorKind::io, "cannot write in ", folder.string(), ": ", error.message());
    std::shared_ptr<FolderLock> own = held[path].lock();
    if (own && own->file_->is_at(path)) return own;

    Descriptor file(path, Descriptor::Mode::create_and_lock);
    if (!file.is_open()) {
      const int cause = errno;
      if (cause == ENOENT && !fs::exists(folder, error)) continue;
      fail(ErrorKind::io, "cannot write in ", folder.string(), ": ", std::strerror(cause));
    }
    if (file.try_lock() == Descriptor::Lock::held_by_another) {
      fail(ErrorKind::io, "another run is saving in ", folder.string(),
           "; wait until it ends, or give this run another place to save");
    }
    if (!file.is_at(path)) continue;

    std::shared_ptr<FolderLock> lock(new FolderLock(path, std::move(file)));
    lock->removes_folder = is_new;
    held[path] = lock;
    return lock;
  }
  fail(ErrorKind::io, "cannot write in ", folder.string(), ": its lock does not stay in place");
}

FolderLock::FolderLock(fs::path path, Descriptor file)
    : path_(std::move(path)), file_(std::make_unique<Descriptor>(std::move(file))) {}

FolderLock::~FolderLock() {
  if (!file_->is_at(path_)) return;
  std::error_code error;
  fs::remove(path_, error);
  // Windows may keep a removed file until it is closed.
  file_.reset();
  if (removes_folder) fs::remove(path_.parent_path(), error);
}

}  // namespace everygrad::platform
