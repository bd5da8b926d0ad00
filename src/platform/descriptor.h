// The system's calls on files, from which files.h, folder_lock.h and temp_dir.h are built. On every system, a call that
// fails leaves its cause in errno.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <utility>

namespace everygrad::platform {

/// The file that stands for its folder when that is locked. Windows cannot lock a folder itself.
inline constexpr const char* kLockFile = ".lock";

/// How often to make a file again that was not `is_at` its name. A rival's removal is rare, so beyond this the name is
/// that of a device, such as Windows's NUL.
inline constexpr int kMostAttempts = 20;

/// Owns an open file. Closing it releases its lock, and so does the end of the process, even if the process is killed.
/// Others may rename or remove the file meanwhile.
class Descriptor {
 public:
  enum class Mode : uint8_t {
    read,
    /// Writes to a file, a device or a pipe that exists.
    write,
    /// Writes to a new file. Fails with EEXIST if the name is taken.
    create,
    /// Opens a file only to lock it. Follows no link, and waits for no pipe.
    lock,
    /// The same, but creates the file if it is missing.
    create_and_lock,
    /// Opens a folder, to flush it.
    folder,
  };
  enum class Lock : uint8_t { taken, held_by_another, unsupported };

  Descriptor() = default;
  /// After a failure, `is_open` is false.
  Descriptor(const std::filesystem::path& path, Mode mode);
  Descriptor(Descriptor&& other) noexcept : handle_(std::exchange(other.handle_, kClosed)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Descriptor();

  bool is_open() const { return handle_ != kClosed; }
  /// The size of a regular file, or 0 for any other kind of file.
  uint64_t size() const;
  /// True if `path` still names this file. Another process may have removed the file since it was opened.
  bool is_at(const std::filesystem::path& path) const;

  /// Each moves some of the bytes, at most 1 GiB. Returns how many, or -1 after a failure. A read of 0 is the end.
  int64_t read(std::span<std::byte> bytes) const;
  int64_t read_at(std::span<std::byte> bytes, int64_t offset) const;
  int64_t write(std::span<const std::byte> bytes) const;
  /// Waits until the disk has what was written.
  bool flush() const;

  /// Takes an exclusive lock without waiting. It keeps nobody from reading. Some network file systems have no locks.
  Lock try_lock() const;

  /// Maps the first `size` bytes into memory, where they outlive this object. Empty if the file cannot be mapped.
  std::span<const std::byte> map(size_t size) const;
  static void unmap(std::span<const std::byte> mapped);

 private:
  /// macOS refuses to move 2 GiB at once, and Windows 4 GiB.
  static constexpr size_t kMostBytes = size_t{1} << 30;
  static constexpr intptr_t kClosed = -1;
  intptr_t handle_ = kClosed;
};

/// Gives a file another name in one step, which replaces any file or link of that name.
bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether this process may write to an existing file or folder.
bool may_write(const std::filesystem::path& path);

}  // namespace everygrad::platform
