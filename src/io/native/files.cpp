// The functions of everygrad/io that take paths, for native builds.
#include "platform/files.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <memory>
#include <set>

#include "io/hub/hub.h"
#include "io/named.h"
#include "io/native/file_reader.h"
#include "io/tensors/stored.h"
#include "platform/folder_lock.h"
#include "platform/paths.h"

namespace everygrad::io {
namespace {

namespace fs = std::filesystem;

Future<std::optional<Bytes>> read_if_exists(fs::path path) {
  std::error_code error;
  if (fs::status(path, error).type() == fs::file_type::not_found) co_return std::nullopt;
  co_return read_file(path.string());
}

Future<std::optional<FileReader>> open_if_exists(fs::path path) {
  std::error_code error;
  if (fs::status(path, error).type() == fs::file_type::not_found) co_return std::nullopt;
  co_return open_file(path.string());
}

/// The files that a FolderWriter has begun.
class PendingFolder {
 public:
  explicit PendingFolder(const std::string& path) : path_(path) {}

  Future<> append(const std::string& name, const Bytes& bytes) {
    check(is_relative_path(name), "\"", name, "\" is not a path inside a folder");
    const fs::path file = path_ / name;
    std::error_code error;
    create_directories(file.parent_path(), error);
    files_.try_emplace(file.string(), file.string()).first->second.append(bytes);
    co_return;
  }

  void remove(const std::string& name) {
    check(is_relative_path(name), "\"", name, "\" is not a path inside a folder");
    outdated_.push_back(path_ / name);
  }

  Future<> finish(bool keeps_files) {
    const auto files = std::exchange(files_, {});
    for (const auto& [path, file] : files) {
      if (keeps_files) file.commit(path);
    }
    for (const fs::path& file : std::exchange(outdated_, {})) {
      std::error_code error;
      if (keeps_files && !files.contains(file.string())) fs::remove(file, error);
      if (error) fail(ErrorKind::io, "cannot remove ", file.string(), ": ", error.message());
    }
    co_return;
  }

 private:
  fs::path path_;
  std::map<std::string, platform::PendingFile> files_;
  std::vector<fs::path> outdated_;
};

/// Lists the files below a folder, skipping hidden ones. Each folder is listed once: under its own name if it is below
/// the root, and otherwise under the first symbolic link to it. A link to an ancestor is not followed.
class Listing {
 public:
  explicit Listing(const std::string& root) : root_(root) {
    try {
      real_root_ = platform::real_path(root_);
      add_folder("", real_root_);
      for (; !links_.empty(); links_.pop_front()) follow(links_.front());
    } catch (const fs::filesystem_error& error) {
      fail(ErrorKind::io, "cannot list ", error.path1().empty() ? root : error.path1().string(), ": ",
           error.code().message());
    }
    std::ranges::sort(files);
  }

  std::vector<std::string> files;

 private:
  /// `below` is the folder's path from the root, with a trailing slash. `real` is its path with all links resolved.
  void add_folder(const std::string& below, const fs::path& real) {
    if (!seen_.insert(real).second) return;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(root_ / below), {});
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      const std::string name = entry.path().filename().string();
      std::error_code broken_link;
      if (name.starts_with('.')) continue;
      if (entry.is_regular_file(broken_link)) {
        files.push_back(below + name);
      } else if (entry.is_directory(broken_link)) {
        const fs::path target = platform::real_path(entry.path(), broken_link);
        if (broken_link == std::errc::no_such_file_or_directory) continue;
        if (broken_link || target == real / name) {
          add_folder(below + name + "/", real / name);
        } else {
          links_.push_back(below + name);
        }
      }
    }
  }

  void follow(const std::string& link) {
    const fs::path target = platform::real_path(root_ / link);
    const auto is_ancestor_of = [&](const fs::path& inner) {
      return std::mismatch(target.begin(), target.end(), inner.begin(), inner.end()).first == target.end();
    };
    if (!is_ancestor_of(real_root_) && !is_ancestor_of(platform::real_path((root_ / link).parent_path())))
      add_folder(link + "/", target);
  }

  fs::path root_, real_root_;
  std::set<fs::path> seen_;
  /// The symbolic links to folders that have not been followed yet.
  std::deque<std::string> links_;
};

/// A storage that keeps each entry as the file NAME.safetensors in one folder.
class StorageFolder {
 public:
  explicit StorageFolder(const std::string& path) : path_(path) {}

  /// Locks the folder against other processes, for as long as this storage lives.
  Future<> claim() {
    if (lock_) co_return;
    lock_ = platform::FolderLock::acquire(folder());
    for (const char* entry : {"last.safetensors.", "best.safetensors."})
      platform::remove_abandoned_temporaries(folder().string(), entry);
  }

  Future<> save(const std::string& name, const Bytes& bytes) {
    const fs::path file = file_of(name);
    if (name == "last" || name == "best") co_await claim();
    std::error_code error;
    create_directories(path_, error);
    write_file(file.string(), bytes);
    co_return;
  }

  Future<std::optional<Bytes>> load(const std::string& name) const { return read_if_exists(file_of(name)); }

 private:
  fs::path folder() const { return path_.empty() ? "." : path_; }

  fs::path file_of(const std::string& name) const {
    check(name.find_first_of("/\\") == std::string::npos, "an entry's name cannot hold a slash: \"", name, "\"");
    return path_ / (name + ".safetensors");
  }

  fs::path path_;
  std::shared_ptr<platform::FolderLock> lock_;
};

}  // namespace

Bytes read_file(const std::string& path) { return platform::read_whole_file(path); }
void write_file(const std::string& path, std::span<const std::byte> bytes) { platform::replace_file(path, bytes); }

Folder open_folder(const std::string& path) {
  return {path, Listing(path).files, [path](const std::string& name) { return read_if_exists(fs::path(path) / name); },
          [path](const std::string& name) { return open_if_exists(fs::path(path) / name); }};
}

FileReader open_file(const std::string& path) {
  const platform::InputFile file(path);
  return {file.size(),
          [file](int64_t offset, int64_t count) -> Future<Bytes> { co_return file.read_at(offset, count); }};
}

FolderWriter create_folder(const std::string& path) {
  const auto folder = std::make_shared<PendingFolder>(path);
  return {[folder](const std::string& name, const Bytes& bytes) { return folder->append(name, bytes); },
          [folder](bool keeps_files) { return folder->finish(keeps_files); },
          [folder](const std::string& name) { folder->remove(name); }};
}

Storage open_storage(const std::string& path) {
  const auto folder = std::make_shared<StorageFolder>(path);
  return {[folder](const std::string& name, const Bytes& bytes) { return folder->save(name, bytes); },
          [folder](const std::string& name) { return folder->load(name); }, [folder] { return folder->claim(); }};
}

void save_file(const StateDict& tensors, const std::string& path, const Metadata& metadata) {
  write_file(path, save_safetensors(tensors, metadata).get());
}

TensorFile load_file(const std::string& path, const LoadOptions& options) {
  const platform::MappedFile file(path);
  return named(path, [&] { return load(file.bytes(), options).get(); });
}

}  // namespace everygrad::io
