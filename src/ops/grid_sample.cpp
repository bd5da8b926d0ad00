// Sampling at points that the device computes. Along each axis a point has one, two or four taps, each with a pixel and
// a weight. Their products over the axes make one gather, and autograd differentiates the weights.
#include "ops/autocast.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// Moves positions that lie outside an axis of `size` pixels as `padding_mode` says. One at an edge gets no gradient.
Tensor padded_position(Tensor x, int64_t size, const GridSampleOptions& options) {
  if (options.padding_mode == "zeros") return x;
  if (options.padding_mode == "reflection") {
    const double first = options.align_corners ? 0 : -0.5, span = static_cast<double>(size - 1) - 2 * first;
    x = span > 0 ? first + span - abs(fmod(abs(x - first), 2 * span) - span) : x * 0;
  }
  return where(le(x, 0), 0, where(ge(x, size - 1), size - 1, x));
}

/// Keys's cubic convolution kernel, with PyTorch's constant.
Tensor cubic_weight(const Tensor& distance) {
  constexpr double kA = -0.75;
  const Tensor x = abs(distance);
  return where(le(x, 1), ((kA + 2) * x - (kA + 3)) * x * x + 1, (((x - 5) * x + 8) * x - 4) * kA);
}

/// The pixels and their weights, each [N, points, taps].
struct Taps {
  Tensor pixels, weights;
};

/// `coordinates` is [N, points, 1], from -1 to 1.
Taps taps_along(const Tensor& coordinates, int64_t size, const GridSampleOptions& options) {
  Tensor x = options.align_corners ? (coordinates + 1) * 0.5 * (size - 1) : ((coordinates + 1) * size - 1) * 0.5;
  const bool is_cubic = options.mode == "bicubic";
  if (!is_cubic) x = padded_position(x, size, options);
  const Tensor steps = arange(is_cubic ? -1 : 0, is_cubic ? 3 : 2, 1, {.device = x.device()});
  Tensor pixels = options.mode == "nearest" ? round(x) : floor(detach(x)) + steps;
  const Tensor weights = options.mode == "nearest" ? pixels - detach(pixels) + 1
                         : is_cubic                ? cubic_weight(x - pixels)
                                                   : where(eq(steps, 0), 1 - (x - pixels), x - pixels + 1);
  pixels = detach(is_cubic ? padded_position(pixels, size, options) : pixels);
  const Tensor is_inside = logical_and(ge(pixels, 0), lt(pixels, size));
  return {to(where(is_inside, pixels, 0), DType::int32), where(is_inside, weights, 0)};
}

}  // namespace

Tensor grid_sample(const Tensor& input, const Tensor& grid, const GridSampleOptions& options) {
  const AutocastCall call("grid_sample", {input, grid});
  check_floating({call(input), call(grid)});
  const int64_t rank = input.dim() - 2;
  check((rank == 2 || rank == 3) && grid.dim() == input.dim() && grid.size(0) == input.size(0) &&
            grid.size(-1) == rank && input.shape().slice(2, input.dim()).product() > 0,
        "the grid ", grid.shape(), " does not fit the input ", input.shape());
  choice_of("padding_mode", options.padding_mode, {"zeros", "border", "reflection"});
  check(choice_of("mode", options.mode, {"bicubic", "bilinear", "nearest"}) > 0 || rank == 2,
        "bicubic is only for images");
  const Tensor points = flatten(upcast(grid), 1, -2);
  Taps all = taps_along(narrow(points, 2, rank - 1, 1), input.size(2), options);
  for (int64_t d = 1; d < rank; ++d) {
    const Taps own = taps_along(narrow(points, 2, rank - 1 - d, 1), input.size(2 + d), options);
    all = {flatten(unsqueeze(all.pixels, 3) * input.size(2 + d) + unsqueeze(own.pixels, 2), 2),
           flatten(unsqueeze(all.weights, 3) * unsqueeze(own.weights, 2), 2)};
  }
  const Tensor pixels = expand(unsqueeze(flatten(all.pixels, 1), 1), {-1, input.size(1), -1});
  const Tensor values = unflatten(take_along(flatten(upcast(input), 2), 2, pixels), 2, all.weights.shape().slice(1, 3));
  const Tensor sampled = sum(values * unsqueeze(all.weights, 1), 3);
  return fresh(unflatten(downcast(sampled, call.dtype_for(input.dtype())), 2, grid.shape().slice(1, 1 + rank)));
}

Tensor affine_grid(const Tensor& theta, const IntList& size, bool align_corners) {
  const Call call("affine_grid");
  check_floating({theta});
  const int64_t rank = std::ssize(size) - 2;
  check((rank == 2 || rank == 3) && theta.shape() == Shape{size[0], rank, rank + 1}, "theta ", theta.shape(),
        " does not fit the size ", size);
  Tensors axes;
  for (const int64_t count : size.slice(2, size.size())) {
    const double edge = count == 1 ? 0 : align_corners ? 1 : 1 - 1 / static_cast<double>(count);
    axes.push_back(linspace(-edge, edge, count, {.device = theta.device()}));
  }
  const Tensor points = pad(flip(stack(meshgrid(axes), -1), -1), {0, 1}, "constant", 1);
  const Tensor mapped = matmul(flatten(points, 0, -2), transpose(upcast(theta), 1, 2));
  return fresh(unflatten(downcast(mapped, theta.dtype()), 1, size.slice(2, size.size())));
}

}  // namespace everygrad
