#include "platform/paths.h"

namespace everygrad::platform {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

fs::path real_path(const fs::path& path, std::error_code& error) { return fs::canonical(path, error); }

void make_private(const fs::path& folder) { fs::permissions(folder, fs::perms::owner_all); }

}  // namespace everygrad::platform
