#include "platform/environment.h"

#include "platform/windows/api.h"

namespace everygrad::platform {

std::string environment(const char* name, const std::string& fallback) {
  const std::wstring value =
      filled_by([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(to_utf16(name).c_str(), text, size); });
  return value.empty() ? fallback : to_utf8(value);
}

std::string home_folder() { return environment("USERPROFILE"); }

std::string user_cache() {
  const std::string cache = environment("XDG_CACHE_HOME", environment("LOCALAPPDATA"));
  return cache.empty() ? "" : cache + "\\everygrad";
}

std::filesystem::path system_temp_folder() { return std::filesystem::temp_directory_path(); }

// Windows has no folder in which packages share data.
std::vector<std::filesystem::path> system_data_folders() { return {}; }

}  // namespace everygrad::platform
