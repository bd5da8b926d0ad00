#include "io/optional_files.h"

#include <algorithm>

namespace everygrad::io {
namespace {

Future<Bytes> bytes_at(std::shared_ptr<const Bytes> file, int64_t offset, int64_t count) {
  co_return Bytes(file->begin() + offset, file->begin() + offset + count);
}

}  // namespace

bool may_have(const Folder& folder, std::string_view file) {
  return folder.files.empty() || std::ranges::find(folder.files, file) != folder.files.end();
}

Future<std::optional<Bytes>> read_if_present(const Folder& folder, std::string file) {
  if (!may_have(folder, file)) co_return std::nullopt;
  co_return co_await folder.read(file);
}

Future<std::optional<FileReader>> open_file(const Folder& folder, std::string file) {
  if (folder.open && may_have(folder, file)) co_return co_await folder.open(file);
  std::optional<Bytes> whole = co_await read_if_present(folder, file);
  if (!whole) co_return std::nullopt;
  co_return reader_of(std::move(*whole));
}

FileReader reader_of(Bytes bytes) {
  const auto held = std::make_shared<const Bytes>(std::move(bytes));
  return {std::ssize(*held), std::bind_front(bytes_at, held)};
}

}  // namespace everygrad::io
