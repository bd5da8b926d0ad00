// A Gemm's factor that turns out to be the 3x3 windows of channels-last images, at a stride of 1.
#pragma once

#include <optional>

#include "backends/cpu/gemm_operand.h"

namespace everygrad::cpu {

/// Windows go in squares of four by four, each of which covers six by six pixels.
inline constexpr int kOutputTile = 4, kInputTile = 6, kPositions = kInputTile * kInputTile;

class Stencil {
 public:
  /// The factor's axis `windows` must be [image, y, x], and `taps` must be [3, 3, channel].
  static std::optional<Stencil> find(const Axis& windows, const Axis& taps);

  /// A band is a row of squares. Both are numbered through all the images.
  int64_t tile_rows() const { return int64_t{images_} * tile_rows_per_image_; }
  int64_t tiles() const { return tile_rows() * tiles_per_row; }
  /// The windows of a band, which are adjacent.
  Range windows_of(int64_t tile_row) const;

  /// Points `pixels` at each pixel of `data` that a square covers, or at `zeros` outside the image.
  void input_tile(const float* data, const Limits& limits, const Point& origin, int64_t tile, const float* zeros,
                  const float** pixels) const;

  int width, channels, tiles_per_row;
  /// Whether the taps run against the windows, as in the images' gradient.
  bool is_flipped;

 private:
  int images_, height_, tile_rows_per_image_;
  Point next_image_, down_, across_;
};

}  // namespace everygrad::cpu
