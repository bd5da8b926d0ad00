// The encodings in which float32 values are sent. docs/protocol.md specifies each.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::distributed {

/// `raw` sends the values unchanged. `absent` sends no values, only the dtype and the shape.
enum class Encoding : uint8_t { raw, bfloat16, int8, absent };

/// Parses "float32" (which is `raw`), "bfloat16" or "int8".
Encoding encoding_named(std::string_view name);
/// The bytes that `count` float32 values take in this encoding.
uint64_t encoded_size(Encoding encoding, uint64_t count);

/// Views bytes as floats. The bytes must be aligned for that.
inline std::span<float> floats(io::Bytes& bytes) { return {reinterpret_cast<float*>(bytes.data()), bytes.size() / 4}; }
inline std::span<const float> floats(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const float*>(bytes.data()), bytes.size() / 4};
}

/// Encodes `values` as bfloat16 or int8, and replaces each of them with its rounding error. A value that is not finite
/// still decodes to one that is not finite.
void encode(Encoding encoding, std::span<float> values, std::span<std::byte> encoded);
/// Adds `weight` times each decoded value to `sums`. With a weight of 1, every host computes the same bits.
void add_decoded(Encoding encoding, std::span<const std::byte> encoded, float weight, std::span<float> sums);
/// The sum of the squares of `count` encoded values. The result is not finite if any value is not finite, or is about
/// 1e19 or larger.
double squared_norm(Encoding encoding, std::span<const std::byte> encoded, size_t count);

}  // namespace everygrad::distributed
