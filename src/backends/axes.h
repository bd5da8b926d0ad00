// One factor of a Gemm, seen as a matrix. Its outer axis is the rows of the left factor or the columns of the right,
// and its other axis is k. Either may be several dimensions flattened, which is how a convolution needs no im2col.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace everygrad::backend {

struct Kernel;

/// An address and the positions of its bounds, or a share of them: the points of two axes add up to an element's.
struct Point {
  int32_t address;
  std::array<int32_t, 3> positions;
  bool operator==(const Point&) const = default;
};

inline constexpr Point kNextElement{1, {}};

inline Point moved(Point point, const Point& step, int32_t times) {
  point.address += step.address * times;
  for (std::size_t i = 0; i < point.positions.size(); ++i) point.positions[i] += step.positions[i] * times;
  return point;
}

struct AxisDim {
  int32_t size;
  Point step;
};

/// Its dimensions, the outermost first. Those that only the other factor keeps apart are one.
using Axis = std::vector<AxisDim>;

/// How many elements in a row along `axis` are adjacent in memory, and have the same bounds.
inline int32_t run_length(const Axis& axis) { return axis.back().step == kNextElement ? axis.back().size : 1; }

struct Axes {
  /// Of the left (0) or the right (1) factor.
  Axes(const Kernel& gemm, int side);

  Axis batch, outer, depth;
};

}  // namespace everygrad::backend
