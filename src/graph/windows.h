// Sliding windows over images [N, C, H, W], for convolutions and pooling. No function here copies the windows.
#pragma once

#include <array>

#include "graph/value.h"

namespace everygrad::graph {

/// How a kernel slides along one spatial dimension of `size` pixels, giving `windows` outputs. A tap is one position in
/// the kernel. Tap k of window o reads pixel o * stride + k * dilation - padding.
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

/// Returns the windows of `images` as [N, C, OH, OW, KH, KW], with `fill` in the padding.
Value unfold(const Value& images, const Slides& slides, double fill);
/// The transpose of `unfold`: adds each tap of `windows` to its pixel, and returns the images.
Value fold(const Value& windows, const Slides& slides, bool channels_last);

/// Convolves images with filters [O, C / groups, KH, KW]. This function and its two gradients write channels-last.
Value convolve(const Value& images, const Value& filters, const Slides& slides, int64_t groups);
Value convolve_image_gradient(const Value& gradient, const Value& filters, const Slides& slides, int64_t groups);
Value convolve_filter_gradient(const Value& images, const Value& gradient, const Slides& slides, int64_t groups);

}  // namespace everygrad::graph
