// The formats, on files.
#include "base/files.h"

#include <algorithm>
#include <filesystem>

#include "io/named.h"
#include "io/stored.h"

namespace everygrad::io {
namespace {

namespace fs = std::filesystem;

Future<std::optional<Bytes>> read_if_there(fs::path path) {
  std::error_code error;
  if (fs::status(path, error).type() == fs::file_type::not_found) co_return std::nullopt;
  co_return read_file(path.string());
}

Future<> write_in_folder(fs::path path, const Bytes& bytes) {
  std::error_code error;
  create_directories(path.parent_path(), error);
  write_file(path.string(), bytes);
  co_return;
}

}  // namespace

Bytes read_file(const std::string& path) { return read_whole_file(path); }
void write_file(const std::string& path, std::span<const std::byte> bytes) { replace_file(path, bytes); }

Folder open_folder(const std::string& path) {
  // Links are followed, and one may lead back up.
  constexpr int kDeepest = 8;
  Folder folder{path, {}, [path](const std::string& name) { return read_if_there(fs::path(path) / name); }};
  std::error_code error, broken_link;
  for (fs::recursive_directory_iterator entry(path, fs::directory_options::follow_directory_symlink, error), end;
       entry != end; entry.increment(error)) {
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (is_hidden || entry.depth() >= kDeepest) entry.disable_recursion_pending();
    if (is_hidden || !entry->is_regular_file(broken_link)) continue;
    folder.files.push_back(entry->path().lexically_relative(path).generic_string());
  }
  if (error) fail(ErrorKind::io, "cannot list ", path, ": ", error.message());
  std::ranges::sort(folder.files);
  return folder;
}

Storage open_storage(const std::string& path) {
  const auto file_of = [path](const std::string& name) {
    check(name.find_first_of("/\\") == std::string::npos, "an entry's name cannot hold a slash: \"", name, "\"");
    return fs::path(path) / (name + ".safetensors");
  };
  return {[file_of](const std::string& name, const Bytes& bytes) { return write_in_folder(file_of(name), bytes); },
          [file_of](const std::string& name) { return read_if_there(file_of(name)); }};
}

void save_file(const StateDict& tensors, const std::string& path, const Metadata& metadata) {
  write_file(path, save_safetensors(tensors, metadata).get());
}

TensorFile load_file(const std::string& path, const LoadOptions& options) {
  const Bytes bytes = read_file(path);
  return named(path, [&] { return load(bytes, options).get(); });
}

}  // namespace everygrad::io
