// The second part of the GEMM shader: multiplies the two workgroup tiles, and adds the product to accumulators.
//
// Each thread keeps a small block of the result in registers, such as 8x8, as vec4s along the columns. For each k it
// reads a few vec4s from both tiles and adds their outer product. Only this part knows which thread holds which sum.
#pragma once

#include <string>

#include "backends/webgpu/gemm_epilogue.h"
#include "backends/webgpu/gemm_tile.h"
#include "backends/webgpu/gemm_tiling.h"

namespace everygrad::webgpu {

/// Writes the WGSL that computes a workgroup's block of sums. The statements may use `local`, `left_first` and
/// `right_first`, which gemm_shader.cpp declares.
class InnerProduct {
 public:
  InnerProduct(const Tiling& tiling, const WorkgroupTile& left, const WorkgroupTile& right);

  /// The size of the workgroup.
  int threads() const { return left_.threads() * right_.threads(); }

  /// Declares the workgroup memory.
  std::string declaration() const { return left_.tile.declaration() + right_.tile.declaration(); }
  /// Statements that find the thread's place in the block.
  std::string place_thread() const;
  /// Statements that declare the accumulators, as zeros.
  std::string declare_accumulators() const;
  /// Statements that add the product of the tiles to the accumulators, in the order of k.
  std::string accumulate() const;
  /// Statements that pass every sum to `epilogue`.
  std::string write_results(const Epilogue& epilogue) const;

 private:
  /// How the threads divide one tile's outer axis.
  struct Side {
    WorkgroupTile tile;
    /// The rows or the columns of one thread.
    int per_thread;

    int vectors() const { return per_thread / 4; }
    /// The threads along this axis. A thread's vec4s are this far apart, so that adjacent threads read adjacent ones.
    int threads() const { return tile.extent / per_thread; }
    /// Statements that read the thread's vec4s for row `k` of the group `q`.
    std::string read(int k) const;
  };

  std::string accumulate_group() const;

  Side left_, right_;
  bool is_unrolled_;
};

}  // namespace everygrad::webgpu
