// Pools are reductions over a view of the windows.
#include <cmath>

#include "base/integers.h"
#include "ops/sliding.h"

namespace everygrad {
namespace {

using namespace ops;
using graph::Slides;

Tensor fold(const Tensor& windows, const Slides& slides, bool channels_last);

/// [N, C, OH, OW, KH, KW], with `fill` in the padding.
Tensor unfold(const Tensor& images, const Slides& slides, double fill) {
  const bool channels_last = images.size(1) > 1 && value_of(images).strides[1] == 1;
  return record(wrap(graph::unfold(value_of(images), slides, fill)), {images}, {},
                [=](const Context& c) { return Tensors{fold(c.grad, slides, channels_last)}; });
}

Tensor fold(const Tensor& windows, const Slides& slides, bool channels_last) {
  return record(wrap(graph::fold(value_of(windows), slides, channels_last)), {windows}, {},
                [=](const Context& c) { return Tensors{unfold(c.grad, slides, 0)}; });
}

Slides pool_slides(const Tensor& images, Sliding sliding) {
  if (sliding.stride.empty()) sliding.stride = sliding.kernel;
  const Slides slides = slides_over(images, sliding);
  for (const graph::Slide& slide : slides) {
    check(2 * slide.padding <= slide.kernel, "the padding ", sliding.padding, " is over half of the kernel ",
          sliding.kernel);
  }
  return slides;
}

/// How many taps of each window lie from `first` up to `last`, as [windows].
Tensor taps_within(const graph::Slide& slide, int64_t first, int64_t last, const Device& device) {
  const Tensor start = arange(slide.windows, {.device = device}) * slide.stride - slide.padding;
  return minimum(start + slide.kernel, last) - maximum(start, first);
}

/// Averages the last dimension into `cells`. Cell i spans floor(i * size / cells) to ceil((i + 1) * size / cells).
Tensor average_cells(const Tensor& input, int64_t cells) {
  const int64_t size = input.size(-1);
  if (cells == 0) return narrow(input, -1, 0, 0);
  check(size * cells <= INT32_MAX - size, "the output's size ", cells, " is too large for the input's, ", size);
  const TensorOptions there{.device = input.device()};
  const Tensor cell = arange(cells, there);
  const Tensor first = div(cell * size, cells, "trunc"), last = div((cell + 1) * size + (cells - 1), cells, "trunc");
  const int64_t taps = ceil_div(size, cells) + 1;
  const Tensor pixel = unsqueeze(arange(taps, there), 1) + first;
  const Tensor windows = unflatten(index_select(input, -1, flatten(minimum(pixel, size - 1))), -1, {taps, cells});
  return sum(where(lt(pixel, last), windows, 0), -2) / (last - first);
}

}  // namespace

Tensor max_pool2d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool2d");
  const double lowest = input.dtype() == DType::float32 ? -INFINITY : input.dtype() == DType::int32 ? INT32_MIN : 0;
  return as_batch(input, [&](const Tensor& images) {
    const Slides slides =
        pool_slides(images, {kernel_size, options.stride, options.padding, options.dilation, options.ceil_mode});
    // Padding ties with a window of -infinity, but must not take its gradient.
    Tensor inside;
    if (slides[0].padding > 0 || slides[1].padding > 0) {
      inside = unfold(ones({1, 1, images.size(2), images.size(3)}, {DType::boolean, images.device()}), slides, 0);
    }
    return squeeze(first_extreme(unfold(images, slides, lowest), {4, 5}, true, inside).values, {4, 5});
  });
}

Tensor avg_pool2d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options) {
  const Call call("avg_pool2d");
  check_reals({input});
  check(options.divisor_override != 0, "divisor_override cannot be 0");
  return as_batch(input, [&](const Tensor& images) {
    const Slides slides = pool_slides(images, {kernel_size, options.stride, options.padding, 1, options.ceil_mode});
    const Tensor sums = sum(unfold(images, slides, 0), {4, 5});
    if (options.divisor_override) return sums / *options.divisor_override;
    if (!options.ceil_mode && options.count_include_pad) return sums / (slides[0].kernel * slides[1].kernel);
    const auto taps = [&](const graph::Slide& slide) {
      const int64_t margin = options.count_include_pad ? slide.padding : 0;
      return taps_within(slide, -margin, slide.size + margin, input.device());
    };
    const Tensor rows = unsqueeze(taps(slides[0]), 1);
    return sums / (rows * taps(slides[1]));
  });
}

Tensor adaptive_avg_pool2d(const Tensor& input, const IntList& output_size) {
  const Call call("adaptive_avg_pool2d");
  check_reals({input});
  const int64_t rows = spatial(output_size, 0, "output_size", 0), columns = spatial(output_size, 1, "output_size", 0);
  return as_batch(input, [&](const Tensor& images) {
    const int64_t height = images.size(2), width = images.size(3);
    check(height > 0 && width > 0, "the images are empty: ", input.shape());
    if (rows > 0 && columns > 0 && height % rows == 0 && width % columns == 0)
      return avg_pool2d(images, {height / rows, width / columns});
    return transpose(average_cells(transpose(average_cells(images, columns), 2, 3), rows), 2, 3);
  });
}

}  // namespace everygrad
