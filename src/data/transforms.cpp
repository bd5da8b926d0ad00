// Transforms for batches of images. They are built from ops, so they run on the device. Each image gets its own random
// numbers.
#include "everygrad/data.h"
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
  check_images(images);
  check(p >= 0 && p <= 1, "p must be from 0 to 1: ", p);
  return where(rand({images.size(0), 1, 1, 1}, {.device = images.device()}).lt(p), images.flip(3), images);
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
