// Cryptographic primitives, from OpenSSL natively and from WebCrypto in a page or in Node. A function has copied its
// arguments by the time it returns.
#pragma once

#include "everygrad/io/files.h"

namespace everygrad::privacy {

using View = std::span<const std::byte>;

/// The size of every key, seed and hash, and what `encrypt` adds to a message.
inline constexpr size_t kKeyBytes = 32, kTagBytes = 16;

/// False in a build without OpenSSL, and on a page on plain http. All else but `secret_bytes` then throws.
bool has_crypto();
/// Draws from the system's secret generator, which no seed affects.
io::Bytes secret_bytes(size_t count);

Future<io::Bytes> sha256(View bytes);
/// X25519. Any 32 bytes are a private key.
Future<io::Bytes> x25519(View private_key, View public_key);
/// HKDF with SHA-256 and no salt.
Future<io::Bytes> derive_key(View secret, View purpose);
/// The first `count` bytes of AES-256 in counter mode.
Future<io::Bytes> key_stream(View key, size_t count);
/// AES-256-GCM with a nonce of zeros, so a key must encrypt only one message.
Future<io::Bytes> encrypt(View key, View message);
/// Throws if the message was changed, or has another key.
Future<io::Bytes> decrypt(View key, View message);

inline Future<io::Bytes> public_key_of(View private_key) {
  io::Bytes base_point(kKeyBytes);
  base_point[0] = std::byte{9};
  return x25519(private_key, base_point);
}

inline std::string to_hex(View bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::byte byte : bytes)
    text += {kDigits[static_cast<int>(byte) >> 4], kDigits[static_cast<int>(byte) & 15]};
  return text;
}

}  // namespace everygrad::privacy
