// Decompression, which is left to those who do it well: to zlib, libpng, libjpeg and libwebp natively, and to the
// browser there.
// Each function has copied or used its bytes by the time that it returns.
#pragma once

#include <cstdint>

#include "everygrad/io/files.h"

namespace everygrad::io {

enum class Compression : uint8_t { deflate, gzip };

/// Fails if there would be more than `limit` bytes. A large result is measured before any memory is taken for it.
Future<Bytes> inflate(std::span<const std::byte> bytes, Compression compression, uint64_t limit);
/// The first `count` bytes of what `inflate` gives, or all of it if that is less.
Future<Bytes> inflate_start(std::span<const std::byte> bytes, Compression compression, uint64_t count);

/// The most pixels that a picture can have.
inline constexpr int64_t kMaxPixels = int64_t{1} << 27;

/// Rows of red, green, blue and alpha.
struct Pixels {
  int64_t height = 0, width = 0;
  Bytes rgba = {};
  /// As Exif numbers it: 1 if the decoder has turned the picture upright itself.
  int orientation = 1;
  /// In place of `rgba`, for a picture with 16 bits in each sample.
  std::vector<uint16_t> wide_rgba = {};
};

/// Whether turning the picture upright swaps its height and its width.
inline bool is_on_its_side(const Pixels& pixels) { return pixels.orientation >= 5 && pixels.orientation <= 8; }

/// For a file that begins as a PNG, a JPEG or a WebP does. Only `decode_picture` calls this.
Future<Pixels> decode_pixels(std::span<const std::byte> bytes);

}  // namespace everygrad::io
