// Cryptographic hashes, on OpenSSL, for checking downloads.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace everygrad::io {

/// Hashes `prefix` followed by `bytes`, and returns the digest in hexadecimal. `algorithm` is "SHA-1" or "SHA-256".
/// Returns "" in a build without OpenSSL.
std::string hash_of(const std::string& algorithm, std::string_view prefix, std::span<const std::byte> bytes);

}  // namespace everygrad::io
