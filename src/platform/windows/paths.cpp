#include "platform/paths.h"

// clang-format off
#include "platform/windows/handle.h"
#include <aclapi.h>
// clang-format on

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

void make_private(const fs::path& folder) {
  const auto expect = [&](DWORD status) {
    if (status == ERROR_SUCCESS) return;
    throw fs::filesystem_error("cannot make private", folder, {static_cast<int>(status), std::system_category()});
  };
  HANDLE opened = nullptr;
  expect(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened) != 0 ? ERROR_SUCCESS : GetLastError());
  const Handle token(opened, CloseHandle);
  // The user's identifier is written after the first element, and has at most 68 bytes.
  TOKEN_USER user[8] = {};
  DWORD size = 0;
  expect(GetTokenInformation(opened, TokenUser, user, sizeof user, &size) != 0 ? ERROR_SUCCESS : GetLastError());
  EXPLICIT_ACCESS_W access{FILE_ALL_ACCESS, SET_ACCESS, SUB_CONTAINERS_AND_OBJECTS_INHERIT};
  BuildTrusteeWithSidW(&access.Trustee, user[0].User.Sid);
  ACL* list = nullptr;
  expect(SetEntriesInAclW(1, &access, nullptr, &list));
  // A protected list inherits nothing from the parent.
  SECURITY_DESCRIPTOR rights{
      .Revision = SECURITY_DESCRIPTOR_REVISION, .Control = SE_DACL_PRESENT | SE_DACL_PROTECTED, .Dacl = list};
  const DWORD status =
      SetFileSecurityW(folder.c_str(), DACL_SECURITY_INFORMATION, &rights) != 0 ? ERROR_SUCCESS : GetLastError();
  LocalFree(list);
  expect(status);
}

}  // namespace everygrad::platform
