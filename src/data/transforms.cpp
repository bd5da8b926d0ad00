// Transforms for batches of images. They are built from ops, so they run on the device. Each image gets its own random
// numbers.
#include <algorithm>
#include <cmath>

#include "data/samples.h"
#include "ops/factories.h"
#include "ops/precision.h"

namespace everygrad::data {
namespace {

void check_images(const Tensor& images) {
  check(images.dim() == 4, "expected images [N, C, H, W], not ", images.shape());
}

/// Crops `length` entries along `dim`, at a different random offset for each image.
Tensor random_window(const Tensor& images, int64_t dim, int64_t length) {
  const int64_t room = images.size(dim) - length;
  check(length > 0 && room >= 0, "a size of ", length, " does not fit the padded images ", images.shape());
  Shape shape = images.shape();
  shape[dim] = length;
  const Tensor starts = randint(room + 1, {shape[0], 1, 1, 1}, {.device = images.device()});
  const Tensor steps = ops::wrap(graph::iota_along(images.device().engine(), shape, dim));
  return ops::take_along(images, dim, (starts + steps).expand(shape));
}

Tensor per_channel(const Tensor& images, const std::vector<double>& values, const char* name) {
  check(values.size() == 1 || std::ssize(values) == images.size(1), name, " has ", values.size(), " numbers for ",
        images.size(1), " channels");
  return tensor(values, {std::ssize(values), 1, 1}, {.device = images.device()});
}

Tensor random_flip(const Tensor& images, double p, int64_t dim) {
  check_images(images);
  check(p >= 0 && p <= 1, "p must be from 0 to 1: ", p);
  return where(rand({images.size(0), 1, 1, 1}, {.device = images.device()}).lt(p), images.flip(dim), images);
}

/// Converts float32 pixels to `dtype`, with rounding.
Tensor as_pixels(const Tensor& values, DType dtype) { return to(is_floating(dtype) ? values : round(values), dtype); }

/// Draws the top, the height, the left and the width of a box, as torchvision does.
std::array<double, 4> draw_box(double height, double width, const ResizedCropOptions& options) {
  constexpr int kAttempts = 10;
  const auto& [scale, ratio] = options;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const double area = height * width * std::lerp(scale[0], scale[1], draw_fraction());
    const double aspect = ratio[0] * std::pow(ratio[1] / ratio[0], draw_fraction());
    const double rows = std::round(std::sqrt(area / aspect)), columns = std::round(std::sqrt(area * aspect));
    if (rows < 1 || columns < 1 || rows > height || columns > width) continue;
    return {std::floor(draw_fraction() * (height - rows + 1)), rows,
            std::floor(draw_fraction() * (width - columns + 1)), columns};
  }
  const double rows = std::clamp(std::round(width / ratio[0]), 1.0, height),
               columns = std::clamp(std::round(height * ratio[1]), 1.0, width);
  return {std::floor((height - rows) / 2), rows, std::floor((width - columns) / 2), columns};
}

/// Returns the weights [N, 1, wanted, size] that resize, in each image, the `length` pixels from `first` on.
Tensor resizing_weights(const Tensor& first, const Tensor& length, int64_t size, int64_t wanted) {
  const Tensor step = length / wanted, pixels = arange(size, {.device = first.device()}) + 0.5 - first;
  const Tensor centres = (unsqueeze(arange(wanted, {.device = first.device()}), 1) + 0.5) * step;
  const Tensor weights =
      where(logical_and(gt(pixels, 0), lt(pixels, length)), relu(1 - abs(pixels - centres) / maximum(step, 1)), 0);
  return weights / sum(weights, -1, true);
}

Tensor greyscale(const Tensor& images) {
  return images.size(1) == 1 ? images : sum(images * per_channel(images, {0.2989, 0.587, 0.114}, "grey"), 1, true);
}

/// Turns each pixel's hue by `turns` of the circle, and keeps its largest and its smallest channel.
Tensor turn_hue(const Tensor& images, const Tensor& turns) {
  const std::vector<Tensor> rgb = split(images, 1, 1);
  const Tensor top = amax(images, 1, true), range = top - amin(images, 1, true), unit = where(eq(range, 0), 1, range);
  const Tensor sixths = where(eq(top, rgb[0]), (rgb[1] - rgb[2]) / unit,
                              where(eq(top, rgb[1]), (rgb[2] - rgb[0]) / unit + 2, (rgb[0] - rgb[1]) / unit + 4));
  const Tensor phase = remainder(sixths + turns * 6 + per_channel(images, {5, 3, 1}, "phase"), 6);
  return top - range * clamp(minimum(phase, 4 - phase), 0, 1);
}

}  // namespace

Tensor random_crop(const Tensor& images, const IntList& size, int64_t padding) {
  const Call call("random_crop");
  check_images(images);
  check(size.size() == 1 || size.size() == 2, "size must be one number or two: ", size);
  check(padding >= 0, "padding must not be negative: ", padding);
  return random_window(random_window(pad(images, IntList::filled(4, padding)), 2, size[0]), 3, size.back());
}

Tensor random_horizontal_flip(const Tensor& images, double p) {
  const Call call("random_horizontal_flip");
  return random_flip(images, p, 3);
}

Tensor random_vertical_flip(const Tensor& images, double p) {
  const Call call("random_vertical_flip");
  return random_flip(images, p, 2);
}

Tensor random_resized_crop(const Tensor& images, const IntList& size, const ResizedCropOptions& options) {
  const Call call("random_resized_crop");
  check_images(images);
  check((size.size() == 1 || size.size() == 2) && std::ranges::min(size) > 0 && images.size(2) * images.size(3) > 0,
        "size must be one positive number or two: ", size);
  for (const auto& [low, high] : {options.scale, options.ratio})
    check(low > 0 && low <= high, "scale and ratio must be positive ranges");
  std::vector<double> boxes;
  for (int64_t i = 0; i < images.size(0); ++i)
    std::ranges::copy(draw_box(static_cast<double>(images.size(2)), static_cast<double>(images.size(3)), options),
                      std::back_inserter(boxes));
  const std::vector<Tensor> box = split(tensor(boxes, {images.size(0), 4, 1, 1}, {.device = images.device()}), 1, 1);
  const Tensor narrowed = matmul(to(images, DType::float32),
                                 transpose(resizing_weights(box[2], box[3], images.size(3), size.back()), 2, 3));
  return as_pixels(matmul(resizing_weights(box[0], box[1], images.size(2), size[0]), narrowed), images.dtype());
}

Tensor color_jitter(const Tensor& images, double brightness, double contrast, double saturation, double hue) {
  const Call call("color_jitter");
  check_images(images);
  check(images.size(1) == 1 || images.size(1) == 3, "expected 1 or 3 channels, not ", images.shape());
  check(brightness >= 0 && contrast >= 0 && saturation >= 0 && hue >= 0 && hue <= 0.5,
        "no amount can be negative, and hue is at most 0.5");
  const auto draw = [&](double low, double high) {
    return rand({images.size(0), 1, 1, 1}, {.device = images.device()}) * (high - low) + low;
  };
  const double white = is_floating(images.dtype()) ? 1 : 255;
  Tensor x = to(images, DType::float32) / white;
  x = ops::require_differentiable(x, eq(x, clamp(x, 0, 1)), "floats must be from 0 to 1; normalize them afterwards");
  const auto blend = [&](const Operand& plain, double amount) {
    if (amount > 0) x = clamp(plain + (x - plain) * draw(std::max(1 - amount, 0.0), 1 + amount), 0, 1);
  };
  for (const int32_t step : ops::shuffled(4, {.seed = default_generator().next()})) {
    if (step == 0) blend(0, brightness);
    if (step == 1) blend(mean(greyscale(x), {1, 2, 3}, true), contrast);
    if (step == 2) blend(greyscale(x), saturation);
    if (step == 3 && hue > 0 && x.size(1) == 3) x = turn_hue(x, draw(-hue, hue));
  }
  return as_pixels(x * white, images.dtype());
}

Tensor normalize(const Tensor& images, const std::vector<double>& mean, const std::vector<double>& std) {
  const Call call("normalize");
  check_images(images);
  for (const double deviation : std) check(deviation != 0, "std must not be 0");
  const Tensor floats = images.dtype() == DType::uint8 ? images / 255 : images;
  const Tensor result = (floats - per_channel(images, mean, "mean")) / per_channel(images, std, "std");
  return ops::downcast(result, images.dtype());
}

}  // namespace everygrad::data
