// Convolutions and pools over volumes [N, C, D, H, W]. A convolution turns the kernel's depth into channels, and is
// then one over images. A pool is one over each plane, and then one over the depth.
#include "ops/autocast.h"
#include "ops/precision.h"
#include "ops/sliding.h"

namespace everygrad {
namespace {

using namespace ops;

/// The part of an argument that is for the depth. An empty argument stays so.
IntList for_depth(const IntList& sizes) {
  check(sizes.size() <= 1 || sizes.size() == 3, "expected one size or three, not ", sizes);
  return sizes.slice(0, sizes.empty() ? 0 : 1);
}

IntList for_planes(const IntList& sizes) { return sizes.size() == 3 ? sizes.slice(1, 3) : for_depth(sizes); }

/// Returns the input with a batch dimension.
Tensor as_volumes(const Tensor& input) {
  check(input.dim() == 4 || input.dim() == 5, "expected volumes [N, C, D, H, W] or a volume [C, D, H, W], not ",
        input.shape());
  return input.dim() == 4 ? unsqueeze(input, 0) : input;
}

Tensor shaped_like(const Tensor& volumes, const Tensor& input) {
  return fresh(input.dim() == 4 ? squeeze(volumes, 0) : volumes);
}

/// Returns the depth of each tap of each window, in an input that is padded.
std::vector<int32_t> tap_depths(const graph::Slide& slide) {
  graph::check_shape({slide.windows, slide.kernel});
  std::vector<int32_t> depths;
  for (int64_t window = 0; window < slide.windows; ++window) {
    for (int64_t tap = 0; tap < slide.kernel; ++tap)
      depths.push_back(static_cast<int32_t>(window * slide.stride + tap * slide.dilation));
  }
  return depths;
}

void check_weight(const Tensor& weight) {
  check(weight.dim() == 5, "the weight must have 5 dimensions, but its shape is ", weight.shape());
}

using Pool = std::function<Tensor(const Tensor&)>;

/// `of_planes` takes images, and `of_depth` signals [N, C * OH * OW, D].
Tensor pool_twice(const Tensor& input, const Pool& of_planes, const Pool& of_depth) {
  const Tensor x = as_volumes(input);
  const Tensor planes = unflatten(of_planes(flatten(upcast(x), 1, 2)), 1, x.shape().slice(1, 3));
  const Tensor signals = movedim(planes, 2, 4);
  const Tensor pooled = unflatten(of_depth(flatten(signals, 1, 3)), 1, signals.shape().slice(1, 4));
  return shaped_like(downcast(movedim(pooled, 4, 2), input.dtype()), input);
}

MaxPoolOptions part_of(const MaxPoolOptions& options, IntList (*part)(const IntList&)) {
  return {part(options.stride), part(options.padding), part(options.dilation), options.ceil_mode};
}

}  // namespace

Tensor conv3d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias, const ConvOptions& options) {
  const AutocastCall call("conv3d");
  const Tensor x = as_volumes(call(input));
  check_weight(weight);
  check(x.size(1) == weight.size(1) * options.groups, "the weight ", weight.shape(), " with groups ", options.groups,
        " does not fit the input ", input.shape());
  const auto padding = [&](IntList (*part)(const IntList&)) {
    return options.padding.is_same() ? options.padding : part(options.padding.sizes());
  };
  const graph::Slide depth = slides_over(
      x.size(2), 1, {weight.size(2), for_depth(options.stride), padding(for_depth), for_depth(options.dilation)})[1];
  const Tensor taps = select_along(pad_along(x, 2, depth.padding, depth.padding + 1, 0), 2, tap_depths(depth));
  const Tensor images =
      flatten(flatten(transpose(unflatten(taps, 2, {depth.windows, depth.kernel}), 1, 2), 2, 3), 0, 1);
  const Tensor planes =
      conv2d(images, flatten(call(weight), 1, 2), call(bias),
             {for_planes(options.stride), padding(for_planes), for_planes(options.dilation), options.groups});
  return shaped_like(transpose(unflatten(planes, 0, {x.size(0), depth.windows}), 1, 2), input);
}

Tensor conv_transpose3d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias,
                        const ConvTransposeOptions& options) {
  const AutocastCall call("conv_transpose3d");
  const Tensor x = as_volumes(call(input));
  check_weight(weight);
  const auto of_depth = [](const IntList& sizes, const char* name, int64_t least) {
    return spatial(for_depth(sizes), 1, 1, name, least);
  };
  graph::Slide depth{.windows = x.size(2),
                     .kernel = weight.size(2),
                     .stride = of_depth(options.stride, "stride", 1),
                     .padding = of_depth(options.padding, "padding", 0),
                     .dilation = of_depth(options.dilation, "dilation", 1)};
  const int64_t extra = of_depth(options.output_padding, "output_padding", 0);
  check(extra < std::max(depth.stride, depth.dilation), "output_padding ", options.output_padding,
        " must be below the stride or the dilation");
  depth.size = (depth.windows - 1) * depth.stride - 2 * depth.padding + depth.dilation * (depth.kernel - 1) + extra + 1;
  check(depth.windows > 0 && depth.size > 0, "the padding ", options.padding, " leaves nothing of the input ",
        input.shape());
  const Tensor planes =
      conv_transpose2d(flatten(transpose(x, 1, 2), 0, 1), flatten(call(weight), 1, 2), {},
                       {for_planes(options.stride), for_planes(options.padding), for_planes(options.output_padding),
                        options.groups, for_planes(options.dilation)});
  const int64_t channels = weight.size(1) * options.groups;
  const Tensor taps = flatten(
      transpose(unflatten(unflatten(planes, 1, {channels, depth.kernel}), 0, {x.size(0), depth.windows}), 1, 2), 2, 3);
  Shape shape = taps.shape();
  shape[2] = depth.size + 2 * depth.padding;
  const Tensor padded =
      index_add(new_zeros(taps, shape), 2, tensor(tap_depths(depth), taps.size(2), {.device = x.device()}), taps);
  const Tensor volumes = narrow(padded, 2, depth.padding, depth.size);
  check(!bias.defined() || bias.shape() == Shape{channels}, "the bias must be [", channels, "]");
  return shaped_like(bias.defined() ? volumes + reshape(call(bias), {channels, 1, 1, 1}) : volumes, input);
}

Tensor max_pool3d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool3d");
  return pool_twice(
      input, [&](const Tensor& x) { return max_pool2d(x, for_planes(kernel_size), part_of(options, for_planes)); },
      [&](const Tensor& x) { return max_pool1d(x, for_depth(kernel_size), part_of(options, for_depth)); });
}

ValuesIndices max_pool3d_with_indices(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options) {
  const Call call("max_pool3d");
  Tensor in_planes;
  const auto of_planes = [&](const Tensor& x) {
    const auto [maxima, places] = max_pool2d_with_indices(x, for_planes(kernel_size), part_of(options, for_planes));
    in_planes = flatten(movedim(unflatten(places, 1, {input.size(-4), input.size(-3)}), 2, 4), 1, 3);
    return maxima;
  };
  const auto of_depth = [&](const Tensor& x) {
    const Tensor depths = max_pool1d_with_indices(x, for_depth(kernel_size), part_of(options, for_depth)).indices;
    return depths * (input.size(-2) * input.size(-1)) + take_along(in_planes, 2, depths);
  };
  return {max_pool3d(input, kernel_size, options), pool_twice(upcast(detach(input)), of_planes, of_depth)};
}

Tensor avg_pool3d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options) {
  const Call call("avg_pool3d");
  const auto own = [&](IntList (*part)(const IntList&), std::optional<int64_t> divisor) {
    return AvgPoolOptions{part(options.stride), part(options.padding), options.ceil_mode, options.count_include_pad,
                          divisor};
  };
  const std::optional<int64_t> none = options.divisor_override ? std::optional<int64_t>(1) : std::nullopt;
  return pool_twice(
      input, [&](const Tensor& x) { return avg_pool2d(x, for_planes(kernel_size), own(for_planes, none)); },
      [&](const Tensor& x) { return avg_pool1d(x, for_depth(kernel_size), own(for_depth, options.divisor_override)); });
}

Tensor adaptive_avg_pool3d(const Tensor& input, const OutputSize& output_size) {
  const Call call("adaptive_avg_pool3d");
  return pool_twice(
      input, [&](const Tensor& x) { return adaptive_avg_pool2d(x, for_planes(output_size)); },
      [&](const Tensor& x) { return adaptive_avg_pool1d(x, for_depth(output_size)); });
}

}  // namespace everygrad
