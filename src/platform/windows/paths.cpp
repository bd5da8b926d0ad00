#include "platform/paths.h"

#include "platform/windows/handle.h"

namespace everygrad::platform {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& a, const fs::path& b) {
  return are_one_file(open_existing(a).get(), open_existing(b).get());
}

fs::path real_path(const fs::path& path, std::error_code& error) {
  error.clear();
  const Handle file = open_existing(path);
  if (!file) {
    error.assign(static_cast<int>(GetLastError()), std::system_category());
    return {};
  }
  const std::wstring real =
      filled_by([&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
  // Some drives, such as those in memory, cannot tell.
  if (real.empty()) return fs::canonical(path, error);
  // The system's form begins with \\?\, after which a slash would no longer separate names.
  return real.starts_with(LR"(\\?\UNC\)") ? L"\\" + real.substr(7) : real.substr(4);
}

}  // namespace everygrad::platform
