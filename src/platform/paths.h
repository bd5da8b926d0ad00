// What a path really names, and who may open it. std::filesystem has these too, but it knows no owners on Windows, and
// MinGW's knows no links and tells some paths of one folder apart.
#pragma once

#include <filesystem>
#include <system_error>

namespace everygrad::platform {

/// Whether two paths name one file or folder that exists.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// The absolute path of an existing file or folder, with all links resolved.
std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error);

/// The same, but a failure throws std::filesystem::filesystem_error.
inline std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path real = real_path(path, error);
  if (error) throw std::filesystem::filesystem_error("cannot find", path, error);
  return real;
}

/// Keeps other users out of a folder, and of files that are then made in it. Throws filesystem_error.
void make_private(const std::filesystem::path& folder);

}  // namespace everygrad::platform
