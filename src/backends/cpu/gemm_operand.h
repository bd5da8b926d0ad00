// Finds the blocks of one factor of a Gemm in memory, and packs them.
#pragma once

#include "backends/cpu/tasks.h"

namespace everygrad::cpu {

using backend::Axis;

class GemmOperand {
 public:
  /// Room for the description of one block, and for a few of its lines.
  struct Tables {
    explicit Tables(BumpAllocator& scratch);
    Point *outer, *depth;
    Segment* segments;
    float* lines;
  };

  GemmOperand(const backend::Kernel& kernel, int side);

  const Axis& outer() const { return axes_.outer; }
  const Axis& depth() const { return axes_.depth; }
  const Limits& limits() const { return limits_; }
  const float* data(const Launch& launch) const { return reinterpret_cast<const float*>(launch.buffers[buffer_]); }
  Point origin(const Launch& launch, int64_t batch) const;

  /// Whether its lines run along k, and not along the outer axis.
  bool lines_along_depth() const { return along_depth_; }
  /// The distance from one k to the next, if it is a plain matrix whose outer axis is adjacent in memory; else 0.
  int plain_stride() const { return plain_stride_; }

  /// Where the block starts, for a plain matrix.
  const float* plain_block(const Launch& launch, int64_t batch, int64_t outer, int64_t depth) const;
  Lines block(const Launch& launch, int64_t batch, Range outer, Range depth, const Tables& tables) const;
  /// Packs a block of a right factor into panels.
  void pack_right(const MicroKernel& microkernel, const Launch& launch, int64_t batch, Range outer, Range depth,
                  const Tables& tables, float* out, int panel_stride) const;

 private:
  static Point point_at(const Axis& axis, int64_t index, Point origin);
  static void list_points(const Axis& axis, Range stretch, const Point& origin, Point* points);
  static int list_segments(const Axis& axis, Range stretch, const Point& origin, Point* points, Segment* segments);

  int buffer_;
  /// The parameters that offset the address and the bounds.
  std::array<int, 4> offsets_;
  Limits limits_ = {1, 1, 1};
  bool is_bounded_;
  backend::Axes axes_;
  bool along_depth_;
  int plain_stride_ = 0;
};

}  // namespace everygrad::cpu
