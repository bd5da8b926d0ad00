// Pictures, and folders of them. An image is uint8 [C, H, W].
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

struct ImageOptions {
  /// The height and the width. Empty keeps the picture's.
  IntList size = {};
  /// 3 for RGB, or 1 for grey. With none: 3, but for MNIST's files.
  std::optional<int64_t> channels = {};
  /// How much of the picture's height and width is kept, about its centre.
  double crop_fraction = 1;
  /// None is the default device.
  std::optional<Device> device = {};
  /// For a picture of another shape: "pad" repeats its edges, "crop" cuts them off, and "stretch" distorts it. With
  /// none: "pad", or with a `crop_fraction` "crop".
  std::optional<std::string> fit = {};
  /// "bicubic" or "bilinear".
  std::string interpolation = "bicubic";
  /// The grey, from 0 to 255, behind what is transparent. With none: white, unless that would hide the subject.
  std::optional<int64_t> background = {};
  /// The two 16-bit samples that become black and white. With none: 0 and 65535, unless the pictures use few of those.
  IntList levels = {};
};

/// What `read_images` found. A job keeps the options in its model, and knows the data again by the fingerprint.
struct ImageSource {
  /// As the pictures were read, with the size and the levels that were chosen.
  ImageOptions options = {};
  /// Of the files and their classes. Unlike the pixels, it is the same on every host.
  std::string fingerprint = {};
  /// For a folder of each class: how many images each has. They lie in that order.
  std::vector<int64_t> class_sizes = {};
  /// Whether the images are what cropping, a white background, all levels and bicubic resizing would give.
  bool is_plain = true;
  /// The folder that was read. A job reads it again if it resumes a run that read its pictures in another way.
  std::optional<Folder> folder = {};
};

/// Images [N, C, H, W], each with the int32 number of its class.
struct LabelledImages {
  Tensor images;
  Tensor labels;
  std::vector<std::string> classes;
  /// Those that the data set holds out, if it does.
  OptionalTensor test_images = {};
  OptionalTensor test_labels = {};
  /// None for images of your own making.
  std::optional<ImageSource> source = {};
};

/// Decodes a PNG, JPEG or WebP file, turned upright.
Future<Tensor> decode_image(std::span<const std::byte> bytes, const ImageOptions& options = {});
/// Reads a binary file of CIFAR-10, or with 100 `classes` of CIFAR-100, whose fine labels it takes.
LabelledImages load_cifar(std::span<const std::byte> bytes, int64_t classes = 10, std::optional<Device> device = {});
/// Reads a folder that has a subfolder of pictures for each class, perhaps below "train" and "test" or "val"; or the
/// files of MNIST, CIFAR-10 or CIFAR-100. With no size, those keep theirs, and pictures get their usual one, of at most
/// 64 by 64 pixels.
Future<LabelledImages> read_images(const Folder& folder, const ImageOptions& options = {});

}  // namespace everygrad::io
