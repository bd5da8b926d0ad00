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

class Stencil {
 public:
  /// Returns nothing unless the operand's axis `windows` is [image, y, x], and its axis `taps` is [3, 3, channel].
  static std::optional<Stencil> find(const Axis& windows, const Axis& taps);

  /// Rows of tiles, and the tiles themselves, are numbered consecutively through all the images.
  int64_t tile_rows() const { return int64_t{images_} * tile_rows_per_image_; }
  int64_t tiles() const { return tile_rows() * tiles_per_row; }
  /// The range of the `windows` axis that one row of tiles covers.
  Range windows_of(int64_t tile_row) const;

  /// Sets `pixels` to the addresses in `data` of a tile's 6x6 input pixels. Those outside the image point at `zeros`.
  void input_tile(const float* data, const Limits& limits, const Point& origin, int64_t tile, const float* zeros,
                  const float** pixels) const;

  int width, channels, tiles_per_row;
  /// Whether the taps step in the opposite direction to the windows, as they do in the gradient of the images.
  bool is_flipped;

 private:
  int images_, height_, tile_rows_per_image_;
  Point next_image_, down_, across_;
};

}  // namespace everygrad::cpu
