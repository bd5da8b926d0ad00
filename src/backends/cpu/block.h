// A block is a box of a kernel's index space that fits a register of the interpreter: a few hundred words in L1.
#pragma once

#include <vector>

#include "backends/cpu/simd.h"
#include "backends/kernel.h"

namespace everygrad::cpu {

/// The most dimensions that a kernel can have: each at least doubles the points of two spaces of 2^31.
inline constexpr size_t kMaxDims = 64;

/// The index of a block's first point.
using BlockOrigin = std::array<int32_t, kMaxDims>;

/// Blocks over some adjacent dimensions: all of the inner ones, a stretch of one, and one index of the outer ones.
class BlockGrid {
 public:
  /// Over the dimensions with `role`, in blocks of at most `capacity` points.
  BlockGrid(const backend::Kernel& kernel, backend::Role role, int64_t capacity);

  int blocks() const { return blocks_; }
  /// The points of a whole block.
  int points() const { return split_extent_ * inner_points_; }
  /// Writes the size of a block along each of these dimensions.
  void write_extents(IntList& extents) const;
  /// Moves `corner` to a block, and returns its number of points. The last of a line of blocks may be short.
  int locate(int block, BlockOrigin& origin) const;

 private:
  size_t first_dim_ = 0;
  std::vector<int32_t> sizes_;
  /// The dimension that is cut, counted from the first.
  size_t split_dim_ = 0;
  int split_extent_ = 1;
  int inner_points_ = 1;
  int blocks_ = 1;
};

/// A block's size along each dimension, and the order of its points in a register.
struct BlockShape {
  IntList extents;
  /// Whether the kept dimensions are the inner ones, so that a reduction runs down columns and not along rows.
  bool by_columns = false;
};

/// An address, or a bound's position, over the points of a block.
struct AccessPattern {
  backend::Affine affine;
  std::vector<int32_t> starts;
  int length = 1;
  int step = 0;
  /// The least and greatest value over a whole block, relative to its corner's.
  int64_t low = 0, high = 0;

  Runs runs() const { return {starts.data(), length, step}; }
  bool is_contiguous() const { return starts.size() == 1 && (step == 1 || length == 1); }
  /// Its value at `corner`, without the offset.
  int64_t at(const BlockOrigin& origin) const;
};

/// The paths of `affines`, all cut into the same runs, which are as long as they can be. With `per_element` they cover
/// the whole block, and otherwise only its kept dimensions.
std::vector<AccessPattern> access_patterns(const backend::Kernel& kernel, const BlockShape& shape, bool per_element,
                                           const std::vector<backend::Affine>& affines);

}  // namespace everygrad::cpu
