// The first two parts of the GEMM shader, for float16 on tensor cores (see subgroup_matrix.h).
//
// Both operands' tiles are float16, in one workgroup array of "chunks", which are vec4<u32>s of eight elements. A tile
// keeps the orientation that its operand has in memory, since a subgroup matrix can be loaded either way. Each subgroup
// sums a block of the result, such as 64x64, in subgroup matrices. At the end those pass through the same array, from
// which the threads take them to the epilogue.
#pragma once

#include <string>

#include "backends/webgpu/gemm_epilogue.h"
#include "backends/webgpu/gemm_operand.h"
#include "backends/webgpu/gemm_tiling.h"
#include "backends/webgpu/subgroup_matrix.h"

namespace everygrad::webgpu {

/// One operand's tile. Its "lines" run along the axis that is contiguous in the operand's memory.
struct HalfTile {
  /// `extent` and `depth` are the sizes along the outer axis and along k. `first` is the tile's place in the array.
  HalfTile(bool along_depth, int extent, int depth, int first)
      : along_depth(along_depth),
        lines(along_depth ? extent : depth),
        line_chunks((along_depth ? depth : extent) / 8),
        first(first) {}

  /// One spare chunk in each line avoids bank conflicts.
  int stride() const { return line_chunks + 1; }
  int end() const { return first + lines * stride(); }
  /// Whether each of `threads` gets an equal number of chunks, at one position in their lines.
  bool divides_among(int threads) const { return threads % line_chunks == 0 && lines * line_chunks % threads == 0; }

  bool along_depth;
  int lines, line_chunks, first;
};

/// Has the methods of `OperandLoader`, for a `HalfTile`.
class HalfTileLoader {
 public:
  HalfTileLoader(const GemmOperand& operand, const HalfTile& tile, int threads)
      : operand_(operand), tile_(tile), lines_per_round_(threads / tile.line_chunks) {}

  std::string setup(const std::string& index) const;
  std::string prefetch() const;
  std::string store() const;

 private:
  /// How many chunks each thread copies, and how many reads one takes.
  int chunks() const { return tile_.lines / lines_per_round_; }
  int reads() const { return 8 / operand_.width(); }
  /// The offsets of the thread's elements from the tile's corner: to those of its chunk `chunk`, or its read `read`.
  std::string line_offset(int chunk) const;
  std::string read_offset(int read) const;

  const GemmOperand& operand_;
  HalfTile tile_;
  /// The workgroup copies this many lines with one chunk for each thread.
  int lines_per_round_;
};

/// Has the methods of `InnerProduct`, with subgroup matrices.
class MatrixProduct {
 public:
  MatrixProduct(const Tiling& tiling, const Features& features, bool left_along_depth, bool right_along_depth);

  const HalfTile& left() const { return left_; }
  const HalfTile& right() const { return right_; }
  int threads() const { return threads_; }
  /// Whether the GPU can run this tiling.
  bool fits(const Features& features) const;

  std::string declaration() const;
  std::string place_thread() const;
  std::string declare_accumulators() const;
  std::string accumulate() const;
  std::string write_results(const Epilogue& epilogue) const;

 private:
  int subgroups_down() const { return tiling_.rows / tiling_.share_rows; }
  int subgroups_across() const { return tiling_.columns / tiling_.share_columns; }
  /// The subgroup matrices in a subgroup's block.
  int matrices_down() const { return tiling_.share_rows / matrices_.size(); }
  int matrices_across() const { return tiling_.share_columns / matrices_.size(); }
  /// The distance in chunks between rows of sums, and the size of the whole array.
  int sums_stride() const { return tiling_.columns / 4 + 1; }
  int array_chunks() const;
  std::string factor_offset(const HalfTile& tile, const char* corner, int matrix, int k) const;

  Tiling tiling_;
  SubgroupMatrices matrices_;
  HalfTile left_, right_;
  int threads_;
};

}  // namespace everygrad::webgpu
