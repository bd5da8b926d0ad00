// Reads a folder of images as a labelled data set, choosing one size and one range of levels for all of them.
#include <algorithm>
#include <cmath>

#include "io/class_folders.h"
#include "io/image/images.h"
#include "io/image/picture_files.h"
#include "io/named.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

constexpr FileKind kPictures{
    is_image_name, "pictures",
    "has no folders of PNG, JPEG or WebP pictures, no train-images-idx3-ubyte and no data_batch_1.bin"};

template <class T>
T quantile(std::vector<T> values, double share) {
  std::ranges::sort(values);
  return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

/// Returns the size that most images share, or else a median size. A large size is scaled down.
IntList usual_size(const std::vector<Shape>& sizes) {
  constexpr double kSide = 64, kLeastSide = 4;
  if (sizes.empty()) return static_cast<int64_t>(kSide);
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

/// Returns no pixels if the file is not needed, or cannot be read. The latter is reported when all files are read.
Future<Pixels> surveyed_picture(const Folder& folder, const std::string& path, bool only_16_bit) {
  try {
    const Bytes bytes = co_await read_needed(folder, path);
    if (only_16_bit && !is_16_bit_png(bytes)) co_return Pixels();
    co_return co_await decode_picture(bytes);
  } catch (const Error&) {
    co_return Pixels();
  }
}

/// Chooses the size and levels, if `options` does not set them, from an evenly spaced sample of the images.
Future<ImageOptions> survey(const Folder& folder, const std::vector<LabelledFile>& files, ImageOptions options) {
  constexpr size_t kSampled = 63;
  std::vector<Shape> sizes;
  std::vector<int64_t> darkest, brightest;
  const size_t count = options.size.empty() || options.levels.empty() ? std::min(files.size(), kSampled) : 0;
  for (size_t i = 0; i < count; ++i) {
    const std::string& path = files[static_cast<uint64_t>(2 * i + 1) * files.size() / (2 * count)].path;
    const Pixels pixels = co_await surveyed_picture(folder, path, !options.size.empty());
    if (pixels.height == 0) continue;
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

Tensor labels_of(const std::vector<LabelledFile>& files, const TensorOptions& place) {
  std::vector<int32_t> labels;
  labels.reserve(files.size());
  for (const LabelledFile& file : files) labels.push_back(file.label);
  return tensor(labels, labels.size(), place);
}

}  // namespace

Future<LabelledImages> read_class_folders(const Folder& folder, ImageOptions options) {
  ClassFolders layout = find_class_folders(folder, kPictures);
  ImageSource source;
  options = source.options = co_await survey(folder, layout.training, options);
  const Shape one{options.channels.value_or(3), options.size[0], options.size.back()};
  const bool holds_pixels = (std::ssize(layout.training) + std::ssize(layout.test)) * one.product() <=
                            std::min<int64_t>(options.max_bytes.value_or(INT32_MAX), INT32_MAX);
  Bytes training, test;
  if (holds_pixels) training.reserve(layout.training.size() * one.product());
  // Pictures that stay in their files are decoded now too, so that a bad one cannot stop a run later.
  const FileVisitor read_picture = [&](const Bytes& bytes, bool is_test) -> Future<> {
    Pixels pixels = co_await decode_picture(bytes);
    const FittedImage fitted = fit_picture(std::move(pixels), options);
    if (holds_pixels) append(is_test ? test : training, fitted.image.read_bytes().get());
    source.is_plain = source.is_plain && fitted.is_plain;
  };
  source.fingerprint = co_await read_each_file(folder, layout, read_picture);
  source.class_sizes.resize(layout.classes.size());
  for (const LabelledFile& file : layout.training) ++source.class_sizes[file.label];
  source.files = paths_of(layout.training);
  source.test_files = paths_of(layout.test);
  source.notes = layout.notes;

  const TensorOptions place{.device = options.device};
  const auto images_of = [&](const Bytes& pixels) {
    return from_bytes(pixels, DType::uint8, {std::ssize(pixels) / one.product(), one[0], one[1], one[2]}, place);
  };
  LabelledImages set{images_of(training), labels_of(layout.training, place), layout.classes};
  if (!layout.test.empty()) {
    set.test_images = images_of(test);
    set.test_labels = labels_of(layout.test, place);
  }
  set.source = std::move(source);
  co_return set;
}

}  // namespace everygrad::io
