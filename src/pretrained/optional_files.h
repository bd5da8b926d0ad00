// Reads the files that a pretrained model may or may not have. The folder must outlive each future.
#pragma once

#include <algorithm>

#include "io/json.h"
#include "io/named.h"

namespace everygrad::pretrained {

/// A web server may answer a request for an absent file with an error, so a folder's list is trusted if it has one.
inline bool may_have(const io::Folder& folder, std::string_view file) {
  return folder.files.empty() || std::ranges::find(folder.files, file) != folder.files.end();
}

inline Future<std::optional<io::Bytes>> read_if_present(const io::Folder& folder, std::string file) {
  if (!may_have(folder, file)) co_return std::nullopt;
  co_return co_await folder.read(file);
}

/// Parses a JSON file and returns `read(json)`. If the file is absent, `json` is null.
template <class Read>
Future<std::invoke_result_t<Read, io::Json>> read_optional(const io::Folder& folder, std::string file, Read read) {
  const std::optional<io::Bytes> bytes = co_await read_if_present(folder, file);
  co_return io::named(io::label_of(folder, file),
                      [&] { return io::read_json("it", bytes ? io::as_text(*bytes) : "null", read); });
}

}  // namespace everygrad::pretrained
