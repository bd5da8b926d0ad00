#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <utility>

namespace everygrad::platform {

/// Owns the file descriptor of an open file or folder. Closing it releases its lock, and so does the end of the
/// process, even if the process is killed.
class Descriptor {
 public:
  enum class Lock : uint8_t { taken, held_by_another, unsupported };

  Descriptor() = default;
  /// `flags` are those of `open`. After a failure `is_open` is false, and errno holds the cause.
  Descriptor(const std::filesystem::path& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

  /// Takes an exclusive lock without waiting. Some network file systems have no locks.
  Lock try_lock() const {
    if (::flock(number_, LOCK_EX | LOCK_NB) == 0) return Lock::taken;
    return errno == EWOULDBLOCK ? Lock::held_by_another : Lock::unsupported;
  }

  /// True if `path` still names this file. Another process may have removed the file since it was opened.
  bool is_at(const std::filesystem::path& path) const {
    struct stat own = {};
    struct stat named = {};
    return ::fstat(number_, &own) == 0 && ::lstat(path.c_str(), &named) == 0 && own.st_dev == named.st_dev &&
           own.st_ino == named.st_ino;
  }

 private:
  int number_ = -1;
};

}  // namespace everygrad::platform
