// Environment variables, and the standard folders that they name.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace everygrad::platform {

/// The value of an environment variable, or `fallback` if the variable is unset or empty.
inline std::string environment(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

/// everygrad's folder in the user's cache, or "" if the user has no home folder. The folder may not exist yet.
std::string user_cache();

/// The system's folder for temporary files.
std::filesystem::path system_temp_folder();

/// The folders in which installed packages keep their data, such as /usr/share, in the order to search them.
std::vector<std::filesystem::path> system_data_folders();

}  // namespace everygrad::platform
