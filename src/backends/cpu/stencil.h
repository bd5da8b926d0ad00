// A Gemm's factor that turns out to be the 3x3 windows of channels-last images, at a stride of 1.
#pragma once

#include <optional>

#include "backends/cpu/gemm_operand.h"

namespace everygrad::cpu {

/// Windows go in squares of four by four, each of which covers six by six pixels.
inline constexpr int kSquare = 4, kCovered = 6, kPositions = kCovered * kCovered;

class Stencil {
 public:
  /// The factor's axis `windows` must be [image, y, x], and `taps` must be [3, 3, channel].
  static std::optional<Stencil> find(const Axis& windows, const Axis& taps);

  /// A band is a row of squares. Both are numbered through all the images.
  int64_t bands() const { return int64_t{images_} * bands_an_image_; }
  int64_t squares() const { return bands() * squares_a_band; }
  /// The windows of a band, which are adjacent.
  Stretch windows_of(int64_t band) const;

  /// Points `pixels` at each pixel of `data` that a square covers, or at `zeros` outside the image.
  void cover(const float* data, const Limits& limits, const Point& origin, int64_t square, const float* zeros,
             const float** pixels) const;

  int width, channels, squares_a_band;
  /// Whether the taps run against the windows, as in the images' gradient.
  bool is_flipped;

 private:
  int images_, height_, bands_an_image_;
  Point next_image_, down_, across_;
};

}  // namespace everygrad::cpu
