// The CPU backend's inner loops. They are compiled ahead of time for each instruction set and chosen when the device
// opens, so nothing here needs a JIT, and the rest of the backend is plain C++.
#pragma once

#include <array>
#include <cstdint>

#include "backends/axes.h"
#include "backends/scalar_op.h"

namespace everygrad::cpu {

/// The bits of a real or an integer.
using Word = uint32_t;

/// Zero, defined where the compiler of the loops cannot see it.
extern const Word kOpaqueZero;

/// Block ops work in whole chunks of this many words, so they read and write up to a chunk past the count given.
inline constexpr int kChunk = 32;

/// out = op(a, b, c, d). Operand i is one chunk, repeated, where bit i of `constants` is set. `out` may be an operand.
using Operands = std::array<const Word*, 4>;
using BlockOp = void (*)(Word* out, const Operands& in, int count, unsigned constants);
/// Reduces each of `rows` adjacent rows to one word.
using RowReduction = void (*)(Word* out, const Word* in, int rows, int length);

/// Where a block's elements are: element i is at starts[i / length] + i % length * step.
struct Runs {
  const int32_t* starts;
  int length;
  int step;
};

/// The most of the reduced dimension that a Gemm packs at once, and the distance between packed rows of that length.
inline constexpr int kMaxDepth = 320;
inline constexpr int kRowStride = kMaxDepth + 16;
/// The most rows or columns that a Gemm packs at once.
inline constexpr int kMaxOuter = 512;
inline constexpr int kMaxTileRows = 6;
inline constexpr int kMaxTileColumns = 64;

using backend::Point;

/// A point is within bounds where each position is from 0 to below its limit.
using Limits = std::array<uint32_t, 3>;

/// Adjacent elements of a line, with the same bounds.
struct Segment {
  Point start;
  int length;
};

/// A block of a Gemm's factor, as lines along whichever of its two axes runs through adjacent memory. This absorbs
/// transposes and convolution windows alike. An element whose positions are not within `limits` is zero.
struct Lines {
  const float* data;
  const Point* points;
  int count;
  const Segment* segments;
  int segment_count;
  int length;
  Limits limits;
  bool is_bounded;
};

/// Packs lines into panels, `panel_stride` floats apart. `scratch` holds kMaxTileRows lines of kRowStride.
using Pack = void (*)(float* out, const Lines& lines, int panel_stride, float* scratch);

/// As many rows of a product as a tile has, by any number of columns. Those are rounded up to whole vectors.
struct RowStrip {
  /// Where each row of the left factor starts, and the distance from one k to the next.
  std::array<const float*, kMaxTileRows> left;
  int left_step;
  /// The right factor, in panels as wide as a tile.
  const float* right;
  int right_step, panel_stride;
  float* result;
  int result_stride;
  int columns, depth;
  /// Whether to add to the result.
  bool accumulate;
};

/// Gemm's loops, for one size of register tile.
struct MicroKernel {
  int rows, columns;
  /// The floats that each k takes in a panel of the left factor.
  int left_width;
  void (*multiply)(const RowStrip& strip);
  /// From lines across k, or along it.
  Pack pack_left_across, pack_right_along, pack_right_across;
};

/// Transforms `count` squares at once, which are adjacent in memory. `in` and `out` point at each element of the first.
using WinogradTransform = void (*)(const float* const* in, float* const* out, int count);

/// To and from the 6x6 positions of Winograd's algorithm. Images are 6x6, filters 3x3 and outputs 4x4.
struct WinogradTransforms {
  WinogradTransform from_images, from_filters, from_outputs, to_filters, to_outputs;
};

struct Simd {
  const char* name;
  /// The floats in a vector.
  int lanes;

  BlockOp (*op)(backend::ScalarOp op);
  /// outer(inner(a, b), c, d) in one loop, or null. It rounds as its parts do, so that fusing never changes a result.
  BlockOp (*pair)(backend::ScalarOp outer, backend::ScalarOp inner);
  RowReduction (*reduce)(backend::ScalarOp op);
  /// These may write a chunk past `count`.
  void (*fill)(Word* out, Word value, int count);
  void (*load)(Word* out, const Word* base, const Runs& runs, int count);
  void (*index)(Word* out, int32_t base, const Runs& runs, int count);
  /// Repeats each of `rows` words `length` times.
  void (*repeat)(Word* out, const Word* in, int rows, int length);
  /// Writes exactly `count` words.
  void (*store)(Word* base, const Word* in, const Runs& runs, int count);

  /// Points at `count` lines from `first`, as adjacent floats. Those that are in pieces are copied to `scratch`.
  void (*view_lines)(const float** out, const Lines& lines, int first, int count, float* scratch);
  MicroKernel microkernel;
  /// For blocks that would fill only a small part of those.
  MicroKernel narrow_microkernel;
  WinogradTransforms winograd;
};

/// The loops for the best instruction set that this CPU has.
Simd best_simd();

}  // namespace everygrad::cpu
