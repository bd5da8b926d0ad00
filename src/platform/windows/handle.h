// Opening a file by its path, and telling files apart.
#pragma once

#include <filesystem>
#include <memory>

#include "platform/windows/api.h"

namespace everygrad::platform {

/// Opens a file so that others may still read, write, rename and remove it.
inline HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags = 0) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, disposition,
                     flags, nullptr);
}

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Opens a file or a folder that exists. Null after a failure.
inline Handle open_existing(const std::filesystem::path& path, DWORD access = 0, DWORD flags = 0) {
  HANDLE file = open_shared(path, access, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS);
  return {file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

inline bool are_one_file(HANDLE a, HANDLE b) {
  BY_HANDLE_FILE_INFORMATION first{}, second{};
  return GetFileInformationByHandle(a, &first) != 0 && GetFileInformationByHandle(b, &second) != 0 &&
         first.dwVolumeSerialNumber == second.dwVolumeSerialNumber && first.nFileIndexHigh == second.nFileIndexHigh &&
         first.nFileIndexLow == second.nFileIndexLow;
}

}  // namespace everygrad::platform
