// The variables and their defaults are those of the XDG Base Directory Specification.
#include "platform/environment.h"

#include <cstdlib>
#include <sstream>

namespace everygrad::platform {

std::string environment(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::string home_folder() { return environment("HOME"); }

std::string user_cache() {
  const std::string cache = environment("XDG_CACHE_HOME");
  if (!cache.empty()) return cache + "/everygrad";
  const std::string home = home_folder();
  return home.empty() ? "" : home + "/.cache/everygrad";
}

// Unlike std::filesystem::temp_directory_path, this treats an empty TMPDIR as unset.
std::filesystem::path system_temp_folder() { return environment("TMPDIR", "/tmp"); }

std::vector<std::filesystem::path> system_data_folders() {
  std::vector<std::filesystem::path> folders;
  std::istringstream list(environment("XDG_DATA_DIRS", "/usr/local/share:/usr/share"));
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
  return folders;
}

}  // namespace everygrad::platform
