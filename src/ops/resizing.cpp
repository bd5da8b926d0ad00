// Resizes images. Interpolation works on one dimension at a time: the host computes the source pixels of each new
// pixel, and their weights.
#include <algorithm>
#include <cmath>

#include "ops/autocast.h"
#include "ops/sliding.h"

namespace everygrad {
namespace {

using namespace ops;

/// One dimension to resize, from `size` to `wanted`.
struct Axis {
  int64_t dim, size, wanted;
  /// Old pixels for each new one.
  double scale;
  bool align_corners;
};

double triangle(double distance) { return std::max(0.0, 1 - std::abs(distance)); }

/// Keys's cubic convolution kernel.
double cubic(double distance, double a) {
  const double x = std::abs(distance);
  return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
}

// PyTorch computes the source position in float32, and near a boundary the rounding decides the pixel. So this does
// too.
Tensor nearest(const Tensor& input, const Axis& axis, bool exact) {
  const int64_t factor = axis.wanted / axis.size;
  const bool is_plain = axis.scale * static_cast<double>(factor) == 1 || (!exact && factor <= 2);
  if (axis.wanted % axis.size == 0 && is_plain) return repeat_interleave(input, factor, axis.dim);
  std::vector<int32_t> pixels;
  for (int64_t i = 0; i < axis.wanted; ++i) {
    const float place = (static_cast<float>(i) + (exact ? 0.5F : 0)) * static_cast<float>(axis.scale);
    pixels.push_back(static_cast<int32_t>(std::min(static_cast<int64_t>(place), axis.size - 1)));
  }
  return select_along(input, axis.dim, pixels);
}

/// Applies a linear or cubic filter. Positions beyond the edge repeat the edge's pixel or, with `antialias`, have no
/// weight.
Tensor filter(const Tensor& input, const Axis& axis, bool is_cubic, bool antialias) {
  if (axis.wanted == axis.size && (axis.scale == 1 || (!is_cubic && !antialias))) return input;
  const double stretch = antialias ? std::max(axis.scale, 1.0) : 1;
  const double reach = (is_cubic ? 2 : 1) * stretch;
  const auto taps = static_cast<int64_t>(std::ceil(2 * reach));
  graph::check_shape({axis.wanted, taps});
  std::vector<int32_t> pixels;
  std::vector<double> weights;
  for (int64_t i = 0; i < axis.wanted; ++i) {
    const auto place = static_cast<double>(i);
    const double center = axis.align_corners && !antialias ? place * axis.scale : (place + 0.5) * axis.scale - 0.5;
    const int64_t first = static_cast<int64_t>(std::floor(center - reach)) + 1;
    double total = 0;
    for (int64_t pixel = first; pixel < first + taps; ++pixel) {
      pixels.push_back(static_cast<int32_t>(std::clamp<int64_t>(pixel, 0, axis.size - 1)));
      const double distance = (static_cast<double>(pixel) - center) / stretch;
      const double weight = is_cubic ? cubic(distance, antialias ? -0.5 : -0.75) : triangle(distance);
      const bool is_outside = pixel != pixels.back();
      weights.push_back(antialias && is_outside ? 0 : weight);
      total += weights.back();
    }
    for (double& weight : std::span(weights).last(taps)) weight /= total != 0 ? total : 1;
  }
  const Tensor windows = unflatten(select_along(input, axis.dim, pixels), axis.dim, {axis.wanted, taps});
  Shape line = IntList::filled(windows.dim(), 1);
  line[axis.dim] = axis.wanted;
  line[axis.dim + 1] = taps;
  return sum(windows * tensor(weights, line, {.device = input.device()}), axis.dim + 1);
}

Axis axis_of(const Tensor& input, int64_t dim, const InterpolateOptions& options) {
  const auto entry = [&](const auto& list) { return list[list.size() == 1 ? 0 : dim - 2]; };
  const auto size = static_cast<double>(input.size(dim));
  const double wanted =
      options.size.empty() ? std::floor(size * entry(options.scale_factor)) : static_cast<double>(entry(options.size));
  check(size > 0 && wanted > 0 && wanted <= INT32_MAX, "cannot resize dimension ", dim, " of ", input.shape(), " to ",
        wanted);
  const bool align_corners = options.align_corners.value_or(false);
  const bool keeps_factor = options.size.empty() && !options.recompute_scale_factor.value_or(false);
  const double scale = align_corners  ? (wanted > 1 ? (size - 1) / (wanted - 1) : 0)
                       : keeps_factor ? 1 / entry(options.scale_factor)
                                      : size / wanted;
  return {dim, input.size(dim), static_cast<int64_t>(wanted), scale, align_corners};
}

/// Reshapes the last three dimensions to the five sizes of `split`, permutes those, and reshapes them to the three of
/// `joined`.
Tensor shuffle(const Tensor& input, const Shape& split, const IntList& order, const Shape& joined) {
  Shape shape = input.shape().slice(0, input.dim() - 3);
  Shape blocks = split;
  blocks.insert(0, shape.product());
  for (const int64_t size : joined) shape.push_back(size);
  return fresh(reshape(permute(reshape(input, blocks), order), shape));
}

void check_shuffle(const Tensor& input, int64_t factor) {
  check(input.dim() >= 3, "expected an input [..., C, H, W], not ", input.shape());
  check(factor > 0 && factor <= INT32_MAX, "the factor must be positive, not ", factor);
}

}  // namespace

Tensor interpolate(const Tensor& input, const InterpolateOptions& options) {
  const AutocastCall call("interpolate");
  const std::string& mode = options.mode;
  const int64_t rank = input.dim() - 2;
  const int64_t given = std::ssize(options.size) + std::ssize(options.scale_factor);
  check(rank >= 1 && rank <= 3, "expected an input [N, C, ...] with one to three more dimensions, not ", input.shape());
  check(options.size.empty() != options.scale_factor.empty(), "give either size or scale_factor");
  check(given == 1 || given == rank, "the input ", input.shape(), " needs one size or factor, or ", rank);
  const bool is_nearest = mode == "nearest" || mode == "nearest-exact";
  const int64_t filter_rank = mode == "linear"                          ? 1
                              : mode == "bilinear" || mode == "bicubic" ? 2
                              : mode == "trilinear"                     ? 3
                                                                        : 0;
  check(is_nearest || mode == "area" || filter_rank == rank, "there is no mode \"", mode, "\" for the input ",
        input.shape());
  check(filter_rank > 0 || !options.align_corners, "the mode ", mode, " takes no align_corners");
  check(filter_rank == 2 || !options.antialias, "only the modes bilinear and bicubic take antialias");
  if (!is_nearest) check_floating({input});

  Tensor result = clone(input);
  for (int64_t dim = input.dim() - 1; dim >= 2; --dim) {
    const Axis axis = axis_of(input, dim, options);
    Shape shape = result.shape();
    shape[dim] = axis.wanted;
    graph::check_shape(shape);
    result = is_nearest       ? nearest(result, axis, mode != "nearest")
             : mode == "area" ? average_cells(result, dim, axis.wanted)
                              : filter(result, axis, mode == "bicubic", options.antialias);
  }
  // A filter or a mean gives float32. PyTorch computes "area" as a pool, which autocast leaves alone.
  return to(result, mode == "area" ? input.dtype() : call.dtype_for(input.dtype()));
}

Tensor pixel_shuffle(const Tensor& input, int64_t upscale_factor) {
  const Call call("pixel_shuffle");
  check_shuffle(input, upscale_factor);
  const int64_t r = upscale_factor;
  const int64_t c = input.size(-3) / (r * r);
  const int64_t h = input.size(-2);
  const int64_t w = input.size(-1);
  check(c * r * r == input.size(-3), "the square of ", r, " must divide the channels of ", input.shape());
  return shuffle(input, {c, r, r, h, w}, {0, 1, 4, 2, 5, 3}, {c, h * r, w * r});
}

Tensor pixel_unshuffle(const Tensor& input, int64_t downscale_factor) {
  const Call call("pixel_unshuffle");
  check_shuffle(input, downscale_factor);
  const int64_t r = downscale_factor;
  const int64_t c = input.size(-3);
  const int64_t h = input.size(-2) / r;
  const int64_t w = input.size(-1) / r;
  check(h * r == input.size(-2) && w * r == input.size(-1), r, " must divide the height and width of ", input.shape());
  return shuffle(input, {c, h, r, w, r}, {0, 1, 3, 5, 2, 4}, {c * r * r, h, w});
}

Tensor channel_shuffle(const Tensor& input, int64_t groups) {
  const Call call("channel_shuffle");
  check(input.dim() > 2 && groups > 0 && input.size(1) % groups == 0, groups, " groups do not divide the channels of ",
        input.shape());
  return fresh(flatten(transpose(unflatten(input, 1, {groups, input.size(1) / groups}), 1, 2), 1, 2));
}

}  // namespace everygrad
