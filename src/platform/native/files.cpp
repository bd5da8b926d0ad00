#include "platform/files.h"

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <new>

#include "base/check.h"
#include "platform/descriptor.h"
#include "platform/paths.h"

namespace everygrad::platform {
namespace {

namespace fs = std::filesystem;
using Mode = Descriptor::Mode;

void check_errno(bool succeeded, const char* action, const std::string& path) {
  if (!succeeded) fail(ErrorKind::io, "cannot ", action, " ", path, ": ", std::strerror(errno));
}

[[noreturn]] void fail_out_of_memory(const std::string& path, uint64_t size) {
  fail(ErrorKind::out_of_memory, "cannot read ", path, ": there is not enough memory for ", format_bytes(size));
}

std::vector<std::byte> read_all(const Descriptor& file, const std::string& path) {
  constexpr size_t kChunk = size_t{1} << 16;
  // The size is only a hint, since a pipe has none. The loop reads until the end of the file.
  const uint64_t size = file.size();
  std::vector<std::byte> bytes;
  if (size > bytes.max_size() - kChunk) fail_out_of_memory(path, size);
  try {
    bytes.reserve(size + kChunk);
    int64_t count = 0;
    do {
      const size_t filled = bytes.size();
      bytes.resize(filled + kChunk);
      count = file.read(std::span(bytes).subspan(filled));
      check_errno(count >= 0, "read", path);
      bytes.resize(filled + count);
    } while (count != 0);
  } catch (const std::bad_alloc&) {
    fail_out_of_memory(path, size != 0 ? size : bytes.size() + kChunk);
  }
  return bytes;
}

void write_all(const Descriptor& file, std::span<const std::byte> bytes, const std::string& path) {
  check_errno(file.is_open(), "write", path);
  while (!bytes.empty()) {
    const int64_t count = file.write(bytes);
    check_errno(count >= 0, "write", path);
    bytes = bytes.subspan(count);
  }
}

/// Removes a temporary file or folder unless a writer has locked it. Returns true if it was removed.
bool remove_if_abandoned(const fs::path& path) {
  std::error_code error;
  const bool is_folder = fs::is_directory(fs::symlink_status(path, error));
  const fs::path locked = is_folder ? path / kLockFile : path;
  Descriptor lock(locked, is_folder ? Mode::create_and_lock : Mode::lock);
  if (!lock.is_open() || lock.try_lock() != Descriptor::Lock::taken || !lock.is_at(locked)) return false;
  fs::remove_all(path, error);
  // Windows may keep a removed file, and so its folder, until the file is closed.
  lock = {};
  if (is_folder && error) fs::remove(path, error);
  return !error;
}

/// A new, locked file named "TARGET.N.partial". The destructor removes it, unless it has been renamed.
struct TempFile {
  /// Takes the first N that is free or abandoned. `path` is the name to use in errors.
  TempFile(const fs::path& target, const std::string& path) {
    for (int number = 0, attempts = 0;;) {
      name = concat(target.string(), ".", number, ".partial");
      file = Descriptor(name, Mode::create);
      check_errno(file.is_open() || errno == EEXIST, "write", path);
      // Until the new file is locked, another writer may remove it as abandoned.
      if (file.is_open() && file.try_lock() != Descriptor::Lock::held_by_another && file.is_at(name)) return;
      if (file.is_open() && ++attempts == kMostAttempts) fail(ErrorKind::io, "cannot write ", path, ": it is no file");
      if (file.is_open() || !remove_if_abandoned(name)) ++number;
    }
  }
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile() {
    std::error_code error;
    if (file.is_at(name)) fs::remove(name, error);
  }

  std::string name;
  Descriptor file;
};

/// The path with its symbolic links resolved, or `path` itself if it names no existing file.
fs::path resolved(const std::string& path) {
  std::error_code error;
  const fs::path target = real_path(path, error);
  return error ? fs::path(path) : target;
}

}  // namespace

std::vector<std::byte> read_whole_file(const std::string& path) {
  const Descriptor file(path, Mode::read);
  check_errno(file.is_open(), "read", path);
  return read_all(file, path);
}

MappedFile::MappedFile(const std::string& path) {
  const Descriptor file(path, Mode::read);
  check_errno(file.is_open(), "read", path);
  const uint64_t size = file.size();
  if (size > read_.max_size()) fail_out_of_memory(path, size);
  if (size > 0) mapped_ = file.map(size);
  if (mapped_.empty()) read_ = read_all(file, path);
}

MappedFile::~MappedFile() {
  if (!mapped_.empty()) Descriptor::unmap(mapped_);
}

struct InputFile::State {
  std::string path;
  Descriptor file;
};

InputFile::InputFile(const std::string& path) {
  Descriptor file(path, Mode::read);
  check_errno(file.is_open(), "read", path);
  state_ = std::make_shared<State>(State{path, std::move(file)});
}

int64_t InputFile::size() const { return static_cast<int64_t>(state_->file.size()); }

std::vector<std::byte> InputFile::read_at(int64_t offset, int64_t count) const {
  std::vector<std::byte> bytes(count);
  for (int64_t done = 0; done < count;) {
    const int64_t read = state_->file.read_at(std::span(bytes).subspan(done), offset + done);
    check_errno(read >= 0, "read", state_->path);
    if (read == 0) fail(ErrorKind::io, "cannot read ", state_->path, ": it has become shorter");
    done += read;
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
  check_errno(state_->temporary.file.flush(), "write", path);
  check_errno(rename_over(temporary_path(), path), "write", path);
}

void replace_file(const std::string& path, std::span<const std::byte> bytes, const std::string& backup) {
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  // A device or a pipe is written to, never replaced.
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    write_all(Descriptor(path, Mode::write), bytes, path);
    return;
  }

  // Without a backup, a symbolic link is kept, and the file that it points to is replaced.
  const fs::path target = backup.empty() ? resolved(path) : fs::path(path);
  const TempFile temporary(target, path);
#ifndef _WIN32  // There they are only a flag, which would keep the temporary file from being removed.
  if (fs::exists(existing)) fs::permissions(temporary.name, existing.permissions(), error);
#endif
  write_all(temporary.file, bytes, path);
  check_errno(temporary.file.flush(), "write", path);
  if (!backup.empty()) check_errno(rename_over(path, backup), "move aside", path);
  if (rename_over(temporary.name, target)) return;
  const int cause = errno;
  if (!backup.empty()) rename_over(backup, path);
  fail(ErrorKind::io, "cannot write ", path, ": ", std::strerror(cause));
}

void check_replaceable(const std::string& path) {
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  if (fs::is_directory(existing)) fail(ErrorKind::io, "cannot write ", path, ": it is a folder");
  if (fs::is_other(existing)) return check_errno(may_write(path), "write", path);
  // Write one byte, since an empty file can be created even on a full disk.
  const std::byte trial[1] = {};
  write_all(TempFile(resolved(path), path).file, trial, path);
}

void sync_name(const std::string& path) {
  // A failure is ignored: not every file system can flush a folder, and the file's content is already on the disk.
  const Descriptor folder(resolved(path).parent_path(), Mode::folder);
  if (folder.is_open()) folder.flush();
}

std::error_code write_access_error(const fs::path& path) {
  if (may_write(path)) return {};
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
