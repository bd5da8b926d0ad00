// Describes one operand of a Gemm as a matrix. The outer axis is the rows of the left operand, or the columns of the
// right one. The depth axis is k. An axis may flatten several dimensions, so a convolution needs no im2col buffer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace everygrad::backend {

struct Kernel;

/// An address, and the position that each bound tests. Each axis contributes one point, and an element's point is their
/// sum.
struct Point {
  int32_t address;
  std::array<int32_t, 3> positions;
  bool operator==(const Point&) const = default;
};

inline constexpr Point kNextElement{1, {}};

/// Returns `point` + `times` * `step`.
inline Point moved(Point point, const Point& step, int32_t times) {
  point.address += step.address * times;
  for (std::size_t i = 0; i < point.positions.size(); ++i) point.positions[i] += step.positions[i] * times;
  return point;
}

struct AxisDim {
  int32_t size;
  Point step;
};

/// The dimensions of an axis, outermost first. Neighbours that are contiguous in this operand are merged.
using Axis = std::vector<AxisDim>;

/// The number of consecutive elements along `axis` that are adjacent in memory and have the same bounds.
inline int32_t run_length(const Axis& axis) { return axis.back().step == kNextElement ? axis.back().size : 1; }

struct Axes {
  /// `side` is 0 for the left operand and 1 for the right.
  Axes(const Kernel& gemm, int side);

  Axis batch, outer, depth;
};

/// Whether a Gemm has only a few rows, and is otherwise the usual product of a Linear layer: both factors are plain
/// matrices whose lines run along k, and k is a multiple of 32.
bool is_thin(const Kernel& gemm);

}  // namespace everygrad::backend
