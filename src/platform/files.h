// Reading and replacing files. Errors are thrown as ErrorKind::io, and name the path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace everygrad::platform {

/// Reads a file or a pipe to its end. Throws ErrorKind::out_of_memory if the content does not fit in memory.
std::vector<std::byte> read_whole_file(const std::string& path);

/// A file mapped into memory, read-only. The system reads only the pages that are used, so a parser that rejects the
/// header has read nothing else.
class MappedFile {
 public:
  /// A file that cannot be mapped, such as a pipe, is read whole instead.
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const std::byte> bytes() const { return mapped_.empty() ? std::span(read_) : mapped_; }

 private:
  std::span<const std::byte> mapped_;
  std::vector<std::byte> read_;
};

/// A regular file that is open for reading. It stays the same file, even if its path is removed or replaced.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  int64_t size() const;
  /// Throws if the file ends before these bytes do.
  std::vector<std::byte> read_at(int64_t offset, int64_t count) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

/// A temporary file, "PATH.N.partial", that is written in pieces. The destructor removes it, unless it was committed.
class PendingFile {
 public:
  explicit PendingFile(const std::string& path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const std::string& temporary_path() const;
  void append(std::span<const std::byte> bytes) const;
  /// Flushes the file to the disk, and renames it to `path`. That replaces a link, and not the file that it points to.
  void commit(const std::string& path) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Writes a file atomically: the bytes go to a temporary file, "PATH.N.partial", which is flushed to the disk and then
/// renamed to `path`. If `backup` is given, the file or link at `path` is renamed to `backup` just before that.
void replace_file(const std::string& path, std::span<const std::byte> bytes, const std::string& backup = "");

/// Throws the error that `replace_file` would throw if `path` cannot be written. Leaves `path` unchanged.
void check_replaceable(const std::string& path);

/// Flushes the folder that holds `path` to the disk, so that the rename by `replace_file` survives a power failure.
void sync_name(const std::string& path);

/// Why this process may not write to an existing file or folder. The code is empty if it may.
std::error_code write_access_error(const std::filesystem::path& path);

/// Removes the abandoned temporary files in `folder` whose names have this prefix and suffix. A writer holds a lock on
/// its temporary file, so a file that is not locked was left by a writer that was killed.
void remove_abandoned_temporaries(const std::string& folder, std::string_view prefix,
                                  std::string_view suffix = ".partial");

}  // namespace everygrad::platform
