#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/check.h"
#include "platform/posix/descriptor.h"
#include "platform/files.h"

namespace everygrad {

/// A new folder to download into, which is removed with all that it holds. If the process is killed first, the next
/// temporary file in the same place removes it.
class TempDir {
 public:
  explicit TempDir(const std::filesystem::path& parent) {
    const std::string prefix = ".everygrad-partial-";
    remove_abandoned_temporaries(parent, prefix, "");
    // Before it is locked, another process may take the new folder for an abandoned one.
    do {
      std::string name = absolute(parent) / (prefix + "XXXXXX");
      if (mkdtemp(name.data()) == nullptr) fail(ErrorKind::io, "there is no folder to download into");
      path = name;
      lock_ = Descriptor(path, O_RDONLY);
      if (!lock_.is_open() && errno != ENOENT) fail(ErrorKind::io, "cannot open ", name);
    } while (lock_.try_lock() == Descriptor::Lock::held_by_another || !lock_.is_at(path));
  }
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir() {
    std::error_code error;
    remove_all(path, error);
  }

  std::filesystem::path path;

 private:
  Descriptor lock_;
};

}  // namespace everygrad
