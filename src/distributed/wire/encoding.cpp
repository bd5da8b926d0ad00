#include "distributed/wire/encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/check.h"

namespace everygrad::distributed {
namespace {

static_assert(std::endian::native == std::endian::little, "tensors are sent in their in-memory byte order");

/// The number of int8 values that share one scale. The scales add 0.8% to the size.
constexpr size_t kBlock = 512;
constexpr float kLargestInt8 = 127;

uint64_t blocks_in(uint64_t count) { return (count + kBlock - 1) / kBlock; }

void encode_bfloat16(std::span<float> values, uint16_t* out) {
  for (float& value : values) {
    const auto bits = std::bit_cast<uint32_t>(value);
    // Round to nearest, ties to even. NaN is handled separately, since rounding its bits could turn it into a number.
    const uint32_t rounded = std::isnan(value) ? 0x7fc00000 : (bits + 0x7fff + (bits >> 16 & 1)) & 0xffff0000;
    *out++ = static_cast<uint16_t>(rounded >> 16);
    value -= std::bit_cast<float>(rounded);
  }
}

/// Encodes one block and returns its scale.
float encode_int8(std::span<float> values, int8_t* out) {
  // Compare magnitudes by their bits, so that a NaN counts as the largest.
  uint32_t largest = 0;
  for (const float value : values) largest = std::max(largest, std::bit_cast<uint32_t>(value) & 0x7fffffff);
  const float scale = std::bit_cast<float>(largest) / kLargestInt8;
  if (!std::isnormal(scale)) {
    std::fill_n(out, values.size(), 0);
    return std::isfinite(scale) ? 0 : NAN;
  }
  const float inverse = 1 / scale;
  for (float& value : values) {
    const auto level = static_cast<int32_t>(value * inverse + std::copysign(0.5F, value));
    *out++ = static_cast<int8_t>(level);
    value -= static_cast<float>(level) * scale;
  }
  return scale;
}

/// Decodes block by block, and calls `visit(index of the first value, values)` for each block.
template <class Visit>
void decode(Encoding encoding, std::span<const std::byte> encoded, size_t count, const Visit& visit) {
  std::array<float, kBlock> block{};
  for (size_t first = 0; first < count; first += kBlock) {
    const size_t size = std::min(kBlock, count - first);
    if (encoding == Encoding::bfloat16) {
      const uint16_t* halves = reinterpret_cast<const uint16_t*>(encoded.data()) + first;
      for (size_t i = 0; i < size; ++i) block[i] = std::bit_cast<float>(uint32_t{halves[i]} << 16);
    } else if (encoding == Encoding::int8) {
      const float scale = floats(encoded)[first / kBlock];
      const int8_t* levels = reinterpret_cast<const int8_t*>(encoded.data()) + 4 * blocks_in(count) + first;
      for (size_t i = 0; i < size; ++i) block[i] = static_cast<float>(levels[i]) * scale;
    }
    visit(first, std::span(encoding == Encoding::raw ? floats(encoded).data() + first : block.data(), size));
  }
}

}  // namespace

Encoding encoding_named(std::string_view name) {
  check(name == "float32" || name == "bfloat16" || name == "int8",
        R"(the encoding must be "float32", "bfloat16" or "int8", not ")", name, "\"");
  if (name == "float32") return Encoding::raw;
  return name == "int8" ? Encoding::int8 : Encoding::bfloat16;
}

uint64_t encoded_size(Encoding encoding, uint64_t count) {
  switch (encoding) {
    case Encoding::raw: return 4 * count;
    case Encoding::bfloat16: return 2 * count;
    case Encoding::int8: return 4 * blocks_in(count) + count;
    case Encoding::absent: break;
  }
  return 0;
}

void encode(Encoding encoding, std::span<float> values, std::span<std::byte> encoded) {
  if (encoding == Encoding::bfloat16) return encode_bfloat16(values, reinterpret_cast<uint16_t*>(encoded.data()));
  auto* scales = reinterpret_cast<float*>(encoded.data());
  int8_t* levels = reinterpret_cast<int8_t*>(encoded.data()) + 4 * blocks_in(values.size());
  for (size_t first = 0; first < values.size(); first += kBlock) {
    *scales++ = encode_int8(values.subspan(first, std::min(kBlock, values.size() - first)), levels + first);
  }
}

void add_decoded(Encoding encoding, std::span<const std::byte> encoded, float weight, std::span<float> sums) {
  decode(encoding, encoded, sums.size(), [&](size_t first, std::span<const float> values) {
    for (size_t i = 0; i < values.size(); ++i) sums[first + i] += weight * values[i];
  });
}

double squared_norm(Encoding encoding, std::span<const std::byte> encoded, size_t count) {
  double total = 0;
  decode(encoding, encoded, count, [&](size_t /*first*/, std::span<const float> values) {
    // Eight independent sums, so that the compiler can vectorize the loop.
    std::array<float, 8> lanes{};
    size_t i = 0;
    for (; i + lanes.size() <= values.size(); i += lanes.size()) {
      for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] += values[i + lane] * values[i + lane];
    }
    for (; i < values.size(); ++i) lanes[0] += values[i] * values[i];
    for (const float lane : lanes) total += lane;
  });
  return total;
}

}  // namespace everygrad::distributed
