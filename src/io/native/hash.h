// Cryptographic hashes, on OpenSSL, for checking downloads.
#pragma once

#include <string>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::io {

/// Hashes `prefix` followed by `file`, and returns the digest in hexadecimal. `algorithm` is "SHA-1" or "SHA-256".
/// Returns "" in a build without OpenSSL.
std::string hash_of(const std::string& algorithm, std::string_view prefix, const FileReader& file);

}  // namespace everygrad::io
