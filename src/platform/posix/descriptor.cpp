#include "platform/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace everygrad::platform {
namespace {

int number_of(intptr_t handle) { return static_cast<int>(handle); }

int open_file(const std::filesystem::path& path, Descriptor::Mode mode) {
  const auto open_with = [&](int flags) { return ::open(path.c_str(), flags | O_CLOEXEC, 0666); };
  switch (mode) {
    case Descriptor::Mode::read:
    case Descriptor::Mode::folder: return open_with(O_RDONLY);
    case Descriptor::Mode::write: return open_with(O_WRONLY);
    case Descriptor::Mode::create: return open_with(O_WRONLY | O_CREAT | O_EXCL);
    case Descriptor::Mode::create_and_lock: return open_with(O_RDWR | O_CREAT | O_NOFOLLOW);
    case Descriptor::Mode::lock: break;
  }
  // NFS can lock only a file that is open for writing. A read-only file can be opened only for reading.
  const int number = open_with(O_RDWR | O_NOFOLLOW | O_NONBLOCK);
  return number >= 0 ? number : open_with(O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
}

/// Repeats a call for as long as signals interrupt it.
template <class Call>
int64_t uninterrupted(const Call& call) {
  for (;;) {
    const ssize_t count = call();
    if (count >= 0 || errno != EINTR) return count;
  }
}

}  // namespace

Descriptor::Descriptor(const std::filesystem::path& path, Mode mode) : handle_(open_file(path, mode)) {}

Descriptor::~Descriptor() {
  if (is_open()) ::close(number_of(handle_));
}

uint64_t Descriptor::size() const {
  struct stat status = {};
  return fstat(number_of(handle_), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

bool Descriptor::is_at(const std::filesystem::path& path) const {
  struct stat own = {};
  struct stat named = {};
  return is_open() && fstat(number_of(handle_), &own) == 0 && lstat(path.c_str(), &named) == 0 &&
         own.st_dev == named.st_dev && own.st_ino == named.st_ino;
}

int64_t Descriptor::read(std::span<std::byte> bytes) const {
  return uninterrupted([&] { return ::read(number_of(handle_), bytes.data(), std::min(bytes.size(), kMostBytes)); });
}

int64_t Descriptor::read_at(std::span<std::byte> bytes, int64_t offset) const {
  return uninterrupted(
      [&] { return pread(number_of(handle_), bytes.data(), std::min(bytes.size(), kMostBytes), offset); });
}

int64_t Descriptor::write(std::span<const std::byte> bytes) const {
  return uninterrupted([&] { return ::write(number_of(handle_), bytes.data(), std::min(bytes.size(), kMostBytes)); });
}

bool Descriptor::flush() const { return fsync(number_of(handle_)) == 0; }

Descriptor::Lock Descriptor::try_lock() const {
  if (flock(number_of(handle_), LOCK_EX | LOCK_NB) == 0) return Lock::taken;
  return errno == EWOULDBLOCK ? Lock::held_by_another : Lock::unsupported;
}

std::span<const std::byte> Descriptor::map(size_t size) const {
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, number_of(handle_), 0);
  if (start == MAP_FAILED) return {};
  return {static_cast<const std::byte*>(start), size};
}

void Descriptor::unmap(std::span<const std::byte> mapped) {
  munmap(const_cast<std::byte*>(mapped.data()), mapped.size());
}

bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

}  // namespace everygrad::platform
