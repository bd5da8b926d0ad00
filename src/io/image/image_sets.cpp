// Labelled images in MNIST's files and in CIFAR's, and the choice between those and a folder for each class.
#include <algorithm>

#include "base/fingerprint.h"
#include "everygrad/io/text.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/tensors/stored.h"
#include "io/text/written_number.h"

namespace everygrad::io {
namespace {

bool has(const Folder& folder, std::string_view file) { return std::ranges::count(folder.files, file) > 0; }

/// The name under which a folder has one of MNIST's files, or nothing. Some unpackers turn "-idx" into ".idx".
std::string idx_name(const Folder& folder, const std::string& stem, const char* suffix) {
  for (const std::string& name : {concat("-", suffix, ".gz"), concat("-", suffix), concat(".", suffix)}) {
    if (has(folder, stem + name)) return stem + name;
  }
  return "";
}

Future<Tensor> read_idx_file(const Folder& folder, std::string stem, const char* suffix, Device host) {
  const std::string name = idx_name(folder, stem, suffix), label = label_of(folder, name);
  if (name.empty()) fail(ErrorKind::io, folder.name, " has no file ", stem, "-", suffix, ", with or without .gz");
  const Bytes stored = co_await read_needed(folder, name);
  const Bytes bytes = co_await named_later(label, gunzip(stored));
  co_return named(label, [&] { return load_idx(bytes, {host}); });
}

Future<LabelledImages> read_idx_split(const Folder& folder, std::string split, Device host) {
  const Tensor images = co_await read_idx_file(folder, split + "-images", "idx3-ubyte", host);
  const Tensor labels = co_await read_idx_file(folder, split + "-labels", "idx1-ubyte", host);
  const std::string these = concat(folder.name, ": the ", split);
  check_format(images.dim() == 3 && images.dtype() == DType::uint8 && images.numel() > 0, these,
               " images must be uint8 [N, H, W], and not empty: ", images.dtype(), " ", images.shape());
  check_format(labels.shape() == Shape{images.size(0)} && labels.dtype() == DType::uint8, these,
               " labels must be uint8, one for each of ", images.size(0), " images: ", labels.dtype(), " ",
               labels.shape());
  co_return LabelledImages{images.unsqueeze(1), labels.to(DType::int32),
                           numbered_classes(labels.max().item<int64_t>() + 1)};
}

Future<LabelledImages> load_cifar_files(const Folder& folder, std::vector<std::string> names, int64_t classes,
                                        Device host) {
  std::vector<Tensor> images, labels;
  for (const std::string& name : names) {
    const Bytes bytes = co_await read_needed(folder, name);
    const LabelledImages part = named(label_of(folder, name), [&] { return load_cifar(bytes, classes, host); });
    images.push_back(part.images);
    labels.push_back(part.labels);
  }
  co_return LabelledImages{cat(images), cat(labels), numbered_classes(classes)};
}

/// MNIST's or CIFAR's images, on the host and as they are stored; or no tensors.
Future<LabelledImages> read_packed(const Folder& folder, Device host) {
  std::vector<std::string> batches, tests;
  for (const std::string& file : folder.files) {
    if (file == "train.bin" || (file.starts_with("data_batch_") && file.ends_with(".bin"))) batches.push_back(file);
    if (file == "test.bin" || file == "test_batch.bin") tests.push_back(file);
  }
  LabelledImages train, test;
  if (!idx_name(folder, "train-images", "idx3-ubyte").empty()) {
    train = co_await read_idx_split(folder, "train", host);
    test = co_await read_idx_split(folder, "t10k", host);
    const Shape size = train.images.shape().slice(2, 4), test_size = test.images.shape().slice(2, 4);
    check_format(size == test_size, folder.name, ": the train and t10k images differ in size: ", size, " and ",
                 test_size);
    if (test.classes.size() > train.classes.size()) train.classes = test.classes;
  } else if (!batches.empty()) {
    const int64_t classes = has(folder, "train.bin") ? 100 : 10;
    train = co_await load_cifar_files(folder, batches, classes, host);
    if (!tests.empty()) test = co_await load_cifar_files(folder, tests, classes, host);
  }
  train.test_images = test.images;
  train.test_labels = test.labels;
  co_return train;
}

/// Gives the classes the names in the folder's list of them, one a line, if it has one.
Future<> name_classes(const Folder& folder, std::vector<std::string>& classes) {
  for (const std::string file : {"classes.txt", "batches.meta.txt", "fine_label_names.txt"}) {
    if (!has(folder, file)) continue;
    const Bytes bytes = co_await read_needed(folder, file);
    const std::string text = named(label_of(folder, file), [&] { return read_text(bytes).text + "\n"; });
    std::vector<std::string> names;
    for (size_t start = 0, end = 0; (end = text.find('\n', start)) != text.npos; start = end + 1) {
      const std::string_view name = trimmed(std::string_view(text).substr(start, end - start));
      if (!name.empty()) names.emplace_back(name);
    }
    check_format(names.size() >= classes.size(), label_of(folder, file), " names ", names.size(),
                 " classes, but there are ", classes.size());
    classes = names;
  }
}

/// As `fit_images`, a part at a time, since resizing takes many times the memory of its result.
Tensor fit_many(const Tensor& images, const ImageOptions& options) {
  constexpr int64_t kPart = 64;
  const IntList size = images.shape().slice(2, 4);
  const bool keeps_size = options.size.empty() || (options.size == size && options.crop_fraction == 1);
  if (keeps_size && options.channels == images.size(1)) return images;
  Bytes all;
  Shape shape;
  for (const Tensor& part : images.split(kPart)) {
    const Tensor fitted = fit_images(part, options);
    append(all, fitted.read_bytes().get());
    shape = fitted.shape();
  }
  shape[0] = images.size(0);
  return from_bytes(all, DType::uint8, shape, {.device = images.device()});
}

/// Fits MNIST's or CIFAR's images, and notes how.
void fit_packed(LabelledImages& set, ImageOptions options) {
  options.channels = options.channels.value_or(set.images.size(1));
  Fingerprint print;
  for (const Tensor& part : {set.images, set.labels}) print.add(std::span<const std::byte>(part.read_bytes().get()));
  set.source = {options, print.text(), {}, is_plain_fit(set.images, options)};
  set.images = fit_many(set.images, options);
  if (set.test_images.defined()) set.test_images = fit_many(set.test_images, options);
}

}  // namespace

std::vector<std::string> numbered_classes(int64_t count) {
  std::vector<std::string> classes(count);
  for (int64_t i = 0; i < count; ++i) classes[i] = concat(i);
  return classes;
}

LabelledImages load_cifar(std::span<const std::byte> bytes, int64_t classes, std::optional<Device> device) {
  constexpr size_t kImageBytes = size_t{3} * 32 * 32;
  check(classes == 10 || classes == 100, "CIFAR has 10 classes or 100, not ", classes);
  const size_t label_bytes = classes == 10 ? 1 : 2, record = label_bytes + kImageBytes;
  check_format(!bytes.empty() && bytes.size() % record == 0, "not a binary file of CIFAR-", classes, ": its ",
               bytes.size(), " bytes are no whole number of records of ", record, likely_content(as_text(bytes)));
  Bytes pixels;
  std::vector<int32_t> labels;
  for (Cursor file{bytes}; !file.rest.empty(); append(pixels, file.take(kImageBytes))) {
    labels.push_back(std::to_integer<int32_t>(file.take(label_bytes).back()));
    check_format(labels.back() < classes, "image ", labels.size(), " has the label ", labels.back());
  }
  const TensorOptions place{.device = std::move(device)};
  return {from_bytes(pixels, DType::uint8, {std::ssize(labels), 3, 32, 32}, place),
          tensor(labels, labels.size(), place), numbered_classes(classes)};
}

Future<LabelledImages> read_images(const Folder& folder, const ImageOptions& options) {
  check_image_options(options);
  // The arguments may be gone after the first wait.
  Folder source = folder;
  std::ranges::sort(source.files);
  ImageOptions on_host = options;
  on_host.device = host_device();
  const Device device = options.device.value_or(default_device());

  LabelledImages set = co_await read_packed(source, *on_host.device);
  if (set.images.defined()) {
    co_await name_classes(source, set.classes);
    fit_packed(set, on_host);
  } else {
    set = co_await read_class_folders(source, on_host);
  }
  set.source->options.device = std::nullopt;
  set.source->folder = std::move(source);
  for (Tensor* part : {&set.images, &set.labels, &set.test_images, &set.test_labels}) {
    if (part->defined()) *part = part->to(device);
  }
  co_return set;
}

}  // namespace everygrad::io
