// One factor of a Gemm, seen as a matrix. Its outer axis is the rows of the left factor or the columns of the right,
// and its other axis is k. Either may be several dimensions flattened, which is how a convolution needs no im2col.
#pragma once

#include "backends/cpu/tasks.h"

namespace everygrad::cpu {

inline constexpr Point kNextElement{1, {}};

inline Point moved(Point point, const Point& step, int32_t times) {
  point.address += step.address * times;
  for (size_t i = 0; i < point.positions.size(); ++i) point.positions[i] += step.positions[i] * times;
  return point;
}

class Factor {
 public:
  struct Dim {
    int32_t size;
    Point step;
  };
  using Axis = std::vector<Dim>;

  /// Room for the description of one block, and for a few of its lines.
  struct Tables {
    explicit Tables(Carver& scratch);
    Point *outer, *depth;
    Segment* segments;
    float* lines;
  };

  Factor(const backend::Kernel& kernel, int side);

  const Axis& outer() const { return outer_; }
  const Axis& depth() const { return depth_; }
  const Limits& limits() const { return limits_; }
  const float* data(const Launch& launch) const { return reinterpret_cast<const float*>(launch.buffers[buffer_]); }
  Point origin(const Launch& launch, int64_t batch) const;

  /// Whether its lines run along k, and not along the outer axis.
  bool lines_along_depth() const { return along_depth_; }
  /// The distance from one k to the next, if it is a plain matrix whose outer axis is adjacent in memory; else 0.
  int plain_stride() const { return plain_stride_; }

  /// Where the block starts, for a plain matrix.
  const float* plain_block(const Launch& launch, int64_t batch, int64_t outer, int64_t depth) const;
  Lines block(const Launch& launch, int64_t batch, Stretch outer, Stretch depth, const Tables& tables) const;
  /// Packs a block of a right factor into panels.
  void pack_right(const Tiles& tiles, const Launch& launch, int64_t batch, Stretch outer, Stretch depth,
                  const Tables& tables, float* out, int panel_stride) const;

 private:
  static Point point_at(const Axis& axis, int64_t index, Point origin);
  static void walk(const Axis& axis, Stretch stretch, const Point& origin, Point* points);
  static int cut(const Axis& axis, Stretch stretch, const Point& origin, Point* points, Segment* segments);
  static int64_t run_length(const Axis& axis);

  int buffer_;
  /// The parameters that offset the address and the bounds.
  std::array<int, 4> offsets_;
  Limits limits_ = {1, 1, 1};
  bool is_bounded_;
  Axis batch_, outer_, depth_;
  bool along_depth_;
  int plain_stride_ = 0;
};

}  // namespace everygrad::cpu
