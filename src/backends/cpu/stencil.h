// Recognises a GEMM operand that is the 3x3 windows of channels-last images at a stride of 1, and divides it into
// Winograd's tiles.
//
// A "window" is the 3x3 input pixels behind one output pixel, and a "tap" is one of its nine positions.
#pragma once

#include <optional>

#include "backends/cpu/gemm_operand.h"

namespace everygrad::cpu {

/// A tile is 4x4 output pixels, which read 6x6 input pixels. A transformed tile has 6x6 positions too.
inline constexpr int kOutputTile = 4, kInputTile = 6, kPositions = kInputTile * kInputTile;

/// Gives the transforms some channels of a tile's pixels, as floats. It reads float32 pixels in place, and widens
/// others.
class PixelReader {
 public:
  /// The most channels of a pixel that are read at once, and the floats of scratch memory that a reader needs.
  static constexpr int kMaxChannels = 64, kScratchFloats = kPositions * kMaxChannels + kChunk;

  PixelReader(const Simd& simd, const Elements& elements, Range channels, float* scratch)
      : simd_(simd), elements_(elements), channels_(channels), scratch_(scratch) {}

  /// Reads the pixel at `address`, which is number `place` in its tile. Read a tile's pixels in that order.
  const float* read(int64_t address, int place) const {
    const auto first = static_cast<ptrdiff_t>(address + channels_.first);
    if (elements_.encoding == Encoding::word) return elements_.as<float>() + first;
    float* pixel = scratch_ + ptrdiff_t{place} * kMaxChannels;
    simd_.widen(reinterpret_cast<Word*>(pixel), elements_, first, channels_.count);
    return pixel;
  }

  /// A pixel outside the image.
  alignas(64) static constexpr float kZeros[kMaxChannels] = {};

 private:
  const Simd& simd_;
  Elements elements_;
  Range channels_;
  float* scratch_;
};

class Stencil {
 public:
  /// Returns nothing unless the operand's axis `windows` is [image, y, x], and its axis `taps` is [3, 3, channel].
  static std::optional<Stencil> find(const Axis& windows, const Axis& taps);

  /// Rows of tiles, and the tiles themselves, are numbered consecutively through all the images.
  int64_t tile_rows() const { return int64_t{images_} * tile_rows_per_image_; }
  int64_t tiles() const { return tile_rows() * tiles_per_row; }
  /// The range of the `windows` axis that one row of tiles covers.
  Range windows_of(int64_t tile_row) const;

  /// Sets `pixels` to a tile's 6x6 input pixels. Those outside the image are zeros.
  void input_tile(PixelReader reader, const Limits& limits, const Point& origin, int64_t tile,
                  const float** pixels) const;

  int width, channels, tiles_per_row;
  /// Whether the taps step in the opposite direction to the windows, as they do in the gradient of the images.
  bool is_flipped;

 private:
  int images_, height_, tile_rows_per_image_;
  Point next_image_, down_, across_;
};

}  // namespace everygrad::cpu
