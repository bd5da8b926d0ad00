#include "io/image/png_16_bit.h"

#include <algorithm>
#include <cstdlib>

#include "base/integers.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

constexpr const char* kDamaged = "the PNG file is damaged: ";

/// One interlacing pass: every `row_step`th row from `top`, and every `column_step`th column from `left`.
struct Pass {
  int64_t top, left, row_step, column_step;

  int64_t rows(const Pixels& whole) const {
    return columns(whole) > 0 ? ceil_div(whole.height - top + row_step, row_step) - 1 : 0;
  }
  int64_t columns(const Pixels& whole) const { return ceil_div(whole.width - left + column_step, column_step) - 1; }
};

constexpr Pass kWhole[] = {{0, 0, 1, 1}};
constexpr Pass kInterlaced[] = {{0, 0, 8, 8}, {0, 4, 8, 8}, {4, 0, 8, 4}, {0, 2, 4, 4},
                                {2, 0, 4, 2}, {0, 1, 2, 2}, {1, 0, 2, 1}};

/// Returns a PNG filter's prediction of a byte, from the bytes to its left, above it, and at its upper left.
int predict(int filter, int left, int above, int corner) {
  switch (filter) {
    case 0: return 0;
    case 1: return left;
    case 2: return above;
    case 3: return (left + above) / 2;
    default: {
      const auto distance = [estimate = left + above - corner](int byte) { return std::abs(estimate - byte); };
      return std::ranges::min({left, above, corner}, {}, distance);
    }
  }
}

/// Reverses a row's filter in place. `above` is null for the first row of a pass.
void unfilter(int filter, std::span<uint8_t> row, const uint8_t* above, size_t pixel_bytes) {
  check_format(filter <= 4, kDamaged, "a row has an unknown filter");
  for (size_t i = 0; i < row.size(); ++i) {
    const bool has_left = i >= pixel_bytes, has_above = above != nullptr;
    row[i] += predict(filter, has_left ? row[i - pixel_bytes] : 0, has_above ? above[i] : 0,
                      has_left && has_above ? above[i - pixel_bytes] : 0);
  }
}

/// Converts one stored pixel to RGBA.
void expand(std::span<const uint8_t> stored, std::string_view transparent, uint16_t* rgba) {
  const size_t channels = stored.size() / 2;
  const auto sample = [&](size_t i) { return static_cast<uint16_t>(stored[2 * i] << 8 | stored[2 * i + 1]); };
  for (size_t i = 0; i < 3; ++i) rgba[i] = sample(channels < 3 ? 0 : i);
  const bool has_alpha = channels % 2 == 0;
  rgba[3] = has_alpha ? sample(channels - 1) : as_text(std::as_bytes(stored)) == transparent ? 0 : UINT16_MAX;
}

}  // namespace

Future<Pixels> decode_16_bit_png(PngChunks chunks) {
  // The data is a deflate stream between a zlib header and a checksum.
  constexpr size_t kHeaderBytes = 13, kZlibHeader = 2, kZlibChecksum = 4;
  constexpr int64_t kChannelsByColourType[] = {1, 0, 3, 0, 2, 0, 4};
  const std::string_view header = chunks.header;
  check_format(header.size() == kHeaderBytes && chunks.data.size() > kZlibHeader + kZlibChecksum, kDamaged,
               "it has no pixels");
  const auto number = [&](size_t at, size_t width) {
    return static_cast<int64_t>(read_unsigned(bytes_of(header.substr(at, width)), std::endian::big));
  };
  Pixels pixels{.height = number(4, 4), .width = number(0, 4)};
  const int64_t colour_type = number(9, 1), pixel_bytes = colour_type <= 6 ? 2 * kChannelsByColourType[colour_type] : 0;
  check_format(pixel_bytes > 0 && pixels.height > 0 && pixels.width > 0, kDamaged, "its header is impossible");
  check_format(pixels.height <= kMaxPixels / pixels.width, "it has more than ", kMaxPixels, " pixels");
  const std::span<const Pass> passes = number(12, 1) == 0 ? std::span<const Pass>(kWhole) : kInterlaced;
  uint64_t size = 0;
  for (const Pass& pass : passes) size += pass.rows(pixels) * (1 + pass.columns(pixels) * pixel_bytes);

  const std::span<const std::byte> deflated = bytes_of(chunks.data).subspan(kZlibHeader);
  Bytes filtered = co_await inflate(deflated.first(deflated.size() - kZlibChecksum), Compression::deflate, size);
  check_format(filtered.size() == size, kDamaged, "it has too few pixels");
  pixels.wide_rgba.resize(4 * pixels.height * pixels.width);
  auto* next = reinterpret_cast<uint8_t*>(filtered.data());
  for (const Pass& pass : passes) {
    const uint8_t* above = nullptr;
    for (int64_t y = 0; y < pass.rows(pixels); ++y) {
      const std::span<uint8_t> row(next + 1, pass.columns(pixels) * pixel_bytes);
      unfilter(next[0], row, above, pixel_bytes);
      const int64_t first = (pass.top + y * pass.row_step) * pixels.width + pass.left;
      for (int64_t x = 0; x < pass.columns(pixels); ++x) {
        expand(row.subspan(x * pixel_bytes, pixel_bytes), chunks.transparent,
               &pixels.wide_rgba[4 * (first + x * pass.column_step)]);
      }
      above = row.data();
      next += 1 + row.size();
    }
  }
  co_return pixels;
}

}  // namespace everygrad::io
