// The geometry that convolutions and pools share.
#pragma once

#include "graph/windows.h"
#include "ops/common.h"

namespace everygrad::ops {

/// Arguments as PyTorch takes them: each a number for both dimensions, or a pair.
struct Sliding {
  IntList kernel, stride, padding, dilation = 1;
  bool ceil_mode = false;
};

/// Checks the arguments against images [N, C, H, W].
graph::Slides slides_over(const Tensor& images, const Sliding& sliding);

/// Applies `op` to images [N, C, H, W], or to one image [C, H, W] as a batch of one.
template <class Op>
Tensor as_batch(const Tensor& input, Op op) {
  check(input.dim() == 3 || input.dim() == 4, "expected images [N, C, H, W] or an image [C, H, W], not ",
        input.shape());
  return fresh(input.dim() == 4 ? op(input) : squeeze(op(unsqueeze(input, 0)), 0));
}

/// The height (0) or width (1) of an argument, which must be at least `least`.
int64_t spatial(const IntList& sizes, size_t dim, const char* name, int64_t least);

}  // namespace everygrad::ops
