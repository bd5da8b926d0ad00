// The geometry of sliding windows, and the ops `unfold` and `fold`.
#include "ops/sliding.h"

#include <algorithm>

namespace everygrad {
namespace {

using namespace ops;
using graph::Slides;

/// The transpose of `windows_of`.
Tensor add_windows(const Tensor& windows, const Slides& slides, bool channels_last) {
  const TraceScope trace_scope(TracedOp::fold, value_of(windows), integers_of(slides));
  return record(wrap(trace_scope(graph::fold(value_of(windows), slides, channels_last))), {windows}, {},
                [=](const Context& c) { return Tensors{windows_of(c.grad, slides, 0)}; });
}

}  // namespace

Padding::Padding(std::string_view name) : is_same_(name == "same") {
  check(is_same_ || name == "valid", R"(padding must be sizes, "same" or "valid", not ")", name, "\"");
}

Images::Images(const Tensor& input, int64_t rank) : shape_(input.shape()), rank_(rank), images_(input) {
  check(input.dim() == rank + 1 || input.dim() == rank + 2, "expected ",
        rank == 1 ? "signals [N, C, L] or a signal [C, L]" : "images [N, C, H, W] or an image [C, H, W]", ", not ",
        shape_);
  if (input.dim() == rank + 1) images_ = unsqueeze(images_, 0);
  if (rank == 1) images_ = unsqueeze(images_, 2);
}

Tensor Images::restore(Tensor result) const {
  if (rank_ == 1) result = squeeze(result, -2);
  return fresh(std::ssize(shape_) == rank_ + 1 ? squeeze(result, 0) : result);
}

int64_t ops::spatial(const IntList& sizes, int64_t rank, size_t dim, const char* name, int64_t least) {
  check(sizes.size() == 1 || std::ssize(sizes) == rank, name, " must be one number", rank == 1 ? "" : " or two",
        ", not ", sizes);
  if (rank == 1 && dim == 0) return least;
  const int64_t size = sizes[sizes.size() == 1 ? 0 : dim];
  check(size >= least && size <= INT32_MAX, name, " must be at least ", least, ", and fit int32: ", sizes);
  return size;
}

Slides ops::slides_over(const Shape& shape, int64_t rank, const Sliding& sliding) {
  Slides slides{};
  for (size_t d = 0; d < slides.size(); ++d) {
    auto& [size, windows, kernel, stride, padding, dilation] = slides[d];
    size = rank == 1 && d == 0 ? 1 : shape[shape.size() - 2 + d];
    kernel = spatial(sliding.kernel, rank, d, "the kernel's size", 1);
    stride = spatial(sliding.stride, rank, d, "stride", 1);
    padding = spatial(sliding.padding.sizes(), rank, d, "padding", 0);
    dilation = spatial(sliding.dilation, rank, d, "dilation", 1);
    int64_t room = size + 2 * padding - dilation * (kernel - 1) - 1 + (sliding.ceil_mode ? stride - 1 : 0);
    if (sliding.padding.is_same()) {
      check(stride == 1, R"(the padding "same" needs a stride of 1, not )", sliding.stride);
      padding = dilation * (kernel - 1) / 2;
      room = size - 1;
    }
    check(room >= 0 && size > 0, "a kernel of ", sliding.kernel, " with padding ", sliding.padding.sizes(),
          " and dilation ", sliding.dilation, " does not fit the input ", shape);
    windows = room / stride + 1;
    // A window may not start in the padding at the end.
    if (sliding.ceil_mode && (windows - 1) * stride >= size + padding) --windows;
    // The gradients loop over the positions within one stride. With one window, those past the image would be empty.
    if (windows == 1) stride = std::min(stride, size + padding);
  }
  return slides;
}

Tensor ops::windows_of(const Tensor& images, const Slides& slides, double fill) {
  const bool channels_last = images.size(1) > 1 && value_of(images).strides[1] == 1;
  const TraceScope trace_scope(TracedOp::unfold, value_of(images), integers_of(slides), fill);
  return record(wrap(trace_scope(graph::unfold(value_of(images), slides, fill))), {images}, {},
                [=](const Context& c) { return Tensors{add_windows(c.grad, slides, channels_last)}; });
}

Tensor unfold(const Tensor& input, int64_t dimension, int64_t size, int64_t step) {
  const Call call("unfold");
  const int64_t d = wrap_dim(input, dimension);
  const int64_t length = with_dim(input).size(d);
  check(size >= 0 && size <= length, "windows of ", size, " do not fit dimension ", dimension, " of ", input.shape());
  check(step > 0, "step must be positive, not ", step);
  if (input.dim() == 0) return narrow(with_dim(input), 0, 0, size);
  Shape shape = input.shape();
  const int64_t outer = shape.slice(0, d).product();
  const int64_t inner = shape.slice(d + 1, shape.size()).product();
  shape[d] = (length - size) / step + 1;
  shape.push_back(size);
  graph::check_shape(shape);
  if (shape.product() == 0) return reshape(narrow(input, d, 0, 0), shape);
  const Tensor images = reshape(input, {outer, 1, length, inner});
  const Slides slides = slides_over(images.shape(), 2, {{size, 1}, {std::min(step, length), 1}, 0});
  const auto replay = [](const Tensor& base, const IntList& given) {
    return unfold(base, given[0], given[1], given[2]);
  };
  return autograd::link_view(reshape(windows_of(images, slides, 0), shape), input, replay, {d, size, step});
}

Tensor unfold(const Tensor& input, const IntList& kernel_size, const FoldOptions& options) {
  const Call call("unfold");
  const Images images(input, 2);
  const Slides slides = slides_over(input.shape(), 2, {kernel_size, options.stride, options.padding, options.dilation});
  const auto& [h, w] = slides;
  graph::check_shape({images.tensor().size(0), images.tensor().size(1), h.windows, w.windows, h.kernel, w.kernel});
  const Tensor columns = permute(windows_of(images.tensor(), slides, 0), {0, 1, 4, 5, 2, 3});
  return images.restore(flatten(flatten(columns, 4), 1, 3));
}

Tensor fold(const Tensor& input, const IntList& output_size, const IntList& kernel_size, const FoldOptions& options) {
  const Call call("fold");
  check_floating({input});
  check(input.dim() == 2 || input.dim() == 3, "expected columns [N, C * KH * KW, windows], not ", input.shape());
  const Shape size{spatial(output_size, 2, 0, "output_size", 1), spatial(output_size, 2, 1, "output_size", 1)};
  const Slides slides = slides_over(size, 2, {kernel_size, options.stride, options.padding, options.dilation});
  const auto& [h, w] = slides;
  const int64_t batch = input.dim() == 3 ? input.size(0) : 1;
  const int64_t channels = input.size(-2) / (h.kernel * w.kernel);
  check(input.size(-2) == channels * h.kernel * w.kernel && input.size(-1) == h.windows * w.windows, "the input ",
        input.shape(), " does not hold ", h.windows * w.windows, " windows of ", kernel_size);
  graph::check_shape({batch, channels, size[0], size[1]});
  const Tensor columns = reshape(input, {batch, channels, h.kernel, w.kernel, h.windows, w.windows});
  const Tensor images = add_windows(permute(columns, {0, 1, 4, 5, 2, 3}), slides, false);
  return input.dim() == 3 ? images : fresh(squeeze(images, 0));
}

}  // namespace everygrad
