// From a picture's file to a tensor. Only the decoder is the host's, so every host crops and resizes alike.
#include "io/images.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/codecs.h"
#include "io/stored.h"

namespace everygrad::io {
namespace {

Tensor to_bytes(const Tensor& reals) { return reals.round().clamp(0, 255).to(DType::uint8); }

/// An image [1, 3, H, W], over white, and upright.
Tensor to_tensor(Pixels pixels, const Device& device) {
  auto* values = reinterpret_cast<uint8_t*>(pixels.rgba.data());
  size_t kept = 0;
  for (size_t i = 0; i < pixels.rgba.size(); ++i) {
    if (const int alpha = values[i | 3]; i % 4 < 3) values[kept++] = 255 - ((255 - values[i]) * alpha + 127) / 255;
  }
  Tensor image = from_bytes(std::span(pixels.rgba).first(kept), DType::uint8, {1, pixels.height, pixels.width, 3},
                            {.device = device})
                     .permute({0, 3, 1, 2});
  const int turn = pixels.orientation;
  if (turn >= 5 && turn <= 8) image = image.transpose(2, 3);
  if (turn == 2 || turn == 3 || turn == 6 || turn == 7) image = image.flip(3);
  if (turn == 3 || turn == 4 || turn == 7 || turn == 8) image = image.flip(2);
  return image;
}

}  // namespace

Device host_device() {
  const Device usual = default_device();
  return usual.kind() == DeviceKind::cpu ? usual : Device::open({.kind = DeviceKind::cpu, .threads = 1});
}

void check_image_options(const ImageOptions& options) {
  const IntList& size = options.size;
  check(size.size() <= 2 && std::ranges::all_of(size, [](int64_t side) { return side > 0 && side <= 16384; }),
        "an image's size must be one number or two, from 1 to 16384: ", size);
  const int64_t channels = options.channels.value_or(3);
  check(channels == 1 || channels == 3, "an image has 1 channel or 3, not ", channels);
  check(options.crop_fraction > 0 && options.crop_fraction <= 1, "crop_fraction must be above 0, and at most 1");
}

Tensor fit_images(const Tensor& images, const ImageOptions& options) {
  Tensor fitted = images;
  if (!options.size.empty()) {
    const Shape size{options.size[0], options.size.back()};
    const auto ratio = [&](int64_t d) {
      return static_cast<double>(images.size(2 + d)) / static_cast<double>(size[d]);
    };
    const double scale = std::min(ratio(0), ratio(1)) * options.crop_fraction;
    for (const int64_t d : {0, 1}) {
      const int64_t length = std::max<int64_t>(std::llround(scale * static_cast<double>(size[d])), 1);
      fitted = fitted.narrow(2 + d, (images.size(2 + d) - length) / 2, length);
    }
    if (fitted.shape().slice(2, 4) != size) {
      fitted = to_bytes(interpolate(fitted.to(DType::float32), {.size = size, .mode = "bicubic", .antialias = true}));
    }
  }
  if (options.channels.value_or(3) == fitted.size(1)) return fitted;
  if (fitted.size(1) == 1) return fitted.expand({-1, 3, -1, -1});
  const std::vector<Tensor> colours = fitted.split(1, 1);
  return to_bytes(colours[0] * 0.299 + colours[1] * 0.587 + colours[2] * 0.114);
}

bool is_image_name(std::string_view name) {
  const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
  constexpr std::string_view kKnown[] = {".png",  ".jpg",  ".jpeg", ".jfif", ".webp", ".heic",
                                         ".heif", ".avif", ".bmp",  ".gif",  ".tif",  ".tiff"};
  return std::ranges::any_of(kKnown, [&](std::string_view known) { return same_but_for_case(extension, known); });
}

Future<Tensor> decode_image(std::span<const std::byte> bytes, const ImageOptions& options) {
  check_image_options(options);
  const std::string_view file = as_text(bytes);
  check_format(file.starts_with("\x89PNG") || file.starts_with("\xff\xd8\xff"), "it is neither a PNG nor a JPEG file",
               file.empty()                          ? "; it is empty"
               : file.starts_with("RIFF")            ? "; it looks like WebP"
               : file.substr(0, 8).ends_with("ftyp") ? "; it looks like HEIC or AVIF"
                                                     : likely_content(file));
  // The arguments may be gone after the first wait.
  const ImageOptions own = options;
  const Device device = options.device.value_or(default_device()), host = host_device();
  Pixels pixels = co_await decode_pixels(bytes);
  const Tensor image = fit_images(to_tensor(std::move(pixels), host), own).squeeze(0);
  co_return from_bytes(image.read_bytes().get(), DType::uint8, image.shape(), {.device = device});
}

}  // namespace everygrad::io
