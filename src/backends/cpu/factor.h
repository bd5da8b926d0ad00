// One factor of a Gemm, seen as a matrix. Its outer axis is the rows of the left factor or the columns of the right,
// and its other axis is k. Either may be several dimensions flattened, which is how a convolution needs no im2col.
#pragma once

#include "backends/cpu/routine.h"

namespace everygrad::cpu {

/// A stretch of one axis.
struct Stretch {
  int64_t first;
  int count;
};

class Factor {
 public:
  /// Room for the description of one block.
  struct Tables {
    explicit Tables(Carver& scratch);
    Point *outer, *depth;
    Segment* segments;
  };

  Factor(const backend::Kernel& kernel, int side);

  /// Whether its lines run along k, and not along the outer axis.
  bool lines_along_depth() const { return along_depth_; }
  /// The distance from one k to the next, if it is a plain matrix whose outer axis is adjacent in memory; else 0.
  int plain_stride() const { return plain_stride_; }

  /// Where the block starts, for a plain matrix.
  const float* plain_block(const Launch& launch, int64_t batch, int64_t outer, int64_t depth) const;
  Lines block(const Launch& launch, int64_t batch, Stretch outer, Stretch depth, const Tables& tables) const;

 private:
  struct Dim {
    int32_t size;
    Point step;
  };
  using Axis = std::vector<Dim>;

  static Point point_at(const Axis& axis, int64_t index, Point origin);
  static void walk(const Axis& axis, Stretch stretch, const Point& origin, Point* points);
  static int cut(const Axis& axis, Stretch stretch, const Point& origin, Point* points, Segment* segments);
  static int64_t run_length(const Axis& axis);
  Point origin(const Launch& launch, int64_t batch) const;

  int buffer_;
  /// The parameters that offset the address and the bounds.
  std::array<int, 4> offsets_;
  std::array<uint32_t, 3> limits_ = {1, 1, 1};
  Axis batch_, outer_, depth_;
  bool along_depth_;
  int plain_stride_ = 0;
};

}  // namespace everygrad::cpu
