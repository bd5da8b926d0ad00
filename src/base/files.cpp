#include "base/files.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "base/check.h"

namespace everygrad {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

void check_errno(bool succeeded, const char* action, const std::string& path) {
  if (!succeeded) fail(ErrorKind::io, "cannot ", action, " ", path, ": ", std::strerror(errno));
}

void write_all(const File& file, std::span<const std::byte> bytes, const std::string& path) {
  check_errno(file != nullptr, "write", path);
  check_errno(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1, "write", path);
  check_errno(std::fflush(file.get()) == 0, "write", path);
}

/// Waits until the disk has what was written.
bool reach_disk(const File& file) {
#ifdef _WIN32
  return _commit(_fileno(file.get())) == 0;
#else
  return fsync(fileno(file.get())) == 0;
#endif
}

/// Creates a file beside `target`, under a name that no other writer has, and that a killed one has not left.
File create_beside(const fs::path& target, std::string& name) {
  for (int attempt = 0;; ++attempt) {
    name = concat(target.string(), ".", attempt, ".partial");
    File file(std::fopen(name.c_str(), "wbx"));
    if (file != nullptr || errno != EEXIST) return file;
  }
}

}  // namespace

std::vector<std::byte> read_whole_file(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  check_errno(file != nullptr, "read", path);
  // The size is only a hint, as a pipe has none.
  constexpr size_t kChunk = size_t{1} << 16;
  std::error_code no_size;
  const auto size = fs::file_size(path, no_size);
  std::vector<std::byte> bytes;
  if (!no_size) bytes.reserve(size + kChunk);
  while (std::feof(file.get()) == 0) {
    const size_t held = bytes.size();
    bytes.resize(held + kChunk);
    bytes.resize(held + std::fread(bytes.data() + held, 1, kChunk, file.get()));
    check_errno(std::ferror(file.get()) == 0, "read", path);
  }
  return bytes;
}

void replace_file(const std::string& path, std::span<const std::byte> bytes) {
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  // A device or a pipe is written to, never replaced.
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    write_all(File(std::fopen(path.c_str(), "wb")), bytes, path);
    return;
  }

  // A link stays a link, and what it points to is replaced.
  const fs::path resolved = fs::canonical(path, error);
  const fs::path target = error ? fs::path(path) : resolved;
  std::string partial;
  File file = create_beside(target, partial);
  check_errno(file != nullptr, "write", path);
  try {
    if (fs::exists(existing)) fs::permissions(partial, existing.permissions(), error);
    write_all(file, bytes, path);
    check_errno(reach_disk(file), "write", path);
    file.reset();
    fs::rename(partial, target, error);
    if (error) fail(ErrorKind::io, "cannot write ", path, ": ", error.message());
  } catch (...) {
    file.reset();
    fs::remove(partial, error);
    throw;
  }
}

}  // namespace everygrad
