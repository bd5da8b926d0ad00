// Converts an image file to a tensor. Only the decoder varies by platform, so cropping and resizing match everywhere.
#include "io/image/images.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/class_folders.h"
#include "io/image/picture_files.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

Tensor to_bytes(const Tensor& reals) { return reals.round().clamp(0, 255).to(DType::uint8); }

constexpr int kWhite = 255;
const IntList kAllLevels{0, UINT16_MAX};

std::string_view fit_of(const ImageOptions& options) {
  return options.fit ? std::string_view(*options.fit) : options.crop_fraction < 1 ? "crop" : "pad";
}

/// Converts a 16-bit image to 8 bits, mapping the two `levels` to black and white.
void narrow_samples(Pixels& pixels, const IntList& levels) {
  const std::vector<uint16_t> wide = std::move(pixels.wide_rgba);
  pixels.rgba.resize(wide.size());
  for (size_t i = 0; i < wide.size(); ++i) {
    const IntList& range = i % 4 < 3 ? levels : kAllLevels;
    const int64_t span = range[1] - range[0], sample = std::clamp<int64_t>(wide[i] - range[0], 0, span);
    pixels.rgba[i] = static_cast<std::byte>((kWhite * sample + span / 2) / span);
  }
}

/// Returns the first of white, black and grey that matches at most 5% of the visible pixels, or else the least matched.
int choose_background(std::span<const uint8_t> rgba) {
  constexpr int kGreys[] = {kWhite, 0, 128}, kAlike = 24;
  int64_t visible = 0, hidden[std::size(kGreys)] = {};
  bool is_opaque = true;
  for (size_t i = 3; i < rgba.size() && is_opaque; i += 4) is_opaque = rgba[i] == kWhite;
  for (size_t i = 0; i < rgba.size() && !is_opaque; i += 4) {
    const auto [least, most] = std::minmax({rgba[i], rgba[i + 1], rgba[i + 2]});
    visible += rgba[i + 3];
    for (size_t g = 0; g < std::size(kGreys); ++g)
      hidden[g] += least >= kGreys[g] - kAlike && most <= kGreys[g] + kAlike ? rgba[i + 3] : 0;
  }
  const int64_t* chosen = std::ranges::find_if(hidden, [&](int64_t share) { return 20 * share <= visible; });
  return kGreys[(chosen != std::end(hidden) ? chosen : std::ranges::min_element(hidden)) - hidden];
}

/// Returns an image [1, 3, H, W], composited over the grey level `background` and rotated upright.
Tensor to_tensor(Pixels pixels, int background, const std::optional<Device>& device) {
  auto* values = reinterpret_cast<uint8_t*>(pixels.rgba.data());
  size_t kept = 0;
  for (size_t i = 0; i < pixels.rgba.size(); ++i) {
    const int alpha = values[i | 3];
    if (i % 4 < 3) values[kept++] = (values[i] * alpha + background * (kWhite - alpha) + 127) / kWhite;
  }
  Tensor image = from_bytes(std::span(pixels.rgba).first(kept), DType::uint8, {1, pixels.height, pixels.width, 3},
                            {.device = device})
                     .permute({0, 3, 1, 2});
  const int turn = pixels.orientation;
  if (is_on_its_side(pixels)) image = image.transpose(2, 3);
  if (turn == 2 || turn == 3 || turn == 6 || turn == 7) image = image.flip(3);
  if (turn == 3 || turn == 4 || turn == 7 || turn == 8) image = image.flip(2);
  return image;
}

Tensor resized(const Tensor& images, const ImageOptions& options) {
  const Shape size{options.size[0], options.size.back()};
  const std::string_view fit = fit_of(options);
  const auto ratio = [&](int64_t d) { return static_cast<double>(images.size(2 + d)) / static_cast<double>(size[d]); };
  const auto rounded = [](double length) { return std::max<int64_t>(std::llround(length), 1); };
  Tensor fitted = images;
  Shape inner = size;
  for (const int64_t d : {0, 1}) {
    const double scale = (fit == "crop" ? std::min(ratio(0), ratio(1)) : ratio(d)) * options.crop_fraction;
    const int64_t kept = rounded(scale * static_cast<double>(size[d]));
    fitted = fitted.narrow(2 + d, (images.size(2 + d) - kept) / 2, kept);
    if (fit == "pad") inner[d] = rounded(static_cast<double>(images.size(2 + d)) / std::max(ratio(0), ratio(1)));
  }
  if (fitted.shape().slice(2, 4) != inner) {
    fitted = to_bytes(
        interpolate(fitted.to(DType::float32), {.size = inner, .mode = options.interpolation, .antialias = true}));
  }
  if (inner == size) return fitted;
  const int64_t rows = size[0] - inner[0], columns = size[1] - inner[1];
  return pad(fitted, {columns / 2, columns - columns / 2, rows / 2, rows - rows / 2}, "replicate");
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
  check(options.max_bytes.value_or(0) >= 0, "max_bytes must not be negative");
  check(options.crop_fraction > 0 && options.crop_fraction <= 1, "crop_fraction must be above 0, and at most 1");
  const std::string_view fit = fit_of(options);
  check(fit == "pad" || fit == "crop" || fit == "stretch", R"(fit must be "pad", "crop" or "stretch", not ")", fit,
        "\"");
  check(options.interpolation == "bicubic" || options.interpolation == "bilinear",
        R"(interpolation must be "bicubic" or "bilinear", not ")", options.interpolation, "\"");
  check(options.background.value_or(0) >= 0 && options.background.value_or(0) <= kWhite,
        "background must be from 0 to 255");
  const IntList& levels = options.levels;
  check(levels.empty() || (levels.size() == 2 && levels[0] >= 0 && levels[0] < levels[1] && levels[1] <= UINT16_MAX),
        "levels must be two rising numbers from 0 to 65535: ", levels);
}

ImageOptions as_version_1(ImageOptions options) {
  options.fit = "crop";
  options.interpolation = "bicubic";
  options.background = kWhite;
  options.levels = kAllLevels;
  return options;
}

bool are_version_1(const ImageOptions& options) {
  return options.fit == "crop" && options.interpolation == "bicubic" && options.background == kWhite &&
         options.levels == kAllLevels;
}

std::pair<int64_t, int64_t> used_levels(const Pixels& pixels) {
  constexpr size_t kPixelsForEachStuck = 2000;
  std::vector<uint16_t> samples;
  for (size_t i = 0; i < pixels.wide_rgba.size(); ++i) {
    if (i % 4 < 3 && pixels.wide_rgba[i | 3] != 0) samples.push_back(pixels.wide_rgba[i]);
  }
  if (samples.empty()) return {0, UINT16_MAX};
  const size_t stuck = 3 * (samples.size() / 3 / kPixelsForEachStuck + (samples.size() >= 300 ? 1 : 0));
  const auto ranked = [&](size_t place) {
    std::ranges::nth_element(samples, samples.begin() + place);
    return int64_t{samples[place]};
  };
  const std::pair used{ranked(stuck), ranked(samples.size() - 1 - stuck)};
  // If all other pixels are equal, the outliers are the subject, so include them.
  return used.first < used.second ? used : std::pair{ranked(0), ranked(samples.size() - 1)};
}

IntList choose_levels(int64_t darkest, int64_t brightest) {
  // Photos use most of the range, and should match their 8-bit versions. A sensor of up to 14 bits uses at most a
  // quarter.
  const bool uses_few = brightest - darkest <= UINT16_MAX / 4;
  return uses_few && darkest < brightest ? IntList{darkest, brightest} : kAllLevels;
}

FittedImage fit_picture(Pixels pixels, const ImageOptions& options) {
  IntList levels = pixels.wide_rgba.empty() ? kAllLevels : options.levels;
  if (levels.empty()) levels = std::apply(choose_levels, used_levels(pixels));
  if (!pixels.wide_rgba.empty()) narrow_samples(pixels, levels);
  const auto background = static_cast<int>(
      options.background
          ? *options.background
          : choose_background({reinterpret_cast<const uint8_t*>(pixels.rgba.data()), pixels.rgba.size()}));
  const Tensor whole = to_tensor(std::move(pixels), background, options.device), image = fit_images(whole, options);
  return {image, levels == kAllLevels && background == kWhite && is_plain_fit(whole, options)};
}

bool is_plain_fit(const Tensor& images, const ImageOptions& options) {
  if (options.size.empty()) return true;
  const bool has_that_shape = images.size(2) * options.size.back() == images.size(3) * options.size[0];
  return options.interpolation == "bicubic" && (fit_of(options) == "crop" || has_that_shape);
}

Tensor fit_images(const Tensor& images, const ImageOptions& options) {
  Tensor fitted = options.size.empty() ? images : resized(images, options);
  if (options.channels.value_or(3) == fitted.size(1)) return fitted;
  if (fitted.size(1) == 1) return fitted.expand({-1, 3, -1, -1});
  const std::vector<Tensor> colours = fitted.split(1, 1);
  return to_bytes(colours[0] * 0.299 + colours[1] * 0.587 + colours[2] * 0.114);
}

bool is_image_name(std::string_view name) {
  return has_extension(
      name, {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".avif", ".bmp", ".gif", ".tif", ".tiff"});
}

Future<Tensor> decode_image(std::span<const std::byte> bytes, const ImageOptions& options) {
  check_image_options(options);
  // Copy the options, because the argument may be destroyed after the first co_await.
  ImageOptions on_host = options;
  on_host.device = host_device();
  const Device device = options.device.value_or(default_device());
  Pixels pixels = co_await decode_picture(bytes);
  const Tensor image = fit_picture(std::move(pixels), on_host).image.squeeze(0);
  co_return from_bytes(image.read_bytes().get(), DType::uint8, image.shape(), {.device = device});
}

}  // namespace everygrad::io
