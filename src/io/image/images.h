// What single pictures and folders of them share.
#pragma once

#include "everygrad/io/images.h"
#include "io/codecs.h"

namespace everygrad::io {

/// A CPU, where pictures of every size can be resized without a shader for each.
Device host_device();

/// Whether a path names a picture, be it one that `decode_image` will refuse.
bool is_image_name(std::string_view name);

/// "0", "1" and so on, for classes that have no names.
std::vector<std::string> numbered_classes(int64_t count);

void check_image_options(const ImageOptions& options);
/// uint8 images [N, C, H, W], with the size and the channels that `options` ask for.
Tensor fit_images(const Tensor& images, const ImageOptions& options);

/// Whether that gives what cropping and bicubic resizing would.
bool is_plain_fit(const Tensor& images, const ImageOptions& options);

struct FittedImage {
  /// [1, C, H, W], on the options' device.
  Tensor image;
  /// As `ImageSource` has it.
  bool is_plain;
};

/// A decoded picture: upright, opaque, of 8 bits, and with the size and the channels that `options` ask for.
FittedImage fit_picture(Pixels pixels, const ImageOptions& options);

/// The darkest and the brightest sample of a 16-bit picture, apart from a few stuck pixels.
std::pair<int64_t, int64_t> used_levels(const Pixels& pixels);
/// The `levels` for pictures whose samples lie in that range.
IntList choose_levels(int64_t darkest, int64_t brightest);

/// The same options, with what version 1 of the model file takes for granted.
ImageOptions as_version_1(ImageOptions options);
bool are_version_1(const ImageOptions& options);

/// The half of `read_images` for a folder of each class. The folder must outlive the wait.
Future<LabelledImages> read_class_folders(const Folder& folder, ImageOptions options);

}  // namespace everygrad::io
