// From a picture's file to its pixels. Decoders differ in what they make of a file's metadata, so that is read here,
// and each host's decoder sees only the pixels.
#pragma once

#include "io/codecs.h"

namespace everygrad::io {

/// Decodes a PNG, JPEG or WebP file.
Future<Pixels> decode_picture(std::span<const std::byte> bytes);

/// Whether the file is a PNG with 16 bits for each sample.
bool is_16_bit_png(std::span<const std::byte> bytes);

/// The orientation in the first directory of an Exif block, or 1.
int exif_orientation(std::string_view block);

}  // namespace everygrad::io
