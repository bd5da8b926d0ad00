// Decodes PNG files with 16-bit samples. Browsers keep only the upper 8 bits, which turns a dim microscope or scanner
// image black. On every platform, these files are therefore inflated and unfiltered here instead.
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
