// Locates blocks of one GEMM operand in memory, and packs them.
//
// The operand's "outer" axis is its rows (left operand) or its columns (right operand), and its "depth" axis is k.
// Either may be several dimensions flattened, with bounds, which is how a convolution needs no im2col buffer.
#pragma once

#include "backends/cpu/tasks.h"

namespace everygrad::cpu {

using backend::Axis;

class GemmOperand {
 public:
  /// Scratch memory for the description of one block, and for a few of its lines.
  struct Tables {
    explicit Tables(BumpAllocator& scratch);
    Point *outer, *depth;
    Segment* segments;
    float* lines;
  };

  /// The left (0) or the right (1) operand of `kernel`.
  GemmOperand(const backend::Kernel& kernel, int side);

  const Axis& outer() const { return axes_.outer; }
  const Axis& depth() const { return axes_.depth; }
  const Limits& limits() const { return limits_; }
  Elements elements(const Launch& launch) const { return elements_of(binding_, launch.buffers[buffer_]); }
  Encoding encoding() const { return encoding_of(binding_); }
  /// Whether the elements are 16-bit or quantized. The micro-kernel cannot read those in place.
  bool is_narrow() const { return encoding() != Encoding::word; }
  /// Whether the elements are int8, and k runs along whole blocks of them.
  bool has_int8_blocks() const;
  /// The point of the first element of one matrix of the batch.
  Point origin(const Launch& launch, int64_t batch) const;

  /// Whether a block's lines run along k. Otherwise they run along the outer axis.
  bool lines_along_depth() const { return along_depth_; }
  /// The stride along k if the operand is "plain", and otherwise 0. A plain operand is an ordinary strided matrix, with
  /// no bounds, whose outer axis is contiguous.
  int plain_stride() const { return plain_stride_; }

  /// The address of a block of a plain operand that is not narrow.
  const float* plain_block(const Launch& launch, int64_t batch, int64_t outer, int64_t depth) const;
  /// Describes a block. The result points into `tables`.
  Lines block(const Launch& launch, int64_t batch, Range outer, Range depth, const Tables& tables) const;
  /// Packs a block of the right operand into panels.
  void pack_right(const MicroKernel& microkernel, const Launch& launch, int64_t batch, Range outer, Range depth,
                  const Tables& tables, float* out, int panel_stride) const;
  /// As `pack_right`, for an operand that `has_int8_blocks`. A panel gets the words of the codes, and then the scales.
  void pack_int8(const MicroKernel& microkernel, const Launch& launch, int64_t batch, Range outer, Range depth,
                 const Tables& tables, float* out, int panel_stride) const;

 private:
  static Point point_at(const Axis& axis, int64_t index, Point origin);
  static void list_points(const Axis& axis, Range range, const Point& origin, Point* points);
  static int list_segments(const Axis& axis, Range range, const Point& origin, Point* points, Segment* segments);

  int buffer_;
  backend::Binding binding_{};
  /// The parameters that offset the address and the bounds.
  std::array<int, 4> offsets_;
  Limits limits_ = {1, 1, 1};
  bool is_bounded_;
  backend::Axes axes_;
  bool along_depth_;
  int plain_stride_ = 0;
};

}  // namespace everygrad::cpu
