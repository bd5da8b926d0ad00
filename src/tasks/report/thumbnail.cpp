// A thumbnail is a BMP file, since that needs no compression and every browser shows it.
#include <algorithm>

#include "io/base64.h"
#include "io/image/images.h"
#include "io/tensors/stored.h"
#include "tasks/report/assess.h"

namespace everygrad::tasks {

Future<std::string> thumbnail(Tensor image) {
  // A row of a BMP file must fill whole words, as one of 96 pixels does.
  constexpr uint64_t kSide = 96, kHeaders = 54, kPixelBytes = 3 * kSide * kSide;
  const Tensor small = io::fit_images(image.unsqueeze(0), {.size = kSide, .interpolation = "bilinear"}).squeeze(0);
  // Its rows go upwards, and its colours from blue to red.
  Future<io::Bytes> reading = small.flip({0, 1}).permute({1, 2, 0}).read_bytes();
  const io::Bytes pixels = co_await reading;
  io::Bytes file;
  io::append(file, io::bytes_of("BM"));
  constexpr uint64_t kOnePlaneOf24Bits = 24 << 16 | 1;
  constexpr uint64_t kFields[] = {kHeaders + kPixelBytes, 0, kHeaders, 40, kSide, kSide, kOnePlaneOf24Bits};
  for (const uint64_t field : kFields) io::append_number(file, field, 4);
  file.resize(kHeaders);
  io::append(file, pixels);
  co_return "data:image/bmp;base64," + io::to_base64(file);
}

}  // namespace everygrad::tasks
