// Block quantization, which stores a frozen weight in 8 or 4 bits an element.
//
// The flat array is cut into blocks. An element is a small code, and its value is the code's level times its block's
// scale, as a float32. One buffer holds all the codes, padded to a whole block, and then one float32 scale for each
// block. A kernel loads from that buffer as from any other, by the element's index, and the backend unpacks it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace everygrad::backend {

enum class Quantization : uint8_t {
  none,
  /// Blocks of 32. A code is a signed byte, and is its own level.
  int8,
  /// Blocks of 64. A code is four bits, which index `kNf4Levels`. Of a byte's two elements, the earlier one takes the
  /// high bits. Codes and scales are those of bitsandbytes.
  nf4,
};

/// The levels of QLoRA's 4-bit NormalFloat, which are quantiles of a normal distribution.
inline constexpr float kNf4Levels[16] = {
    -1.0F,         -0.696192801F, -0.525073051F, -0.394917488F, -0.284441382F, -0.18477343F, -0.0910500363F, 0.0F,
    0.0795802996F, 0.160930201F,  0.246112302F,  0.337915242F,  0.440709829F,  0.562617004F, 0.722956836F,   1.0F};

constexpr int code_bits(Quantization quantization) { return quantization == Quantization::nf4 ? 4 : 8; }
constexpr int block_size(Quantization quantization) { return quantization == Quantization::nf4 ? 64 : 32; }

/// The codes of one block take this many 32-bit words, in either format.
inline constexpr int64_t kCodeWordsPerBlock = 8;

/// The number of blocks for `size` elements.
constexpr int64_t block_count(Quantization quantization, int64_t size) {
  return (size + block_size(quantization) - 1) / block_size(quantization);
}
/// The position of the first scale in the buffer, in 32-bit words.
constexpr int64_t first_scale(Quantization quantization, int64_t size) {
  return block_count(quantization, size) * kCodeWordsPerBlock;
}
/// The size of the whole buffer, in 32-bit words.
constexpr int64_t quantized_words(Quantization quantization, int64_t size) {
  return block_count(quantization, size) * (kCodeWordsPerBlock + 1);
}

/// Unpacks element `index` of a buffer in host memory that holds `size` elements.
inline float dequantize(Quantization quantization, const std::byte* buffer, int64_t size, int64_t index) {
  float scale = 0;
  std::memcpy(&scale, buffer + 4 * (first_scale(quantization, size) + index / block_size(quantization)), sizeof scale);
  if (quantization == Quantization::int8) return static_cast<float>(std::to_integer<int8_t>(buffer[index])) * scale;
  const auto pair = std::to_integer<unsigned>(buffer[index / 2]);
  return kNf4Levels[index % 2 == 0 ? pair >> 4 : pair & 15] * scale;
}

}  // namespace everygrad::backend
