// The first part of the GEMM shader: copies one operand from global memory to its workgroup tile.
//
// A thread copies one 4x4 fragment of the tile in two steps, so that the shader can multiply in between: it prefetches
// the fragment into registers, and later stores it to the tile. It reads vec4s along whichever axis is contiguous in
// memory, and transposes the fragment in its registers if that axis is k.
//
// An element is located by a "point": its address, and its position for each bounds check (see backends/axes.h). The
// point is the sum of one term for the outer axis and one for k, so a thread computes the outer term only once.
#pragma once

#include <string>

#include "backends/axes.h"
#include "backends/webgpu/gemm_tile.h"
#include "backends/webgpu/wgsl.h"

namespace everygrad::webgpu {

/// How an operand lies in global memory, and so how it is best read.
struct OperandLayout {
  /// For the left (0) or the right (1) operand.
  OperandLayout(const backend::Kernel& kernel, int side);

  const backend::Instruction& load;
  backend::Axes axes;
  int64_t outer_size, depth_size;
  /// Whether the GEMM's rows, columns or k are several dimensions flattened, as in a convolution.
  bool has_windows;
  /// Whether a thread's four vec4s run along k. Otherwise they run along the outer axis.
  bool along_depth;
  /// Whether each of those vec4s is one read. Otherwise it is four scalar reads.
  bool is_vectorized;

  bool has_bounds() const { return !load.bounds.empty(); }
};

/// Writes the WGSL that fills one tile. The statements may use `batch`, `k`, `last_k`, and `left_first` or
/// `right_first`, which gemm_shader.cpp declares.
class OperandLoader {
 public:
  /// `threads` is the size of the workgroup, and at least the tile's extent.
  OperandLoader(const backend::Kernel& kernel, int side, const WorkgroupTile& tile, int threads);

  /// The functions that the statements below call.
  std::string functions(Module& module) const;
  /// Statements for before the loop over k. `index` is a u32 that differs for each thread, and picks its fragment.
  std::string setup(const std::string& index) const;
  /// Statements that read the thread's fragment of the tile that starts at `k`. Elements from `last_k` on are zero.
  std::string prefetch() const;
  /// Statements that write the prefetched fragment to the tile.
  std::string store() const;

 private:
  std::string point_type() const;
  std::string add_axis_term(Module& module, backend::Axis axis, const char* index, size_t min_dims,
                            bool by_reciprocal) const;
  std::string outer_function(Module& module) const;
  std::string depth_function(Module& module) const;
  std::string load_function(Module& module) const;
  std::string if_has_fragment(const std::string& statements) const;

  OperandLayout layout_;
  WorkgroupTile tile_;
  int threads_;
  /// How many bounds checks the WGSL has. Those beyond the operand's own always pass.
  size_t bounds_;
};

}  // namespace everygrad::webgpu
