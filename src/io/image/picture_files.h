// Decodes image files to pixels. Decoders handle metadata differently, so it is parsed here and hidden from the
// platform's decoder.
#pragma once

#include "io/codecs.h"

namespace everygrad::io {

/// Decodes a PNG, JPEG or WebP file.
Future<Pixels> decode_picture(std::span<const std::byte> bytes);

/// Returns true if the file is a PNG with 16-bit samples.
bool is_16_bit_png(std::span<const std::byte> bytes);

/// Returns the orientation in the first directory of an Exif block, or 1 if there is none.
int exif_orientation(std::string_view block);

}  // namespace everygrad::io
