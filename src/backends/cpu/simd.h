// The CPU backend's inner loops. They are compiled ahead of time for each instruction set and chosen when the device
// opens, so nothing here needs a JIT, and the rest of the backend is plain C++.
#pragma once

#include <array>
#include <cstdint>

#include "backends/scalar_op.h"

namespace everygrad::cpu {

/// The bits of a real or an integer.
using Word = uint32_t;

/// Block ops work in whole chunks of this many words, so they read and write up to a chunk past the count given.
inline constexpr int kChunk = 32;

/// out = op(a, b, c). Operand i is one chunk, repeated, where bit i of `constants` is set. `out` may be an operand.
using BlockOp = void (*)(Word* out, const Word* a, const Word* b, const Word* c, int count, unsigned constants);
/// Reduces each of `rows` adjacent rows to one word.
using RowFold = void (*)(Word* out, const Word* in, int rows, int length);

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
inline constexpr int kMaxBreadth = 320;
inline constexpr int kMaxTileRows = 12;
inline constexpr int kMaxTileColumns = 32;

/// An address and the positions of its bounds, or a share of them: the points of two axes add up to an element's.
struct Point {
  int32_t address;
  std::array<int32_t, 3> positions;
};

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
  std::array<uint32_t, 3> limits;
};

/// Packs lines into panels, `panel_stride` floats apart. `scratch` holds kMaxTileColumns lines of kRowStride.
using Pack = void (*)(float* out, const Lines& lines, int panel_stride, float* scratch);

/// A tile of c = a * b, or with `accumulate` of c += a * b, over `depth`.
using Tile = void (*)(int depth, const float* a, const float* b, int b_stride, float* c, int c_stride, bool accumulate);

struct Simd {
  const char* name;

  BlockOp (*op)(backend::ScalarOp op);
  /// a * b + c, and (a - b) * c. They round twice, so that fusing never changes a result.
  BlockOp mul_add, sub_mul;
  RowFold (*fold)(backend::ScalarOp op);
  /// These may write a chunk past `count`.
  void (*fill)(Word* out, Word value, int count);
  void (*load)(Word* out, const Word* base, const Runs& runs, int count);
  void (*index)(Word* out, int32_t base, const Runs& runs, int count);
  /// Repeats each of `rows` words `length` times.
  void (*repeat)(Word* out, const Word* in, int rows, int length);
  /// Writes exactly `count` words.
  void (*store)(Word* base, const Word* in, const Runs& runs, int count);

  int tile_rows, tile_columns;
  /// The floats that each k takes in a panel of the left factor.
  int left_panel_width;
  /// By the number of rows: for a left factor in rows of kRowStride, and for one in panels.
  std::array<Tile, kMaxTileRows + 1> tile_of_rows, tile_of_panel;
  /// The left factor from lines along k into rows, and from lines across k into panels.
  Pack pack_left_along, pack_left_across;
  /// The right factor into panels, from lines along k and across k.
  Pack pack_right_along, pack_right_across;
};

/// The loops for the best instruction set that this CPU has.
Simd best_simd();

}  // namespace everygrad::cpu
