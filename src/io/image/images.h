// Helpers shared by the readers of single images and of image folders.
#pragma once

#include "everygrad/io/images.h"
#include "io/codecs.h"

namespace everygrad::io {

/// Returns a CPU device. Resizing there avoids compiling a shader for each image size.
Device host_device();

/// Returns true if the name has an image extension, including formats that `decode_image` rejects.
bool is_image_name(std::string_view name);

/// Returns "0", "1" and so on, for classes that have no names.
std::vector<std::string> numbered_classes(int64_t count);

void check_image_options(const ImageOptions& options);
/// Converts uint8 images [N, C, H, W] to the size and channels in `options`.
Tensor fit_images(const Tensor& images, const ImageOptions& options);

/// Returns true if `fit_images` produces the same result as cropping and bicubic resizing.
bool is_plain_fit(const Tensor& images, const ImageOptions& options);

struct FittedImage {
  /// [1, C, H, W], on the options' device.
  Tensor image;
  /// See `ImageSource::is_plain`.
  bool is_plain;
};

/// Makes a decoded image upright, opaque and 8-bit, with the size and channels in `options`.
FittedImage fit_picture(Pixels pixels, const ImageOptions& options);

/// Returns the darkest and brightest samples of a 16-bit image, ignoring a few stuck pixels.
std::pair<int64_t, int64_t> used_levels(const Pixels& pixels);
/// Returns the `levels` for images whose samples are in this range.
IntList choose_levels(int64_t darkest, int64_t brightest);

/// Returns `options` with the settings that version 1 of the model file implies.
ImageOptions as_version_1(ImageOptions options);
bool are_version_1(const ImageOptions& options);

/// Implements `read_images` for the folder-per-class layout. `folder` must outlive the future.
Future<LabelledImages> read_class_folders(const Folder& folder, ImageOptions options);

}  // namespace everygrad::io
