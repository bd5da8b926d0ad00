// Pictures, and folders of them. An image is uint8 [C, H, W].
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

struct ImageOptions {
  /// The height and the width. The largest centred region of that shape is resized to it. Empty keeps the picture's.
  IntList size = {};
  /// 3 for RGB, or 1 for grey. With none: 3, but for MNIST's files.
  std::optional<int64_t> channels = {};
  /// How much of that region's height and width is kept.
  double crop_fraction = 1;
  /// None is the default device.
  std::optional<Device> device = {};
};

/// Images [N, C, H, W], each with the int32 number of its class.
struct LabelledImages {
  Tensor images;
  Tensor labels;
  std::vector<std::string> classes;
  /// Those that the data set holds out, if it does.
  OptionalTensor test_images = {};
  OptionalTensor test_labels = {};
};

/// Decodes a PNG or JPEG file, turned upright, and over white where it is transparent.
Future<Tensor> decode_image(std::span<const std::byte> bytes, const ImageOptions& options = {});
/// Reads a binary file of CIFAR-10, or with 100 `classes` of CIFAR-100, whose fine labels it takes.
LabelledImages load_cifar(std::span<const std::byte> bytes, int64_t classes = 10, std::optional<Device> device = {});
/// Reads a folder that has a subfolder of pictures for each class, perhaps below "train" and "test" or "val"; or the
/// files of MNIST, CIFAR-10 or CIFAR-100. With no size, those keep theirs, and pictures get one of at most 64.
Future<LabelledImages> read_images(const Folder& folder, const ImageOptions& options = {});

}  // namespace everygrad::io
