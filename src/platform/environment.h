// Environment variables, and the standard folders that they name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace everygrad::platform {

/// The value of an environment variable, or `fallback` if the variable is unset or empty.
std::string environment(const char* name, const std::string& fallback = "");

/// The user's home folder, or "" if there is none.
std::string home_folder();

/// everygrad's folder in the user's cache, or "" if the user has no home folder. The folder may not exist yet.
std::string user_cache();

/// The system's folder for temporary files.
std::filesystem::path system_temp_folder();

/// The folders in which installed packages keep their data, such as /usr/share, in the order to search them.
std::vector<std::filesystem::path> system_data_folders();

}  // namespace everygrad::platform
