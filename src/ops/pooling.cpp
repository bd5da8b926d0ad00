// Pooling is a reduction over a view of the windows. The windows of adaptive pooling differ in size, so they are
// gathered. A tap is one position in a window.
#include <algorithm>
#include <cmath>

#include "ops/sliding.h"

namespace everygrad {
namespace {

using namespace ops;
using graph::Slides;

Slides pool_slides(const Images& images, Sliding sliding) {
  if (sliding.stride.empty()) sliding.stride = sliding.kernel;
  const Slides slides = slides_over(images.shape(), images.rank(), sliding);
  for (const graph::Slide& slide : slides) {
    check(2 * slide.padding <= slide.kernel, "the padding ", sliding.padding.sizes(), " is over half of the kernel ",
          sliding.kernel);
  }
  return slides;
}

/// The first pixel of each window, as [windows].
Tensor starts(const graph::Slide& slide, const Device& device) {
  return arange(slide.windows, {.device = device}) * slide.stride - slide.padding;
}

/// Converts the tap chosen in each window to its row-major position in an image of `width`. `rows` and `columns` hold
/// the first pixel of each window.
Tensor positions(const Tensor& taps, int64_t taps_across, const Tensor& rows, const Tensor& columns,
                 const IntList& dilation, int64_t width) {
  const Tensor row = unsqueeze(rows, 1) + div(taps, taps_across, "trunc") * dilation[0];
  return row * width + columns + fmod(taps, taps_across) * dilation[1];
}

/// Returns the largest value of each window of `x`, and its tap. `is_standard` says that ONNX's MaxPool can export it.
ValuesIndices window_maxima(const Tensor& x, const Slides& slides, bool is_standard) {
  const TraceScope trace_scope(is_standard ? TracedOp::max_pool : TracedOp::parts, value_of(x), integers_of(slides));
  const double lowest = is_floating(x.dtype()) ? -INFINITY : dtype_info(x.dtype()).lowest;
  const auto& [h, w] = slides;
  // Padding ties with a window of -infinity, but must not take its gradient.
  Tensor inside;
  if (h.padding > 0 || w.padding > 0) {
    inside = windows_of(ones({1, 1, h.size, w.size}, {DType::boolean, x.device()}), slides, 0);
  }
  const auto [values, taps] = first_extreme(windows_of(x, slides, lowest), {4, 5}, true, inside);
  return {traced(trace_scope, squeeze(values, {4, 5})), taps};
}

ValuesIndices max_pool(const Images& images, const IntList& kernel_size, const MaxPoolOptions& options, bool locate) {
  const Tensor& x = images.tensor();
  const Slides slides =
      pool_slides(images, {kernel_size, options.stride, options.padding, options.dilation, options.ceil_mode});
  const auto& [h, w] = slides;
  const auto [values, taps] = window_maxima(x, slides, !locate && !options.ceil_mode && is_floating(x.dtype()));
  if (!locate) return {images.restore(values), {}};
  return images.restore({values, positions(squeeze(taps, {4, 5}), w.kernel, starts(h, x.device()),
                                           starts(w, x.device()), {h.dilation, w.dilation}, w.size)});
}

Tensor window_means(const Tensor& x, const Slides& slides, const AvgPoolOptions& options) {
  const TraceScope trace_scope(options.ceil_mode || options.divisor_override ? TracedOp::parts : TracedOp::avg_pool,
                               value_of(x), integers_of(slides), options.count_include_pad);
  const Tensor sums = sum(upcast(windows_of(x, slides, 0)), {4, 5});
  if (options.divisor_override || (!options.ceil_mode && options.count_include_pad)) {
    return traced(trace_scope,
                  to(sums / options.divisor_override.value_or(slides[0].kernel * slides[1].kernel), x.dtype()));
  }
  const auto taps = [&](const graph::Slide& slide) {
    const int64_t margin = options.count_include_pad ? slide.padding : 0;
    const Tensor start = starts(slide, sums.device());
    return minimum(start + slide.kernel, slide.size + margin) - maximum(start, -margin);
  };
  const Tensor rows = unsqueeze(taps(slides[0]), 1);
  return traced(trace_scope, to(sums / (rows * taps(slides[1])), x.dtype()));
}

Tensor avg_pool(const Images& images, const IntList& kernel_size, const AvgPoolOptions& options) {
  check_floating({images.tensor()});
  check(options.divisor_override != 0, "divisor_override cannot be 0");
  const Slides slides = pool_slides(images, {kernel_size, options.stride, options.padding, 1, options.ceil_mode});
  return images.restore(window_means(images.tensor(), slides, options));
}

/// The sizes of an adaptive pool's input (`pixels`) and output (`cells`).
struct Grid {
  Grid(const Images& images, OutputSize size) : pixels(images.tensor().shape().slice(2, 4)) {
    check(pixels.product() > 0, "the input is empty: ", images.shape());
    if (size.size() == 1 && images.rank() == 2) size.push_back(size[0]);
    for (size_t d = 0; d < size.size() && std::ssize(size) == images.rank(); ++d) {
      if (size[d] == kInputSize) size[d] = pixels[2 - size.size() + d];
    }
    cells = {images.rank() == 1 ? 1 : spatial(size, 2, 0, "output_size", 0),
             spatial(size, images.rank(), 1, "output_size", 0)};
    graph::check_shape({images.tensor().size(0), images.tensor().size(1), cells[0], cells[1]});
  }

  /// Returns the kernel of the equivalent ordinary pool, or an empty list if there is none.
  IntList kernel(int64_t rank) const {
    if (cells.product() == 0 || pixels[0] % cells[0] != 0 || pixels[1] % cells[1] != 0) return {};
    return IntList{pixels[0] / cells[0], pixels[1] / cells[1]}.slice(2 - rank, 2);
  }

  Shape pixels, cells;
};

/// Turns dimension `dim` into [cells, taps]. A cell with fewer pixels than taps repeats its last pixel. Also returns
/// the first pixel of each cell.
std::pair<Tensor, Tensor> gather_cells(const Tensor& input, int64_t dim, int64_t cells) {
  const int64_t size = input.size(dim);
  const int64_t taps = std::min(size, size / std::max<int64_t>(cells, 1) + 2);
  std::vector<int32_t> pixels, firsts;
  for (int64_t i = 0; i < cells; ++i) {
    const Cell cell(i, cells, size);
    firsts.push_back(static_cast<int32_t>(cell.first));
    for (int64_t tap = 0; tap < taps; ++tap)
      pixels.push_back(static_cast<int32_t>(std::min(cell.first + tap, cell.last - 1)));
  }
  return {unflatten(select_along(input, dim, pixels), dim, {cells, taps}),
          tensor(firsts, cells, {.device = input.device()})};
}

ValuesIndices adaptive_max_pool(const Images& images, const OutputSize& output_size, bool locate) {
  const Grid grid(images, output_size);
  if (const IntList kernel = grid.kernel(images.rank()); !kernel.empty()) return max_pool(images, kernel, {}, locate);
  const auto [strips, columns] = gather_cells(images.tensor(), 3, grid.cells[1]);
  const auto [cells, rows] = gather_cells(strips, 2, grid.cells[0]);
  const auto [values, taps] = first_extreme(cells, {3, 5}, true);
  return images.restore({squeeze(values, {3, 5}),
                         positions(squeeze(taps, {3, 5}), cells.size(5), rows, columns, {1, 1}, grid.pixels[1])});
}

Tensor adaptive_avg_pool(const Images& images, const OutputSize& output_size) {
  check_floating({images.tensor()});
  const Grid grid(images, output_size);
  if (const IntList kernel = grid.kernel(images.rank()); !kernel.empty()) return avg_pool(images, kernel, {});
  const Tensor means = average_cells(average_cells(images.tensor(), 3, grid.cells[1]), 2, grid.cells[0]);
  return images.restore(to(means, images.tensor().dtype()));
}

Tensor max_unpool(int64_t rank, const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                  const MaxUnpoolOptions& options) {
  check((input.dim() == rank + 1 || input.dim() == rank + 2) && indices.shape() == input.shape(),
        "expected the maxima and the indices of a pool, not ", input.shape(), " and ", indices.shape());
  const IntList &given = options.output_size, &stride = options.stride.empty() ? kernel_size : options.stride;
  check(given.empty() || std::ssize(given) == rank || std::ssize(given) >= input.dim(), "output_size needs ", rank,
        " sizes: ", given);
  const int64_t first = input.dim() - rank;
  Shape shape = input.shape();
  for (int64_t d = 0; d < rank; ++d) {
    const auto entry = [&](const IntList& sizes) {
      check(sizes.size() == 1 || std::ssize(sizes) == rank, "expected one size or ", rank, ", not ", sizes);
      return sizes[sizes.size() == 1 ? 0 : d];
    };
    shape[first + d] = given.empty()
                           ? (shape[first + d] - 1) * entry(stride) + entry(kernel_size) - 2 * entry(options.padding)
                           : given[given.size() - rank + d];
  }
  return fresh(reshape(
      scatter(flatten(new_zeros(input, shape), first), -1, flatten(indices, first), flatten(input, first)), shape));
}

}  // namespace

Tensor ops::average_cells(const Tensor& input, int64_t dim, int64_t cells) {
  const int64_t size = input.size(dim);
  if (cells == size) return input;
  const Tensor windows = upcast(gather_cells(input, dim, cells).first);
  std::vector<int32_t> counts(cells);
  for (int64_t i = 0; i < cells; ++i) {
    const Cell cell(i, cells, size);
    counts[i] = static_cast<int32_t>(cell.last - cell.first);
  }
  Shape line = IntList::filled(windows.dim(), 1);
  line[dim] = cells;
  const Tensor count = tensor(counts, line, {.device = input.device()});
  return fresh(
      squeeze(sum(where(lt(iota_along(windows, dim + 1), count), windows, 0), dim + 1, true) / count, dim + 1));
}

Tensor max_pool1d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool1d");
  return max_pool({input, 1}, kernel_size, options, false).values;
}

ValuesIndices max_pool1d_with_indices(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool1d");
  return max_pool({input, 1}, kernel_size, options, true);
}

Tensor avg_pool1d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options) {
  const Call call("avg_pool1d");
  return avg_pool({input, 1}, kernel_size, options);
}

Tensor adaptive_max_pool1d(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_max_pool1d");
  return adaptive_max_pool({input, 1}, output_size, false).values;
}

ValuesIndices adaptive_max_pool1d_with_indices(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_max_pool1d");
  return adaptive_max_pool({input, 1}, output_size, true);
}

Tensor adaptive_avg_pool1d(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_avg_pool1d");
  return adaptive_avg_pool({input, 1}, output_size);
}

Tensor max_pool2d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool2d");
  return max_pool({input, 2}, kernel_size, options, false).values;
}

ValuesIndices max_pool2d_with_indices(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool2d");
  return max_pool({input, 2}, kernel_size, options, true);
}

Tensor avg_pool2d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options) {
  const Call call("avg_pool2d");
  return avg_pool({input, 2}, kernel_size, options);
}

Tensor adaptive_max_pool2d(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_max_pool2d");
  return adaptive_max_pool({input, 2}, output_size, false).values;
}

ValuesIndices adaptive_max_pool2d_with_indices(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_max_pool2d");
  return adaptive_max_pool({input, 2}, output_size, true);
}

Tensor adaptive_avg_pool2d(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_avg_pool2d");
  return adaptive_avg_pool({input, 2}, output_size);
}

Tensor max_unpool1d(const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                    const MaxUnpoolOptions& options) {
  const Call call("max_unpool1d");
  return max_unpool(1, input, indices, kernel_size, options);
}

Tensor max_unpool2d(const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                    const MaxUnpoolOptions& options) {
  const Call call("max_unpool2d");
  return max_unpool(2, input, indices, kernel_size, options);
}

Tensor max_unpool3d(const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                    const MaxUnpoolOptions& options) {
  const Call call("max_unpool3d");
  return max_unpool(3, input, indices, kernel_size, options);
}

}  // namespace everygrad
