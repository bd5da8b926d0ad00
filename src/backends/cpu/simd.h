// The CPU backend's inner loops, as a table of function pointers. They are compiled ahead of time for each instruction
// set, and the table is chosen when the device opens. So there is no JIT, and the rest of the backend is plain C++.
//
// The GEMM terms are those of BLIS. The micro-kernel computes one register tile of the result. Packing copies a block
// of an operand into panels, which are as wide as that tile and in the order in which the micro-kernel reads them.
#pragma once

#include <array>
#include <cstdint>

#include "backends/axes.h"
#include "backends/cpu/attention_rows.h"
#include "backends/cpu/elements.h"
#include "backends/scalar_op.h"

namespace everygrad::cpu {

/// The bits of a float or an integer.
using Word = uint32_t;

/// Zero, defined in another file so that the compiler of the loops cannot fold it; see `opaque_zero`.
extern const Word kOpaqueZero;

/// Block ops work in whole chunks of this many words, so they read and write up to one chunk past the count given.
inline constexpr int kChunk = 32;

using Operands = std::array<const Word*, 4>;
/// Computes out = op(a, b, c, d) for `count` words. If bit i of `constants` is set, operand i is a single chunk that is
/// used repeatedly. `out` may be one of the operands.
using BlockOp = void (*)(Word* out, const Operands& in, int count, unsigned constants);
/// Reduces each of `rows` adjacent rows to one word.
using RowReduction = void (*)(Word* out, const Word* in, int rows, int length);

/// Where a block's elements are: element i is at starts[i / length] + i % length * step.
struct Runs {
  const int32_t* starts;
  int length;
  int step;
};

/// The most of k that a GEMM packs at once, and the stride between lines of that length in scratch memory.
inline constexpr int kMaxDepth = 320;
inline constexpr int kRowStride = kMaxDepth + 16;
/// The most rows or columns that a GEMM packs at once.
inline constexpr int kMaxOuter = 512;
/// The largest register tile of any instruction set.
inline constexpr int kMaxTileRows = 6;
inline constexpr int kMaxTileColumns = 64;

using backend::Point;

/// A point is within bounds if 0 <= positions[i] < limits[i] for every i.
using Limits = std::array<uint32_t, 3>;

/// A contiguous part of a line, whose elements are either all within bounds or all outside.
struct Segment {
  Point start;
  int length;
};

/// A block of a GEMM operand, as `count` lines of `length` elements. The lines are its rows or its columns, whichever
/// are contiguous in memory. Line i starts at `points[i]`, and every line consists of the same `segments`, relative to
/// its start. An element outside `limits` is zero. This describes transposes and convolution windows alike.
struct Lines {
  Elements elements;
  const Point* points;
  int count;
  const Segment* segments;
  int segment_count;
  int length;
  Limits limits;
  bool is_bounded;
};

/// Packs lines into panels, `panel_stride` floats apart, and widens them on the way. `scratch` holds kMaxTileRows lines
/// of kRowStride, and a spare chunk.
using Pack = void (*)(float* out, const Lines& lines, int panel_stride, float* scratch);

/// The micro-kernel's arguments: a strip of the result with as many rows as the register tile, and any number of
/// columns. The columns are rounded up to whole vectors.
struct RowStrip {
  /// Where each row of the left operand starts, and the stride from one k to the next.
  std::array<const float*, kMaxTileRows> left;
  int left_step;
  /// The right operand, in panels as wide as the register tile. `right_step` is the stride from one k to the next.
  const float* right;
  int right_step, panel_stride;
  float* result;
  int result_stride;
  int columns, depth;
  /// Whether to add to the result.
  bool accumulate;
};

/// A GEMM micro-kernel, and the packing routines that match its register tile.
struct MicroKernel {
  /// The size of the register tile.
  int rows, columns;
  /// How many floats each k takes in a panel of the left operand.
  int left_width;
  void (*multiply)(const RowStrip& strip);
  /// "Along" packs lines that run along k, and "across" packs lines that run along the other axis.
  Pack pack_left_across, pack_right_along, pack_right_across;
};

/// A micro-kernel of dot products; see dot_kernels.h.
struct DotKernel {
  /// Rewrites one packed panel of the right operand, in place, into the form that `multiply` reads.
  void (*prepare_panel)(float* panel, int depth) = nullptr;
  /// As `MicroKernel::multiply`. It narrows the strip's left operand, which is float32, into `scratch`.
  void (*multiply)(const RowStrip& strip, Word* scratch) = nullptr;
};

/// A kernel's functions are null if the CPU lacks its instruction, or is faster without it.
struct DotKernels {
  /// For two bfloat16 operands. Its panels are packed as float32.
  DotKernel bfloat16;
  /// For a 16-bit left operand and an int8 right one, whose blocks run along k. Its panels are packed as words: first
  /// those of the codes, and then the scales.
  ///
  /// Each block of the left operand becomes 16-bit integers with one scale. So an element is off by at most 2^-16 of
  /// its block's largest, which is less than a 16-bit result is rounded by. An infinite element gives NaN.
  DotKernel int8;
};

/// `count` lines of a matrix, each of `depth` adjacent elements. That is a multiple of `kChunk`.
struct ThinLines {
  Elements elements;
  /// Where the first line begins, and how far apart the lines are.
  ptrdiff_t first, stride;
  int count, depth;
};

/// Transforms one tile for each of `count` contiguous channels. `in` and `out` have a pointer for each pixel or
/// position of the tile, to its first channel.
using WinogradTransform = void (*)(const float* const* in, float* const* out, int count);

/// The transforms to and from the 6x6 positions of Winograd's algorithm. Tiles of images are 6x6, filters 3x3, and
/// tiles of outputs 4x4.
struct WinogradTransforms {
  WinogradTransform from_images, from_filters, from_outputs, to_filters, to_outputs;
};

struct Simd {
  const char* name;
  /// The number of floats in a vector.
  int lanes;

  BlockOp (*op)(backend::ScalarOp op);
  /// A single loop for outer(inner(a, b), c, d), or null if there is none. It rounds as the two separate ops do, so
  /// fusing never changes a result.
  BlockOp (*pair)(backend::ScalarOp outer, backend::ScalarOp inner);
  RowReduction (*reduce)(backend::ScalarOp op);
  /// Sums the products of `a` and `b` along each row. It rounds as a multiplication and then `reduce` do.
  void (*dot)(Word* out, const Word* a, const Word* b, int rows, int length);
  /// `fill`, `load`, `index` and `repeat` may write one chunk past the end.
  void (*fill)(Word* out, Word value, int count);
  void (*load)(Word* out, const Word* base, const Runs& runs, int count);
  void (*index)(Word* out, int32_t base, const Runs& runs, int count);
  /// Repeats each of `rows` words `length` times.
  void (*repeat)(Word* out, const Word* in, int rows, int length);
  /// Writes exactly `count` words.
  void (*store)(Word* base, const Word* in, const Runs& runs, int count);
  /// Converts `count` adjacent elements to words, starting with element `first`. It may read and write one chunk past
  /// the end.
  void (*widen)(Word* out, const Elements& from, ptrdiff_t first, int count);
  /// Stores exactly `count` words as adjacent elements, starting with element `first`. It rounds to the nearest 16-bit
  /// float, with ties to even.
  void (*narrow)(std::byte* data, Encoding encoding, ptrdiff_t first, const Word* in, int count);

  /// Sets `out` to contiguous views of `count` lines, starting with line `first`. A line that is not contiguous float32
  /// in memory is copied to `scratch`.
  void (*view_lines)(const float** out, const Lines& lines, int first, int count, float* scratch);
  MicroKernel microkernel;
  /// For blocks so narrow that they would fill only a small part of the usual register tile.
  MicroKernel narrow_microkernel;
  DotKernels dot_kernels;
  /// Writes the dot product of `vector` with each line. `scratch` holds a line, and two spare chunks.
  void (*multiply_thin)(float* out, const float* vector, const ThinLines& lines, float* scratch);
  WinogradTransforms winograd;
  AttentionRows attention;
};

/// The loops for the best instruction set that this CPU has.
Simd best_simd();

}  // namespace everygrad::cpu
