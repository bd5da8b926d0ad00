// Reads a folder of images as a labelled data set, choosing one size and one range of levels for all of them.
#include <algorithm>
#include <cmath>

#include "base/fingerprint.h"
#include "io/image/class_folders.h"
#include "io/image/images.h"
#include "io/image/picture_files.h"
#include "io/named.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

template <class T>
T quantile(std::vector<T> values, double share) {
  std::ranges::sort(values);
  return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

/// Returns the size that most images share, or else a median size. A large size is scaled down.
IntList usual_size(const std::vector<Shape>& sizes) {
  constexpr double kSide = 64, kLeastSide = 4;
  std::vector<double> areas;
  double mean_log_aspect = 0;
  for (const Shape& size : sizes) {
    areas.push_back(static_cast<double>(size[0] * size[1]));
    mean_log_aspect +=
        std::log(static_cast<double>(size[1]) / static_cast<double>(size[0])) / static_cast<double>(sizes.size());
  }
  double area = quantile(areas, 0.5), aspect = std::exp(mean_log_aspect);
  const auto is_usual = [&](const Shape& size) { return 2 * std::ranges::count(sizes, size) > std::ssize(sizes); };
  if (const auto usual = std::ranges::find_if(sizes, is_usual); usual != sizes.end()) {
    if (std::max((*usual)[0], (*usual)[1]) <= static_cast<int64_t>(kSide)) return *usual;
    aspect = static_cast<double>((*usual)[1]) / static_cast<double>((*usual)[0]);
  }
  const bool is_large = area * std::max(aspect, 1 / aspect) > kSide * kSide;
  // Large images become squares. Long strips keep their aspect ratio, since a square would leave them only a few rows.
  if (is_large && aspect >= 0.5 && aspect <= 2) return static_cast<int64_t>(kSide);
  area = std::min(area, kSide * kSide);
  const auto side = [&](double ratio) { return std::lround(std::max(std::sqrt(area * ratio), kLeastSide)); };
  return {side(1 / aspect), side(aspect)};
}

/// Chooses the size and levels, if `options` does not set them, from an evenly spaced sample of the images.
Future<ImageOptions> survey(const Folder& folder, const std::vector<LabelledFile>& files, ImageOptions options) {
  constexpr size_t kSampled = 63;
  std::vector<Shape> sizes;
  std::vector<int64_t> darkest, brightest;
  const size_t count = options.size.empty() || options.levels.empty() ? std::min(files.size(), kSampled) : 0;
  for (size_t i = 0; i < count; ++i) {
    const std::string& path = files[static_cast<uint64_t>(2 * i + 1) * files.size() / (2 * count)].path;
    const Bytes bytes = co_await read_needed(folder, path);
    if (!options.size.empty() && !is_16_bit_png(bytes)) continue;
    const std::string label = label_of(folder, path);
    const Pixels pixels = co_await named_later(label, named(label, [&] { return decode_picture(bytes); }));
    const Shape size = is_on_its_side(pixels) ? Shape{pixels.width, pixels.height} : Shape{pixels.height, pixels.width};
    sizes.push_back(size);
    if (pixels.wide_rgba.empty()) continue;
    const auto [low, high] = used_levels(pixels);
    darkest.push_back(low);
    brightest.push_back(high);
  }
  if (options.size.empty()) options.size = usual_size(sizes);
  // Use quantiles, so that a few overexposed images do not darken the rest.
  if (options.levels.empty() && !darkest.empty())
    options.levels = choose_levels(quantile(darkest, 0.05), quantile(brightest, 0.95));
  co_return options;
}

/// Returns the images and labels. Also updates `source.is_plain` and `fingerprint`.
Future<LabelledImages> read_files(const Folder& folder, const std::vector<LabelledFile>& files, ImageSource& source,
                                  Fingerprint& fingerprint) {
  const ImageOptions& options = source.options;
  const Shape shape{std::ssize(files), options.channels.value_or(3), options.size[0], options.size.back()};
  check_format(shape.product() <= INT32_MAX, folder.name, ": ", files.size(), " pictures of the size ", options.size,
               " would take ", format_bytes(shape.product()), "; the most is 2 GiB, so give a smaller size");
  Bytes all;
  all.reserve(shape.product());
  std::vector<int32_t> labels;
  for (const LabelledFile& file : files) {
    const std::string label = label_of(folder, file.path);
    const Bytes bytes = co_await read_needed(folder, file.path);
    Pixels pixels = co_await named_later(label, named(label, [&] { return decode_picture(bytes); }));
    const FittedImage fitted = fit_picture(std::move(pixels), options);
    append(all, fitted.image.read_bytes().get());
    labels.push_back(file.label);
    source.is_plain = source.is_plain && fitted.is_plain;
    fingerprint.add(std::span(bytes));
  }
  fingerprint.add(std::span<const int32_t>(labels));
  const TensorOptions place{.device = options.device};
  co_return LabelledImages{from_bytes(all, DType::uint8, shape, place), tensor(labels, shape[0], place)};
}

}  // namespace

Future<LabelledImages> read_class_folders(const Folder& folder, ImageOptions options) {
  const ClassFolders layout = find_class_folders(folder);
  ImageSource source;
  source.options = co_await survey(folder, layout.training, std::move(options));
  source.class_sizes.resize(layout.classes.size());
  for (const LabelledFile& file : layout.training) ++source.class_sizes[file.label];
  Fingerprint fingerprint;
  LabelledImages set = co_await read_files(folder, layout.training, source, fingerprint);
  if (!layout.test.empty()) {
    const LabelledImages test = co_await read_files(folder, layout.test, source, fingerprint);
    set.test_images = test.images;
    set.test_labels = test.labels;
  }
  source.fingerprint = fingerprint.text();
  set.classes = layout.classes;
  set.source = std::move(source);
  co_return set;
}

}  // namespace everygrad::io
