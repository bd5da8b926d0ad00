#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "base/check.h"

namespace everygrad {

/// A new folder to download into, which is removed with all that it holds.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& parent) {
    std::string name = absolute(parent) / ".partial-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) fail(ErrorKind::io, "there is no folder to download into");
    path = name;
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code error;
    remove_all(path, error);
  }

  std::filesystem::path path;
};

}  // namespace everygrad
