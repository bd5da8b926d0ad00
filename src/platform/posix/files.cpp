#include "platform/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <new>

#include "base/check.h"
#include "platform/posix/descriptor.h"

namespace everygrad::platform {
namespace {

namespace fs = std::filesystem;

void check_errno(bool succeeded, const char* action, const std::string& path) {
  if (!succeeded) fail(ErrorKind::io, "cannot ", action, " ", path, ": ", std::strerror(errno));
}

[[noreturn]] void fail_out_of_memory(const std::string& path, uint64_t size) {
  fail(ErrorKind::out_of_memory, "cannot read ", path, ": there is not enough memory for ", format_bytes(size));
}

/// The size of a regular file, or 0 for any other kind of file.
uint64_t size_of(const Descriptor& file) {
  struct stat status = {};
  return fstat(file.number(), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

std::vector<std::byte> read_all(const Descriptor& file, const std::string& path) {
  constexpr size_t kChunk = size_t{1} << 16;
  // The size is only a hint, since a pipe has none. The loop reads until the end of the file.
  const uint64_t size = size_of(file);
  std::vector<std::byte> bytes;
  if (size > bytes.max_size() - kChunk) fail_out_of_memory(path, size);
  try {
    bytes.reserve(size + kChunk);
    ssize_t count = 0;
    do {
      const size_t filled = bytes.size();
      bytes.resize(filled + kChunk);
      count = read(file.number(), bytes.data() + filled, kChunk);
      check_errno(count >= 0 || errno == EINTR, "read", path);
      bytes.resize(filled + std::max<ssize_t>(count, 0));
    } while (count != 0);
  } catch (const std::bad_alloc&) {
    fail_out_of_memory(path, size != 0 ? size : bytes.size() + kChunk);
  }
  return bytes;
}

void write_all(const Descriptor& file, std::span<const std::byte> bytes, const std::string& path) {
  // macOS refuses a write of 2 GiB or more.
  constexpr size_t kLargestWrite = size_t{1} << 30;
  check_errno(file.is_open(), "write", path);
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), std::min(bytes.size(), kLargestWrite));
    check_errno(count >= 0 || errno == EINTR, "write", path);
    if (count > 0) bytes = bytes.subspan(count);
  }
}

/// Removes a temporary file or folder unless a writer has locked it. Returns true if it was removed.
bool remove_if_abandoned(const fs::path& path) {
  // NFS can lock only a file that is open for writing. A folder or a read-only file can be opened only for reading.
  Descriptor temporary(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK);
  if (!temporary.is_open()) temporary = Descriptor(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (!temporary.is_open() || temporary.try_lock() != Descriptor::Lock::taken || !temporary.is_at(path)) return false;
  std::error_code error;
  fs::remove_all(path, error);
  return !error;
}

/// A new, locked file named "TARGET.N.partial". The destructor removes it, unless it has been renamed.
struct TempFile {
  /// Takes the first N that is free or abandoned. `path` is the name to use in errors.
  TempFile(const fs::path& target, const std::string& path) {
    for (int number = 0;;) {
      name = concat(target.string(), ".", number, ".partial");
      file = Descriptor(name, O_WRONLY | O_CREAT | O_EXCL);
      check_errno(file.is_open() || errno == EEXIST, "write", path);
      // Until the new file is locked, another writer may remove it as abandoned.
      if (file.is_open() && file.try_lock() != Descriptor::Lock::held_by_another && file.is_at(name)) return;
      if (file.is_open() || !remove_if_abandoned(name)) ++number;
    }
  }
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile() {
    if (file.is_at(name)) unlink(name.c_str());
  }

  std::string name;
  Descriptor file;
};

/// The path with its symbolic links resolved, or `path` itself if it names no existing file.
fs::path resolved(const std::string& path) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  return error ? fs::path(path) : target;
}

}  // namespace

std::vector<std::byte> read_whole_file(const std::string& path) {
  const Descriptor file(path, O_RDONLY);
  check_errno(file.is_open(), "read", path);
  return read_all(file, path);
}

MappedFile::MappedFile(const std::string& path) {
  const Descriptor file(path, O_RDONLY);
  check_errno(file.is_open(), "read", path);
  const uint64_t size = size_of(file);
  if (size > read_.max_size()) fail_out_of_memory(path, size);
  const void* start = size == 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) {
    read_ = read_all(file, path);
  } else {
    mapped_ = {static_cast<const std::byte*>(start), static_cast<size_t>(size)};
  }
}

MappedFile::~MappedFile() {
  if (!mapped_.empty()) munmap(const_cast<std::byte*>(mapped_.data()), mapped_.size());
}

struct InputFile::State {
  std::string path;
  Descriptor file;
};

InputFile::InputFile(const std::string& path) {
  Descriptor file(path, O_RDONLY);
  check_errno(file.is_open(), "read", path);
  state_ = std::make_shared<State>(State{path, std::move(file)});
}

int64_t InputFile::size() const { return static_cast<int64_t>(size_of(state_->file)); }

std::vector<std::byte> InputFile::read_at(int64_t offset, int64_t count) const {
  std::vector<std::byte> bytes(count);
  for (int64_t done = 0; done < count;) {
    const ssize_t read =
        pread(state_->file.number(), &bytes[done], std::min<int64_t>(count - done, 1 << 30), offset + done);
    check_errno(read >= 0 || errno == EINTR, "read", state_->path);
    if (read == 0) fail(ErrorKind::io, "cannot read ", state_->path, ": it has become shorter");
    done += std::max<ssize_t>(read, 0);
  }
  return bytes;
}

struct PendingFile::State {
  explicit State(const std::string& target) : path(target), temporary(target, target) {}
  std::string path;
  TempFile temporary;
};

PendingFile::PendingFile(const std::string& path) : state_(std::make_unique<State>(path)) {}
PendingFile::~PendingFile() = default;

const std::string& PendingFile::temporary_path() const { return state_->temporary.name; }
void PendingFile::append(std::span<const std::byte> bytes) const {
  write_all(state_->temporary.file, bytes, state_->path);
}

void PendingFile::commit(const std::string& path) const {
  check_errno(fsync(state_->temporary.file.number()) == 0, "write", path);
  check_errno(std::rename(temporary_path().c_str(), path.c_str()) == 0, "write", path);
}

void replace_file(const std::string& path, std::span<const std::byte> bytes, const std::string& backup) {
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  // A device or a pipe is written to, never replaced.
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    write_all(Descriptor(path, O_WRONLY), bytes, path);
    return;
  }

  // Without a backup, a symbolic link is kept, and the file that it points to is replaced.
  const fs::path target = backup.empty() ? resolved(path) : fs::path(path);
  const TempFile temporary(target, path);
  if (fs::exists(existing)) fs::permissions(temporary.name, existing.permissions(), error);
  write_all(temporary.file, bytes, path);
  check_errno(fsync(temporary.file.number()) == 0, "write", path);
  if (!backup.empty()) check_errno(std::rename(path.c_str(), backup.c_str()) == 0, "move aside", path);
  check_errno(std::rename(temporary.name.c_str(), target.c_str()) == 0, "write", path);
}

void check_replaceable(const std::string& path) {
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  if (fs::is_directory(existing)) fail(ErrorKind::io, "cannot write ", path, ": it is a folder");
  if (fs::is_other(existing)) return check_errno(access(path.c_str(), W_OK) == 0, "write", path);
  // Write one byte, since an empty file can be created even on a full disk.
  const std::byte trial[1] = {};
  write_all(TempFile(resolved(path), path).file, trial, path);
}

void sync_name(const std::string& path) {
  // A failure is ignored: not every file system can flush a folder, and the file's content is already on the disk.
  const Descriptor folder(resolved(path).parent_path(), O_RDONLY);
  if (folder.is_open()) fsync(folder.number());
}

std::error_code write_access_error(const fs::path& path) {
  if (access(path.c_str(), W_OK) == 0) return {};
  return {errno, std::generic_category()};
}

void remove_abandoned_temporaries(const std::string& folder, std::string_view prefix, std::string_view suffix) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with(prefix) && name.ends_with(suffix)) remove_if_abandoned(entry->path());
  }
}

}  // namespace everygrad::platform
