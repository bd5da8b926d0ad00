// A convolution ties three tensors together: images, filters and outputs. It is linear in each, so computing any one
// from the other two is a primitive whose gradients are the other two primitives.
#include "ops/sliding.h"

namespace everygrad {
namespace {

using namespace ops;

enum Part : uint8_t { kImages, kFilters, kOutputs };

/// The part `wanted`, from the other two of `parts`.
Tensor convolution(Part wanted, const std::array<Tensor, 3>& parts, const graph::Slides& slides, int64_t groups) {
  const Part first = wanted == kImages ? kFilters : kImages, second = wanted == kOutputs ? kFilters : kOutputs;
  const graph::Value &a = value_of(parts[first]), &b = value_of(parts[second]);
  const Tensor result = wrap(wanted == kOutputs   ? graph::convolve(a, b, slides, groups)
                             : wanted == kFilters ? graph::convolve_filter_gradient(a, b, slides, groups)
                                                  : graph::convolve_image_gradient(b, a, slides, groups));
  return record(result, {parts[first], parts[second]}, {parts[first], parts[second]}, [=](const Context& c) {
    std::array<Tensor, 3> known;
    known[wanted] = c.grad;
    known[first] = c.saved[0];
    known[second] = c.saved[1];
    // The filters' gradient first: the images' then lies next to the ops that it can fuse with.
    const Tensor of_second = c.needs(1) ? convolution(second, known, slides, groups) : Tensor();
    return Tensors{c.needs(0) ? convolution(first, known, slides, groups) : Tensor(), of_second};
  });
}

}  // namespace

Tensor conv2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias, const ConvOptions& options) {
  const Call call("conv2d");
  check_reals({input, weight, bias});
  check(weight.dim() == 4, "the weight must be [O, C / groups, KH, KW], not ", weight.shape());
  const int64_t groups = options.groups, filters = weight.size(0);
  check(groups > 0 && groups <= INT32_MAX && filters % groups == 0, "groups must divide the ", filters,
        " filters, but is ", groups);
  if (bias.defined()) check(bias.shape() == Shape{filters}, "the bias must be [", filters, "], not ", bias.shape());
  return as_batch(input, [&](const Tensor& images) {
    check(images.size(1) == weight.size(1) * groups, "the weight ", weight.shape(), " with groups ", groups, " takes ",
          weight.size(1) * groups, " channels, but the input is ", input.shape());
    const graph::Slides slides =
        slides_over(images, {weight.shape().slice(2, 4), options.stride, options.padding, options.dilation});
    graph::check_shape({images.size(0), filters, slides[0].windows, slides[1].windows});
    const Tensor outputs = convolution(kOutputs, {images, weight, {}}, slides, groups);
    return bias.defined() ? outputs + reshape(bias, {filters, 1, 1}) : outputs;
  });
}

}  // namespace everygrad
