// Reads the files that a pretrained model may or may not have. The folder must outlive each future.
#pragma once

#include "io/json.h"
#include "io/optional_files.h"

namespace everygrad::pretrained {

using io::may_have;
using io::read_if_present;

/// Parses a JSON file and returns `read(json)`. If the file is absent, `json` is null.
template <class Read>
Future<std::invoke_result_t<Read, io::Json>> read_optional(const io::Folder& folder, std::string file, Read read) {
  const std::optional<io::Bytes> bytes = co_await read_if_present(folder, file);
  co_return io::named(io::label_of(folder, file),
                      [&] { return io::read_json("it", bytes ? io::as_text(*bytes) : "null", read); });
}

}  // namespace everygrad::pretrained
