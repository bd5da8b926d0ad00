#include "backends/cpu/stencil.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// Splits a dimension of `size` off the inner end of `axis`, and returns its step. Returns nothing if `size` does not
/// divide the innermost dimension.
std::optional<Point> pop_innermost(Axis& axis, int32_t size) {
  if (axis.empty() || axis.back().size % size != 0) return std::nullopt;
  const AxisDim inner = axis.back();
  axis.pop_back();
  if (inner.size > size) axis.push_back({inner.size / size, moved({}, inner.step, size)});
  return inner.step;
}

}  // namespace

std::optional<Stencil> Stencil::find(const Axis& windows, const Axis& taps) {
  int32_t depth = 1;
  for (const AxisDim& dim : taps) depth *= dim.size;
  if (windows.size() < 2 || windows.size() > 3 || depth % 9 != 0) return std::nullopt;
  const AxisDim &y = windows[windows.size() - 2], &x = windows.back();
  Axis rest = taps;
  if (pop_innermost(rest, depth / 9) != kNextElement) return std::nullopt;
  const std::optional<Point> across = pop_innermost(rest, 3), down = pop_innermost(rest, 3);
  const int32_t sign = across == x.step ? 1 : -1;
  if (across != moved({}, x.step, sign) || down != moved({}, y.step, sign)) return std::nullopt;
  for (size_t b = 0; b < x.step.positions.size(); ++b) {
    if (x.step.positions[b] != 0 && y.step.positions[b] != 0) return std::nullopt;
  }
  Stencil stencil;
  stencil.width = x.size;
  stencil.channels = depth / 9;
  stencil.tiles_per_row = static_cast<int>(ceil_div(x.size, kOutputTile));
  stencil.is_flipped = sign < 0;
  stencil.images_ = windows.size() == 3 ? windows[0].size : 1;
  stencil.height_ = y.size;
  stencil.tile_rows_per_image_ = static_cast<int>(ceil_div(y.size, kOutputTile));
  stencil.next_image_ = windows[0].step;
  stencil.down_ = y.step;
  stencil.across_ = x.step;
  return stencil;
}

Range Stencil::windows_of(int64_t tile_row) const {
  const int image = static_cast<int>(tile_row) / tile_rows_per_image_,
            top = static_cast<int>(tile_row) % tile_rows_per_image_ * kOutputTile;
  return {(int64_t{image} * height_ + top) * width, std::min(kOutputTile, height_ - top) * width};
}

void Stencil::input_tile(PixelReader reader, const Limits& limits, const Point& origin, int64_t tile,
                         const float** pixels) const {
  const int tile_row = static_cast<int>(tile) / tiles_per_row;
  const int back = is_flipped ? 2 : 0;
  const int top = tile_row % tile_rows_per_image_ * kOutputTile,
            left = static_cast<int>(tile) % tiles_per_row * kOutputTile;
  const Point image = moved(origin, next_image_, tile_row / tile_rows_per_image_);
  const Point corner = moved(moved(image, down_, top - back), across_, left - back);
  // Each bound depends on either the row or the column. Pixels past the last window need a separate test, because a
  // convolution without padding has no bound there.
  std::array<bool, kInputTile> has_row{}, has_column{};
  for (int i = 0; i < kInputTile; ++i) {
    has_row[i] = top + i < height_ + 2;
    has_column[i] = left + i < width + 2;
    for (size_t b = 0; b < corner.positions.size(); ++b) {
      const int32_t position = corner.positions[b] + i * (down_.positions[b] + across_.positions[b]);
      (across_.positions[b] != 0 ? has_column : has_row)[i] &= static_cast<uint32_t>(position) < limits[b];
    }
  }
  for (int y = 0; y < kInputTile; ++y) {
    const int64_t row = corner.address + int64_t{y} * down_.address;
    for (int x = 0; x < kInputTile; ++x) {
      *pixels++ = has_row[y] && has_column[x] ? reader.read(row + int64_t{x} * across_.address, y * kInputTile + x)
                                              : PixelReader::kZeros;
    }
  }
}

}  // namespace everygrad::cpu
