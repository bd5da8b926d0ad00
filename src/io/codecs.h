// Decompression, and decoding of images and sound. Native builds use zlib, libpng, libjpeg, libwebp and libsndfile.
// Browsers use their own APIs.
// The input bytes need to stay valid only until a function returns, not until its future is ready.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/check.h"
#include "everygrad/io/files.h"

namespace everygrad::io {

enum class Compression : uint8_t { deflate, gzip };

/// Decompresses `bytes`. Fails if the result exceeds `limit` bytes. A large result is measured before it is allocated.
Future<Bytes> inflate(std::span<const std::byte> bytes, Compression compression, uint64_t limit);
/// Returns the first `count` decompressed bytes, or all of them if there are fewer.
Future<Bytes> inflate_start(std::span<const std::byte> bytes, Compression compression, uint64_t count);

/// The maximum number of pixels in an image.
inline constexpr int64_t kMaxPixels = int64_t{1} << 27;

/// A decoded image, as row-major RGBA.
struct Pixels {
  int64_t height = 0, width = 0;
  Bytes rgba = {};
  /// The Exif orientation still to be applied. 1 means upright, which includes images that the decoder rotated.
  int orientation = 1;
  /// Used instead of `rgba` for an image with 16-bit samples.
  std::vector<uint16_t> wide_rgba = {};
};

/// Returns true if applying the orientation swaps the height and width.
inline bool is_on_its_side(const Pixels& pixels) { return pixels.orientation >= 5 && pixels.orientation <= 8; }

/// Decodes a file that has a PNG, JPEG or WebP signature. Only `decode_picture` calls this.
Future<Pixels> decode_pixels(std::span<const std::byte> bytes);

/// A decoded sound: the mean of its channels.
struct Samples {
  std::vector<float> values = {};
  int64_t rate = 0;
};

/// Throws if a recording is too long.
inline void check_duration(int64_t samples, int64_t rate) {
  constexpr int64_t kMaxSeconds = 3600, kMaxSamples = int64_t{1} << 28;
  if (samples > std::min(kMaxSeconds * rate, kMaxSamples))
    fail(ErrorKind::format, "it is longer than an hour, or than ", kMaxSamples, " samples; cut it into pieces");
}

/// Decodes a sound file. A decoder that must resample, as Web Audio must, gives the `wanted_rate`.
Future<Samples> decode_samples(std::span<const std::byte> bytes, int64_t wanted_rate);

}  // namespace everygrad::io
