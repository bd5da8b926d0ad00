// The geometry that convolution and pooling share. Both work on images; a 1-D signal is an image with one row.
#pragma once

#include "graph/windows.h"
#include "ops/common.h"

namespace everygrad::ops {

/// Views an input with one or two spatial dimensions, with or without a batch, as images [N, C, H, W].
class Images {
 public:
  Images(const Tensor& input, int64_t rank);

  const Tensor& tensor() const { return images_; }
  /// The input's original shape.
  const Shape& shape() const { return shape_; }
  int64_t rank() const { return rank_; }
  /// Removes from a result [N, ..., H, W] the dimensions that were added to the input.
  Tensor restore(Tensor result) const;
  ValuesIndices restore(const ValuesIndices& result) const { return {restore(result.values), restore(result.indices)}; }

 private:
  Shape shape_;
  int64_t rank_;
  Tensor images_;
};

/// Returns the height (`dim` 0) or width (`dim` 1) from an argument for `rank` spatial dimensions. Throws if it is
/// below `least`. A signal's height is `least` itself.
int64_t spatial(const IntList& sizes, int64_t rank, size_t dim, const char* name, int64_t least);

/// The arguments of a sliding window, as PyTorch takes them. Each is one number for all dimensions, or one for each.
struct Sliding {
  IntList kernel, stride;
  Padding padding;
  IntList dilation = 1;
  bool ceil_mode = false;
};

/// Checks the arguments against an input whose `shape` ends in its `rank` spatial sizes.
graph::Slides slides_over(const Shape& shape, int64_t rank, const Sliding& sliding);

/// Passes slides to a `TraceScope`, as the fields of the height's slide and then of the width's.
inline std::span<const int64_t> integers_of(const graph::Slides& slides) {
  return {reinterpret_cast<const int64_t*>(slides.data()), sizeof slides / sizeof(int64_t)};
}

/// Returns the windows of images as [N, C, OH, OW, KH, KW], with `fill` in the padding.
Tensor windows_of(const Tensor& images, const graph::Slides& slides, double fill);

/// Cell i of `cells` over `size` pixels spans floor(i * size / cells) up to ceil((i + 1) * size / cells).
struct Cell {
  Cell(int64_t i, int64_t cells, int64_t size) : first(i * size / cells), last(((i + 1) * size + cells - 1) / cells) {}
  int64_t first, last;
};

/// Averages dimension `dim` into `cells`. The means are float32, unless the size stays the same.
Tensor average_cells(const Tensor& input, int64_t dim, int64_t cells);

}  // namespace everygrad::ops
