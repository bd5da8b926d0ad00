// Image files and image data sets. An image is a uint8 tensor [C, H, W].
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

struct ImageOptions {
  /// The output height and width. Defaults to the image's own size.
  IntList size = {};
  /// 3 for RGB, or 1 for greyscale. Defaults to 3, or to 1 for MNIST files.
  std::optional<int64_t> channels = {};
  /// The fraction of the height and width to keep, as a centre crop.
  double crop_fraction = 1;
  /// The device to load onto. Defaults to the default device.
  std::optional<Device> device = {};
  /// How to handle a different aspect ratio: "pad" repeats the edge pixels, "crop" cuts off the edges, and "stretch"
  /// distorts the image. Defaults to "pad", or to "crop" if `crop_fraction` is below 1.
  std::optional<std::string> fit = {};
  /// "bicubic" or "bilinear".
  std::string interpolation = "bicubic";
  /// The grey level, from 0 to 255, behind transparent pixels. Defaults to white, unless that would hide the subject.
  std::optional<int64_t> background = {};
  /// For 16-bit images, the two sample values that map to black and white. Defaults to 0 and 65535, or to the range in
  /// use if that is at most a quarter as wide.
  IntList levels = {};
  /// For `read_images`: the most bytes of pixels to hold. A larger folder stays in its files, which a job reads as it
  /// needs them. Defaults to 2 GiB, the most that a tensor holds.
  std::optional<int64_t> max_bytes = {};
};

/// Describes how `read_images` read a data set. A job saves the options in its model, and uses the fingerprint to
/// recognise the data.
struct ImageSource {
  /// The options that were used, including any size and levels that were chosen automatically.
  ImageOptions options = {};
  /// A hash of the files and their classes. Unlike the decoded pixels, it is the same on every platform.
  std::string fingerprint = {};
  /// For a data set with one folder per class: the number of images in each class. Images are sorted by class.
  std::vector<int64_t> class_sizes = {};
  /// Whether the images match what cropping, a white background, the full 16-bit range and bicubic resizing produce.
  bool is_plain = true;
  /// The folder that was read. A job reads it again to resume a run that used different image options.
  std::optional<Folder> folder = {};
  /// For a data set with one folder per class: the path of each image, and of each test image.
  std::vector<std::string> files = {};
  std::vector<std::string> test_files = {};
  /// A message for each file that could not be read, and was left out.
  std::vector<std::string> notes = {};
};

/// Images [N, C, H, W] and their int32 class indices. If the images have stayed in their files, that N is 0.
struct LabelledImages {
  Tensor images;
  Tensor labels;
  std::vector<std::string> classes;
  /// The data set's test split, if it has one.
  OptionalTensor test_images = {};
  OptionalTensor test_labels = {};
  /// Set by `read_images`. Leave it unset for your own tensors.
  std::optional<ImageSource> source = {};
};

/// Decodes a PNG, JPEG or WebP file, and applies its Exif orientation.
Future<Tensor> decode_image(std::span<const std::byte> bytes, const ImageOptions& options = {});
/// Reads a binary CIFAR-10 file. If `classes` is 100, reads a CIFAR-100 file and uses its fine labels.
LabelledImages load_cifar(std::span<const std::byte> bytes, int64_t classes = 10, std::optional<Device> device = {});
/// Reads an image data set: one subfolder per class, optionally under "train" and "test" or "val", or the files of
/// MNIST, CIFAR-10 or CIFAR-100. Without `size`, MNIST and CIFAR keep their size, and other images are resized to their
/// typical size, up to 64 x 64 pixels in total.
Future<LabelledImages> read_images(const Folder& folder, const ImageOptions& options = {});

}  // namespace everygrad::io
