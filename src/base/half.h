// The two 16-bit floating-point formats, on the host. float16 is IEEE 754's binary16, with 5 bits of exponent.
// bfloat16 is the upper half of a float32. Converting to either rounds to nearest, with ties to even.
#pragma once

#include <bit>
#include <cstdint>

namespace everygrad {

struct Float16 {
  uint16_t bits = 0;

  Float16() = default;
  constexpr explicit Float16(float value) {
    const auto word = std::bit_cast<uint32_t>(value);
    const uint32_t magnitude = word & 0x7fffffff;
    uint32_t result = 0;
    if (magnitude >= 0x47800000) {
      // At least 65536, so infinity or NaN.
      result = magnitude > 0x7f800000 ? 0x7e00 : 0x7c00;
    } else if (magnitude < 0x38800000) {
      // A subnormal is a multiple of 2^-24. So are the floats just above 0.5, and the addition rounds to one of them.
      result = std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) - 0x3f000000;
    } else {
      const uint32_t rounded = magnitude + 0xfff + (magnitude >> 13 & 1);
      result = (rounded - kExponentGap) >> 13;
    }
    bits = static_cast<uint16_t>(result | (word >> 16 & 0x8000));
  }

  constexpr operator float() const {
    const uint32_t magnitude = bits & 0x7fffU;
    uint32_t word = (magnitude << 13) + kExponentGap;
    if (magnitude >= 0x7c00) word |= 0x7f800000;
    if (magnitude < 0x400) word = std::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
    return std::bit_cast<float>(word | (bits & 0x8000U) << 16);
  }

 private:
  /// The difference between the exponent biases of float32 and float16, at the position of float32's exponent.
  static constexpr uint32_t kExponentGap = (127 - 15) << 23;
};

struct BFloat16 {
  uint16_t bits = 0;

  BFloat16() = default;
  constexpr explicit BFloat16(float value) {
    const auto word = std::bit_cast<uint32_t>(value);
    const bool is_nan = (word & 0x7fffffff) > 0x7f800000;
    bits = static_cast<uint16_t>(is_nan ? 0x7fc0 : (word + 0x7fff + (word >> 16 & 1)) >> 16);
  }

  constexpr operator float() const { return std::bit_cast<float>(uint32_t{bits} << 16); }
};

}  // namespace everygrad
