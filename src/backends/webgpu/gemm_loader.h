// The first part of the GEMM shader: copies one operand from global memory to its workgroup tile.
//
// A thread copies one 4x4 fragment of the tile in two steps, so that the shader can multiply in between: it prefetches
// the fragment into registers, and later stores it to the tile. It reads vec4s along whichever axis is contiguous in
// memory, and transposes the fragment in its registers if that axis is k.
#pragma once

#include <string>

#include "backends/webgpu/gemm_operand.h"
#include "backends/webgpu/gemm_tile.h"

namespace everygrad::webgpu {

/// Writes the WGSL that fills one tile. The statements may use `batch`, `k`, `last_k`, and `left_first` or
/// `right_first`, which gemm_shader.cpp declares.
class OperandLoader {
 public:
  /// `threads` is the size of the workgroup, and at least the tile's extent.
  OperandLoader(const GemmOperand& operand, const WorkgroupTile& tile, int threads)
      : operand_(operand), tile_(tile), threads_(threads) {}

  /// Statements for before the loop over k. `index` is a u32 that differs for each thread, and picks its fragment.
  std::string setup(const std::string& index) const;
  /// Statements that read the thread's fragment of the tile that starts at `k`. Elements from `last_k` on are zero.
  std::string prefetch() const;
  /// Statements that write the prefetched fragment to the tile.
  std::string store() const;

 private:
  std::string if_has_fragment(const std::string& statements) const;

  const GemmOperand& operand_;
  WorkgroupTile tile_;
  int threads_;
};

}  // namespace everygrad::webgpu
