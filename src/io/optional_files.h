// Reads the files that a folder may or may not have. The folder must outlive each future.
#pragma once

#include "io/named.h"

namespace everygrad::io {

/// A web server may answer a request for an absent file with an error, so a folder's list is trusted if it has one.
bool may_have(const Folder& folder, std::string_view file);
Future<std::optional<Bytes>> read_if_present(const Folder& folder, std::string file);
/// Opens a file, so that it can be read in parts.
Future<std::optional<FileReader>> open_file(const Folder& folder, std::string file);
/// Returns a reader of bytes that are in memory.
FileReader reader_of(Bytes bytes);

}  // namespace everygrad::io
