// PNG files with 16 bits for each sample. A browser's decoder keeps only the upper eight, which leaves nothing of a dim
// picture from a microscope or a scanner. So every host inflates these itself, and they are unfiltered here.
#pragma once

#include <string>

#include "io/codecs.h"

namespace everygrad::io {

/// The contents of IHDR, of tRNS, and of all IDAT chunks.
struct PngChunks {
  std::string header, transparent, data;
};

Future<Pixels> decode_16_bit_png(PngChunks chunks);

}  // namespace everygrad::io
