#include "platform/shared_library.h"

#include <filesystem>
#include <system_error>

#include "base/check.h"
#include "platform/windows/api.h"

namespace everygrad::platform {

std::string shared_library_name(std::string_view name) { return concat(name, ".dll"); }

std::vector<std::string> shared_library_folders() { return {}; }

// The search covers the program's folder and the system's, but not the working folder, which may hold anyone's files.
SharedLibrary::SharedLibrary(const std::string& path) {
  std::filesystem::path file = to_utf16(path);
  if (file.has_parent_path()) file = absolute(file).make_preferred();
  const DWORD beside_itself = file.has_parent_path() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0;
  handle_ = LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | beside_itself);
  if (!is_loaded()) error_ = std::system_category().message(static_cast<int>(GetLastError())) + ": " + path;
}

SharedLibrary::~SharedLibrary() {
  if (is_loaded() && !keeps_loaded_) FreeLibrary(static_cast<HMODULE>(handle_));
}

void* SharedLibrary::find(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace everygrad::platform
