// A convolution relates three tensors: images, filters and outputs. It is linear in each. So one function computes any
// of them from the other two, and its gradients are two more calls of that function.
#include <algorithm>

#include "ops/autocast.h"
#include "ops/sliding.h"

namespace everygrad {
namespace {

using namespace ops;

enum Part : uint8_t { kImages, kFilters, kOutputs };

/// Computes the tensor `wanted` from the other two in `parts`.
Tensor convolution(Part wanted, const std::array<Tensor, 3>& parts, const graph::Slides& slides, int64_t groups) {
  const Part first = wanted == kImages ? kFilters : kImages;
  const Part second = wanted == kOutputs ? kFilters : kOutputs;
  const graph::Value& a = value_of(parts[first]);
  const graph::Value& b = value_of(parts[second]);
  const Tensor result = wrap(wanted == kOutputs   ? graph::convolve(a, b, slides, groups)
                             : wanted == kFilters ? graph::convolve_filter_gradient(a, b, slides, groups)
                                                  : graph::convolve_image_gradient(b, a, slides, groups));
  return record(result, {parts[first], parts[second]}, {parts[first], parts[second]}, [=](const Context& c) {
    std::array<Tensor, 3> known;
    known[wanted] = c.grad;
    known[first] = c.saved[0];
    known[second] = c.saved[1];
    // Record the filters' gradient first. The images' gradient then comes next to the ops that it can fuse with.
    const Tensor of_second = c.needs(1) ? convolution(second, known, slides, groups) : Tensor();
    return Tensors{c.needs(0) ? convolution(first, known, slides, groups) : Tensor(), of_second};
  });
}

/// Checks a weight [A, B, kernel...] and its groups, and gives it two spatial dimensions.
Tensor as_filters(const Tensor& weight, int64_t rank, int64_t groups) {
  check(weight.dim() == rank + 2, "the weight must have ", rank + 2, " dimensions, but its shape is ", weight.shape());
  check(groups > 0 && groups <= INT32_MAX && weight.size(0) % groups == 0, "groups must divide the ", weight.size(0),
        " filters, but is ", groups);
  return rank == 1 ? unsqueeze(weight, 2) : weight;
}

void check_channels(const Images& images, const Tensor& weight, int64_t groups, int64_t channels) {
  check(images.tensor().size(1) == channels, "the weight ", weight.shape(), " with groups ", groups, " takes ",
        channels, " channels, but the input is ", images.shape());
}

/// As `convolution`, for the outputs or the images, plus a bias for each channel.
Tensor with_bias(Part wanted, const std::array<Tensor, 3>& parts, const Tensor& bias, const graph::Slides& slides,
                 int64_t groups) {
  const TraceScope trace_scope(wanted == kOutputs ? TracedOp::conv : TracedOp::conv_transpose,
                               value_of(parts[wanted == kOutputs ? kImages : kOutputs]), value_of(parts[kFilters]),
                               value_if_any(bias), integers_of(slides), groups);
  const Tensor images = convolution(wanted, parts, slides, groups);
  if (!bias.defined()) return traced(trace_scope, images);
  check(bias.shape() == Shape{images.size(1)}, "the bias must be [", images.size(1), "], not ", bias.shape());
  return traced(trace_scope, images + reshape(bias, {images.size(1), 1, 1}));
}

IntList kernel_of(const Tensor& weight) { return weight.shape().slice(2, weight.shape().size()); }

Tensor conv(int64_t rank, const Tensor& input, const Tensor& weight, const Tensor& bias, const ConvOptions& options) {
  check_floating({input, weight, bias});
  const Tensor filters = as_filters(weight, rank, options.groups);
  const Images images(input, rank);
  check_channels(images, weight, options.groups, weight.size(1) * options.groups);
  const graph::Slides slides =
      slides_over(input.shape(), rank, {kernel_of(weight), options.stride, options.padding, options.dilation});
  graph::check_shape({images.tensor().size(0), weight.size(0), slides[0].windows, slides[1].windows});
  return images.restore(with_bias(kOutputs, {images.tensor(), filters, {}}, bias, slides, options.groups));
}

/// A transposed convolution computes the images of a convolution from its outputs.
Tensor conv_transpose(int64_t rank, const Tensor& input, const Tensor& weight, const Tensor& bias,
                      const ConvTransposeOptions& options) {
  check_floating({input, weight, bias});
  const Tensor filters = as_filters(weight, rank, options.groups);
  const Images images(input, rank);
  check_channels(images, weight, options.groups, weight.size(0));
  graph::Slides slides{};
  for (size_t d = 0; d < slides.size(); ++d) {
    auto& [size, windows, kernel, stride, padding, dilation] = slides[d];
    windows = images.tensor().shape()[2 + d];
    kernel = spatial(kernel_of(weight), rank, d, "the kernel's size", 1);
    stride = spatial(options.stride, rank, d, "stride", 1);
    padding = spatial(options.padding, rank, d, "padding", 0);
    dilation = spatial(options.dilation, rank, d, "dilation", 1);
    const int64_t extra = spatial(options.output_padding, rank, d, "output_padding", 0);
    check(extra < std::max(stride, dilation), "output_padding ", options.output_padding,
          " must be below the stride or the dilation");
    size = (windows - 1) * stride - 2 * padding + dilation * (kernel - 1) + extra + 1;
    check(windows > 0 && size > 0, "the padding ", options.padding, " leaves nothing of the input ", input.shape());
    if (windows == 1) stride = std::min(stride, size + padding);
  }
  graph::check_shape({images.tensor().size(0), weight.size(1) * options.groups, slides[0].size, slides[1].size});
  return images.restore(with_bias(kImages, {{{}, filters, images.tensor()}}, bias, slides, options.groups));
}

}  // namespace

Tensor conv1d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias, const ConvOptions& options) {
  const AutocastCall call("conv1d");
  return conv(1, call(input), call(weight), call(bias), options);
}

Tensor conv2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias, const ConvOptions& options) {
  const AutocastCall call("conv2d");
  return conv(2, call(input), call(weight), call(bias), options);
}

Tensor conv_transpose1d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias,
                        const ConvTransposeOptions& options) {
  const AutocastCall call("conv_transpose1d");
  return conv_transpose(1, call(input), call(weight), call(bias), options);
}

Tensor conv_transpose2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias,
                        const ConvTransposeOptions& options) {
  const AutocastCall call("conv_transpose2d");
  return conv_transpose(2, call(input), call(weight), call(bias), options);
}

}  // namespace everygrad
