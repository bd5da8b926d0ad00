// Sliding windows over images [N, C, H, W]: convolutions and the windows of pools. None makes a copy of its windows.
#pragma once

#include <array>

#include "graph/value.h"

namespace everygrad::graph {

/// How a kernel slides along one spatial dimension. Window `o` has its tap `k` at o * stride + k * dilation - padding.
struct Slide {
  int64_t size;
  int64_t windows;
  int64_t kernel;
  int64_t stride;
  int64_t padding;
  int64_t dilation;
};

/// Height, then width.
using Slides = std::array<Slide, 2>;

/// The windows of `images`, as [N, C, OH, OW, KH, KW], with `fill` in the padding.
Value unfold(const Value& images, const Slides& slides, double fill);
/// The transpose of `unfold`: images in which each tap of `windows` has been added to its pixel.
Value fold(const Value& windows, const Slides& slides, bool channels_last);

/// Filters [O, C / groups, KH, KW] over images. Like its two gradients, it writes channels-last.
Value convolve(const Value& images, const Value& filters, const Slides& slides, int64_t groups);
Value convolve_image_gradient(const Value& gradient, const Value& filters, const Slides& slides, int64_t groups);
Value convolve_filter_gradient(const Value& images, const Value& gradient, const Slides& slides, int64_t groups);

}  // namespace everygrad::graph
