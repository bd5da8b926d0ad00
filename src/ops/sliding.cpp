#include "ops/sliding.h"

#include <algorithm>

namespace everygrad::ops {

int64_t spatial(const IntList& sizes, size_t dim, const char* name, int64_t least) {
  check(sizes.size() == 1 || sizes.size() == 2, name, " must be one number or two, not ", sizes);
  const int64_t size = sizes[sizes.size() == 1 ? 0 : dim];
  check(size >= least && size <= INT32_MAX, name, " must be at least ", least, ", and fit int32: ", sizes);
  return size;
}

graph::Slides slides_over(const Tensor& images, const Sliding& sliding) {
  graph::Slides slides{};
  for (size_t d = 0; d < slides.size(); ++d) {
    auto& [size, windows, kernel, stride, padding, dilation] = slides[d];
    size = images.shape()[2 + d];
    kernel = spatial(sliding.kernel, d, "the kernel's size", 1);
    stride = spatial(sliding.stride, d, "stride", 1);
    padding = spatial(sliding.padding, d, "padding", 0);
    dilation = spatial(sliding.dilation, d, "dilation", 1);
    const int64_t room = size + 2 * padding - dilation * (kernel - 1) - 1 + (sliding.ceil_mode ? stride - 1 : 0);
    check(room >= 0 && size > 0, "a kernel of ", sliding.kernel, " with padding ", sliding.padding, " and dilation ",
          sliding.dilation, " does not fit the input ", images.shape());
    windows = room / stride + 1;
    // A window may not start in the padding at the end.
    if (sliding.ceil_mode && (windows - 1) * stride >= size + padding) --windows;
    // The gradients work by the stride's phases, and with one window those past the image are empty.
    if (windows == 1) stride = std::min(stride, size + padding);
  }
  return slides;
}

}  // namespace everygrad::ops
