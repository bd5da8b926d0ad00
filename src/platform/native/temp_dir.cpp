#include "platform/temp_dir.h"

#include <cerrno>
#include <string>
#include <system_error>

#include "base/check.h"
#include "platform/descriptor.h"
#include "platform/files.h"

namespace everygrad::platform {

namespace fs = std::filesystem;

TempDir::TempDir(const fs::path& parent) : lock_(std::make_unique<Descriptor>()) {
  constexpr std::string_view kPrefix = ".everygrad-partial-";
  remove_abandoned_temporaries(parent.string(), kPrefix, "");
  // Until the new folder is locked, another process may remove it as abandoned. In that case, create another.
  int attempts = 0;
  do {
    const std::optional<fs::path> created = create_unique_folder(parent, kPrefix);
    if (!created || ++attempts == kMostAttempts) fail(ErrorKind::io, "there is no folder to download into");
    path_ = *created;
    *lock_ = Descriptor(path_ / kLockFile, Descriptor::Mode::create_and_lock);
    if (!lock_->is_open() && errno != ENOENT) fail(ErrorKind::io, "cannot open ", path_.string());
  } while (lock_->try_lock() == Descriptor::Lock::held_by_another || !lock_->is_at(path_ / kLockFile));
}

TempDir::~TempDir() {
  lock_.reset();
  std::error_code error;
  fs::remove_all(path_, error);
}

}  // namespace everygrad::platform
