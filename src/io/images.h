// What single pictures and folders of them share.
#pragma once

#include "everygrad/io/images.h"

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

}  // namespace everygrad::io
