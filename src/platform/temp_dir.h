// Temporary folders.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace everygrad::platform {

class Descriptor;

/// Creates a folder in `parent` that only this user can open, named `prefix` plus random characters. Returns its
/// absolute path, or nullopt if it cannot be created. On Windows, the folder is as private as its parent.
std::optional<std::filesystem::path> create_unique_folder(const std::filesystem::path& parent, std::string_view prefix);

/// A new folder to download into. The destructor removes the folder and its content. If the process is killed first,
/// the next TempDir in the same parent removes it.
class TempDir {
 public:
  explicit TempDir(const std::filesystem::path& parent);
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  /// Shows that the folder is in use.
  std::unique_ptr<Descriptor> lock_;
};

}  // namespace everygrad::platform
