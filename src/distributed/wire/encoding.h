// The forms in which float32 values travel. docs/protocol.md describes each.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::distributed {

/// `absent` is for a tensor of which only the dtype and the shape are told.
enum class Encoding : uint8_t { raw, bfloat16, int8, absent };

/// From "float32", "bfloat16" or "int8".
Encoding encoding_named(std::string_view name);
uint64_t encoded_size(Encoding encoding, uint64_t count);

/// Bytes that are aligned for it, as floats.
inline std::span<float> floats(io::Bytes& bytes) { return {reinterpret_cast<float*>(bytes.data()), bytes.size() / 4}; }
inline std::span<const float> floats(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const float*>(bytes.data()), bytes.size() / 4};
}

/// Writes `values` as bfloat16 or int8, and leaves in them what that has lost. What is not finite stays so.
void encode(Encoding encoding, std::span<float> values, std::span<std::byte> encoded);
/// Adds `weight` times each encoded value. With a weight of 1, every host gets the same bits.
void add_decoded(Encoding encoding, std::span<const std::byte> encoded, float weight, std::span<float> sums);
/// The sum of the squares of `count` encoded values. It is not finite if one is not, or is near 1e19 or above.
double squared_norm(Encoding encoding, std::span<const std::byte> encoded, size_t count);

}  // namespace everygrad::distributed
