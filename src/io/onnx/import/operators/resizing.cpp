// Resize and its relatives. ONNX has more ways to place the pixels than `interpolate` has, so the host lists each new
// pixel's sources and weights here too.
#include <algorithm>
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

/// One dimension to resize, from `size` to `wanted`.
struct Axis {
  int64_t dim;
  double size, wanted;
  /// The new size before it is rounded, which is the old one times the scale.
  double exact;
  /// The part of the input that "tf_crop_and_resize" takes.
  double start = 0, end = 1;
};

bool is_legacy(const Node& n) { return n.opset() < 11; }

/// Returns where new pixel `i` lies among the old ones.
double source_of(const Axis& axis, double i, std::string_view mode) {
  const auto [dim, size, wanted, exact, start, end] = axis;
  if (mode == "asymmetric") return i * size / exact;
  if (mode == "tf_half_pixel_for_nn") return (i + 0.5) * size / exact;
  if (mode == "align_corners" || mode == "tf_crop_and_resize") {
    check(std::abs(exact - wanted) < 1e-4 * wanted,
          "runtimes disagree on where the corners are when a scale gives no whole size");
    const double lone = mode == "align_corners" ? 0 : (start + end) / 2;
    return wanted > 1 ? start * (size - 1) + i * (end - start) * (size - 1) / (wanted - 1) : lone * (size - 1);
  }
  if (mode == "pytorch_half_pixel" && wanted == 1) return 0;
  return (i + 0.5) * size / exact - 0.5 + (mode == "half_pixel_symmetric" ? size / 2 * (1 - wanted / exact) : 0);
}

double nearest_to(double place, std::string_view mode) {
  return mode == "floor"               ? std::floor(place)
         : mode == "ceil"              ? std::ceil(place)
         : mode == "round_prefer_ceil" ? std::floor(place + 0.5)
                                       : std::ceil(place - 0.5);
}

double filter_weight(double distance, std::optional<double> cubic) {
  const double x = std::abs(distance), a = cubic.value_or(0);
  if (!cubic) return std::max(1 - x, 0.0);
  return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
}

Tensor resize_axis(const Node& n, const Tensor& x, const Axis& axis) {
  const std::string_view mode = n.text("mode", "nearest"),
                         placing = n.text("coordinate_transformation_mode", is_legacy(n) ? "asymmetric" : "half_pixel");
  const std::optional<double> cubic = mode == "cubic" ? std::optional(n.real("cubic_coeff_a", -0.75)) : std::nullopt;
  const double stretch = n.flag("antialias") ? std::max(axis.size / axis.exact, 1.0) : 1,
               reach = (cubic ? 2 : 1) * stretch;
  const int64_t count = static_cast<int64_t>(axis.wanted),
                taps = mode == "nearest" ? 1 : static_cast<int64_t>(std::ceil(2 * reach));
  check(count * taps <= 1 << 24, "it cannot resize a dimension to ", count);
  std::vector<int32_t> pixels, outside;
  std::vector<double> weights;
  for (int64_t i = 0; i < count; ++i) {
    const double place = source_of(axis, static_cast<double>(i), placing);
    check(std::isfinite(place), "its region is not finite");
    outside.push_back(place < 0 || place > axis.size - 1 ? 1 : 0);
    const double first = mode == "nearest"
                             ? nearest_to(place, n.text("nearest_mode", is_legacy(n) ? "floor" : "round_prefer_floor"))
                             : std::floor(place - reach) + 1;
    double total = 0;
    for (int64_t tap = 0; tap < taps; ++tap) {
      const double pixel = first + static_cast<double>(tap), inside = std::clamp(pixel, 0.0, axis.size - 1);
      pixels.push_back(static_cast<int32_t>(inside));
      weights.push_back(n.flag("exclude_outside") && pixel != inside ? 0
                                                                     : filter_weight((pixel - place) / stretch, cubic));
      total += weights.back();
    }
    for (double& weight : std::span(weights).last(taps)) weight /= total != 0 ? total : 1;
  }
  Tensor result = index_select(x, axis.dim, tensor(pixels, pixels.size(), n.options()));
  Shape line = line_along(x, axis.dim, count);
  if (mode != "nearest") {
    Shape windows = line;
    windows.insert(axis.dim + 1, taps);
    result = sum(unflatten(result, axis.dim, {count, taps}) * tensor(weights, windows, n.options()), axis.dim + 1);
  }
  return placing == "tf_crop_and_resize"
             ? masked_fill(result, tensor(outside, line, n.options(DType::boolean)), n.real("extrapolation_value", 0))
             : result;
}

std::vector<Axis> axes_of(const Node& n) {
  const auto numbers = [&](size_t input) { return n.has(input) ? n.numbers(input) : std::vector<double>(); };
  const std::vector<double> scales = n.has("scales") ? n.find("scales")->reals : numbers(is_legacy(n) ? 1 : 2),
                            sizes = numbers(3), region = numbers(1);
  const IntList dims = n.list("axes");
  const size_t count = n.has("axes") ? dims.size() : n[0].dim();
  const bool crops = n.text("coordinate_transformation_mode") == "tf_crop_and_resize";
  check(scales.empty() != sizes.empty() && scales.size() + sizes.size() == count &&
            (!crops || region.size() == 2 * count),
        "it needs a scale or a size for each of ", count, " axes");
  std::vector<Axis> axes;
  for (size_t i = 0; i < count; ++i) {
    const int64_t dim = n.has("axes") ? dims[i] : static_cast<int64_t>(i);
    const auto size = static_cast<double>(n[0].size(dim));
    // Scales are float32, and so is their product with a size.
    const double exact = sizes.empty() ? static_cast<float>(size * scales[i]) : sizes[i];
    axes.push_back({dim < 0 ? dim + n[0].dim() : dim, size, std::floor(exact), exact, crops ? region[i] : 0,
                    crops ? region[count + i] : 1});
  }
  const std::string_view policy = n.text("keep_aspect_ratio_policy", "stretch");
  if (policy == "stretch" || sizes.empty()) return axes;
  const auto scale_of = [](const Axis& axis) { return axis.exact / axis.size; };
  const double scale =
      scale_of(policy == "not_larger" ? std::ranges::min(axes, {}, scale_of) : std::ranges::max(axes, {}, scale_of));
  for (Axis& axis : axes) axis.wanted = std::floor((axis.exact = scale * axis.size) + 0.5);
  return axes;
}

Outputs resized(const Node& n) {
  check(is_floating(n[0].dtype()) || n.text("mode", "nearest") == "nearest",
        "only the mode nearest is implemented for integers");
  Tensor x = n[0];
  for (const Axis& axis : axes_of(n)) {
    if (axis.exact == axis.size && axis.start == 0 && axis.end == 1 &&
        n.text("coordinate_transformation_mode") != "tf_half_pixel_for_nn")
      continue;
    check(axis.size > 0 && axis.wanted >= 1 && axis.wanted <= INT32_MAX, "it cannot resize ", axis.size, " to ",
          axis.wanted);
    x = resize_axis(n, x, axis);
  }
  return x.to(n[0].dtype());
}

Outputs sampled(const Node& n) {
  const std::string_view mode = n.text("mode", "linear");
  return grid_sample(n[0], n[1],
                     {mode.ends_with("linear")  ? "bilinear"
                      : mode.ends_with("cubic") ? "bicubic"
                                                : "nearest",
                      std::string(n.text("padding_mode", "zeros")), n.flag("align_corners")});
}

}  // namespace

std::vector<Operator> resizing_operators() {
  return {
      {"AffineGrid", "xh", "align_corners",
       [](const Node& n) -> Outputs { return affine_grid(n[0], n.integers(1), n.flag("align_corners")); }},
      {"GridSample", "xx",
       "align_corners mode=linear|bilinear|nearest|cubic|bicubic padding_mode=zeros|border|reflection", sampled},
      {"Resize", "xhhh",
       "antialias axes cubic_coeff_a exclude_outside extrapolation_value mode=nearest|linear|cubic "
       "keep_aspect_ratio_policy=stretch|not_larger|not_smaller "
       "nearest_mode=round_prefer_floor|round_prefer_ceil|floor|ceil "
       "coordinate_transformation_mode=half_pixel|half_pixel_symmetric|pytorch_half_pixel|align_corners|asymmetric|"
       "tf_half_pixel_for_nn|tf_crop_and_resize",
       resized},
      {"Upsample", "xh", "scales mode=nearest|linear", resized},
  };
}

}  // namespace everygrad::io::onnx
