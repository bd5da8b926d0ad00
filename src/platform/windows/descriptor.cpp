#include "platform/descriptor.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <system_error>
#include <vector>

#include "platform/windows/handle.h"

namespace everygrad::platform {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }  // NOLINT(performance-no-int-to-ptr)

/// Sets errno from the system's last error, if a call has failed.
bool checked(bool succeeded) {
  if (succeeded) return true;
  const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  errno = cause.category() == std::generic_category() ? cause.value() : EIO;
  return false;
}

HANDLE open_file(const fs::path& path, Descriptor::Mode mode) {
  switch (mode) {
    case Descriptor::Mode::read: return open_shared(path, GENERIC_READ, OPEN_EXISTING);
    case Descriptor::Mode::write: return open_shared(path, GENERIC_WRITE, OPEN_EXISTING);
    case Descriptor::Mode::create: return open_shared(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW);
    case Descriptor::Mode::create_and_lock:
      return open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
    case Descriptor::Mode::folder: return open_shared(path, GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    case Descriptor::Mode::lock: break;
  }
  return open_shared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
}

bool is_listed(const fs::path& path) {
  WIN32_FIND_DATAW entry{};
  HANDLE listing = FindFirstFileW(path.c_str(), &entry);
  return listing != INVALID_HANDLE_VALUE && FindClose(listing) != 0;
}

OVERLAPPED at_offset(int64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

int64_t read_file(HANDLE file, std::span<std::byte> bytes, OVERLAPPED* place) {
  DWORD count = 0;
  const bool has_read = ReadFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, place) != 0;
  return checked(has_read || GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE) ? int64_t{count}
                                                                                                        : -1;
}

/// Renames as POSIX does: whoever has the replaced file open goes on reading it. NTFS can, since Windows 10.
bool rename_over_open_file(const fs::path& from, const fs::path& to) {
  constexpr DWORD kReplacesExisting = 1, kPosixSemantics = 2, kIgnoresReadOnly = 0x40;
  constexpr auto kFileRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  std::error_code error;
  const std::wstring name = fs::absolute(to, error).make_preferred().native();
  std::vector<std::byte> request(sizeof(FILE_RENAME_INFO) + name.size() * sizeof(wchar_t));
  // The flags share their place with ReplaceIfExists, and MinGW's headers have no name for them.
  const DWORD flags = kReplacesExisting | kPosixSemantics | kIgnoresReadOnly;
  std::memcpy(request.data(), &flags, sizeof flags);
  auto& info = *reinterpret_cast<FILE_RENAME_INFO*>(request.data());
  info.FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), info.FileNameLength);

  const Handle file = open_existing(from, DELETE, FILE_FLAG_OPEN_REPARSE_POINT);
  return file && SetFileInformationByHandle(file.get(), kFileRenameInfoEx, request.data(),
                                            static_cast<DWORD>(request.size())) != 0;
}

}  // namespace

Descriptor::Descriptor(const fs::path& path, Mode mode) : handle_(reinterpret_cast<intptr_t>(open_file(path, mode))) {
  if (checked(is_open())) return;
  // Windows only denies access to a folder, and to a removed file that is still open.
  const int cause = errno;
  std::error_code error;
  if (mode == Mode::create) {
    errno = cause == EACCES && is_listed(path) ? EEXIST : cause;
  } else {
    errno = fs::is_directory(path, error) ? EISDIR : cause;
  }
}

Descriptor::~Descriptor() {
  if (is_open()) CloseHandle(handle_of(handle_));
}

uint64_t Descriptor::size() const {
  LARGE_INTEGER size{};
  const bool is_regular = GetFileType(handle_of(handle_)) == FILE_TYPE_DISK;
  return is_regular && GetFileSizeEx(handle_of(handle_), &size) != 0 ? size.QuadPart : 0;
}

bool Descriptor::is_at(const fs::path& path) const {
  return is_open() && are_one_file(handle_of(handle_), open_existing(path, 0, FILE_FLAG_OPEN_REPARSE_POINT).get());
}

int64_t Descriptor::read(std::span<std::byte> bytes) const {
  return read_file(handle_of(handle_), bytes.first(std::min(bytes.size(), kMostBytes)), nullptr);
}

int64_t Descriptor::read_at(std::span<std::byte> bytes, int64_t offset) const {
  OVERLAPPED place = at_offset(offset);
  return read_file(handle_of(handle_), bytes.first(std::min(bytes.size(), kMostBytes)), &place);
}

int64_t Descriptor::write(std::span<const std::byte> bytes) const {
  DWORD count = 0;
  const auto size = static_cast<DWORD>(std::min(bytes.size(), kMostBytes));
  return checked(WriteFile(handle_of(handle_), bytes.data(), size, &count, nullptr) != 0) ? int64_t{count} : -1;
}

bool Descriptor::flush() const { return checked(FlushFileBuffers(handle_of(handle_)) != 0); }

Descriptor::Lock Descriptor::try_lock() const {
  // Nobody else can read a locked byte, so this locks one that lies beyond the end of any file.
  OVERLAPPED place = at_offset(int64_t{1} << 62);
  if (LockFileEx(handle_of(handle_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0)
    return Lock::taken;
  return GetLastError() == ERROR_LOCK_VIOLATION ? Lock::held_by_another : Lock::unsupported;
}

std::span<const std::byte> Descriptor::map(size_t size) const {
  HANDLE mapping = CreateFileMappingW(handle_of(handle_), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return {};
  const void* start = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
  CloseHandle(mapping);
  return {static_cast<const std::byte*>(start), start == nullptr ? 0 : size};
}

void Descriptor::unmap(std::span<const std::byte> mapped) { UnmapViewOfFile(mapped.data()); }

bool rename_over(const fs::path& from, const fs::path& to) {
  // Virus scanners and indexers hold each new file open for a moment, and nobody can replace it meanwhile.
  for (DWORD pause = 1;; pause *= 2) {
    if (rename_over_open_file(from, to)) return true;
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) return true;
    const bool is_held = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    if (!is_held || pause > 1024) return checked(false);
    Sleep(pause);
  }
}

bool may_write(const fs::path& path) { return checked(open_existing(path, FILE_WRITE_DATA) != nullptr); }

}  // namespace everygrad::platform
