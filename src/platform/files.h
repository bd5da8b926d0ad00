// Reading and replacing whole files. Only the `native` folders use this, so a browser's build never links it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace everygrad {

/// As `io::read_file`.
std::vector<std::byte> read_whole_file(const std::string& path);

/// The bytes of a file, mapped into memory. A parser that refuses the header has then read nothing else.
class MappedFile {
 public:
  /// What cannot be mapped, such as a pipe, is read whole.
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const std::byte> bytes() const { return mapped_.empty() ? std::span(read_) : mapped_; }

 private:
  std::span<const std::byte> mapped_;
  std::vector<std::byte> read_;
};

/// As `io::write_file`. With a `backup`, the file or link at `path` is renamed to that once the new bytes are stored.
void replace_file(const std::string& path, std::span<const std::byte> bytes, const std::string& backup = "");
/// Throws what `replace_file` would if the path cannot be written, and leaves the path as it is.
void check_replaceable(const std::string& path);
/// Waits until the disk has the name of a file that was just replaced.
void sync_name(const std::string& path);

/// Removes each temporary file in a folder whose name has this prefix and suffix, and whose writer has died. A writer
/// holds a lock on its temporary file.
void remove_abandoned_temporaries(const std::string& folder, std::string_view prefix,
                                  std::string_view suffix = ".partial");

}  // namespace everygrad
