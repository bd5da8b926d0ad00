// Divides a kernel's index space into blocks, and describes the addresses that a block touches.
//
// The interpreter works on one block at a time. A block is a box of a few hundred points, so that one value for each
// point fits in a "register": an array that stays in the L1 cache.
#pragma once

#include <vector>

#include "backends/cpu/simd.h"
#include "backends/kernel.h"

namespace everygrad::cpu {

/// The most dimensions that a kernel can have. Each has a size of at least 2, and the kept and the reduced dimensions
/// each span at most 2^31 points.
inline constexpr size_t kMaxDims = 64;

/// The indices of a block's first point.
using BlockOrigin = std::array<int32_t, kMaxDims>;

/// Divides some adjacent dimensions into blocks. One dimension is split. A block covers a range of that one, all of
/// each dimension inside it, and a single index of each dimension outside it.
class BlockGrid {
 public:
  /// Divides the dimensions with `role` into blocks of at most `capacity` points.
  BlockGrid(const backend::Kernel& kernel, backend::Role role, int64_t capacity);

  int blocks() const { return blocks_; }
  /// The number of points in a full block.
  int points() const { return split_extent_ * inner_points_; }
  /// Writes the size of a block along each of these dimensions.
  void write_extents(IntList& extents) const;
  /// Sets `origin` to a block's first point, and returns its number of points. The last block along the split dimension
  /// may be short.
  int locate(int block, BlockOrigin& origin) const;

 private:
  size_t first_dim_ = 0;
  std::vector<int32_t> sizes_;
  /// The dimension that is split, counted from `first_dim_`, and a block's size along it.
  size_t split_dim_ = 0;
  int split_extent_ = 1;
  /// The product of the sizes of the dimensions inside the split one.
  int inner_points_ = 1;
  int blocks_ = 1;
};

/// A block's size along each dimension, and the order of its points in a register.
struct BlockShape {
  IntList extents;
  /// Whether the kept dimensions are the inner ones in a register. A reduction then runs down columns, and not along
  /// rows.
  bool by_columns = false;
};

/// The values that an address, or a bound's position, takes over the points of a block. They form runs of `length`
/// values that are `step` apart. `starts` has each run's first value, relative to the value at the block's origin.
struct AccessPattern {
  backend::Affine affine;
  std::vector<int32_t> starts;
  int length = 1;
  int step = 0;
  /// The least and the greatest value in a full block, relative to the value at its origin.
  int64_t low = 0, high = 0;

  Runs runs() const { return {starts.data(), length, step}; }
  bool is_contiguous() const { return starts.size() == 1 && (step == 1 || length == 1); }
  /// The value at `origin`, without the affine's offset parameter.
  int64_t at(const BlockOrigin& origin) const;
};

/// The pattern of each of `affines`. All are divided into the same runs, which are as long as possible. With
/// `per_element` they cover the whole block, and otherwise only its kept dimensions.
std::vector<AccessPattern> access_patterns(const backend::Kernel& kernel, const BlockShape& shape, bool per_element,
                                           const std::vector<backend::Affine>& affines);

}  // namespace everygrad::cpu
