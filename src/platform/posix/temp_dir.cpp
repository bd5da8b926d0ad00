#include "platform/temp_dir.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "base/check.h"
#include "platform/files.h"
#include "platform/posix/descriptor.h"

namespace everygrad::platform {

namespace fs = std::filesystem;

std::optional<fs::path> create_unique_folder(const fs::path& parent, std::string_view prefix) {
  std::string name = fs::absolute(parent) / concat(prefix, "XXXXXX");
  if (mkdtemp(name.data()) == nullptr) return std::nullopt;
  return name;
}

TempDir::TempDir(const fs::path& parent) : lock_(std::make_unique<Descriptor>()) {
  constexpr std::string_view kPrefix = ".everygrad-partial-";
  remove_abandoned_temporaries(parent, kPrefix, "");
  // Until the new folder is locked, another process may remove it as abandoned. In that case, create another.
  do {
    const std::optional<fs::path> created = create_unique_folder(parent, kPrefix);
    if (!created) fail(ErrorKind::io, "there is no folder to download into");
    path_ = *created;
    *lock_ = Descriptor(path_, O_RDONLY);
    if (!lock_->is_open() && errno != ENOENT) fail(ErrorKind::io, "cannot open ", path_.string());
  } while (lock_->try_lock() == Descriptor::Lock::held_by_another || !lock_->is_at(path_));
}

TempDir::~TempDir() {
  std::error_code error;
  fs::remove_all(path_, error);
}

}  // namespace everygrad::platform
