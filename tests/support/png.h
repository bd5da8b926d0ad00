// Writes PNG files, with no compression.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/tensors/stored.h"
#include "io/tensors/zip.h"

namespace everygrad::testing {

inline std::string big_endian(uint32_t number, int width = 4) {
  std::string bytes;
  for (int i = width - 1; i >= 0; --i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

inline std::string png_chunk(const std::string& type, const std::string& content) {
  return big_endian(content.size()) + type + content + big_endian(io::crc32(io::bytes_of(type + content)));
}

/// Returns a PNG file. `pixel(y, x)` returns one sample for grey, three for RGB, or four for RGBA. `chunks` are
/// inserted before the pixel data.
inline std::string png(int height, int width, const std::function<std::vector<int>(int, int)>& pixel, int depth = 8,
                       const std::string& chunks = "") {
  using namespace std::string_literals;
  std::string zlib = "\x78\x01";
  uint32_t sum = 1, sum_of_sums = 0;
  for (int y = 0; y < height; ++y) {
    std::string row(1, '\0');
    for (int x = 0; x < width; ++x) {
      for (const int sample : pixel(y, x)) row += big_endian(sample, depth / 8);
    }
    for (const uint8_t byte : row) {
      sum = (sum + byte) % 65521;
      sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    const std::string size = big_endian(row.size(), 2);
    zlib += {static_cast<char>(y + 1 == height), size[1], size[0], static_cast<char>(~size[1]),
             static_cast<char>(~size[0])};
    zlib += row;
  }
  constexpr char kColourTypes[] = {0, 4, 2, 6};
  const std::string header = big_endian(width) + big_endian(height) + static_cast<char>(depth) +
                             kColourTypes[pixel(0, 0).size() - 1] + "\0\0\0"s;
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + chunks +
         png_chunk("IDAT", zlib + big_endian(sum_of_sums << 16 | sum)) + png_chunk("IEND", "");
}

}  // namespace everygrad::testing
