// How the GEMM shader finds and reads the elements of one operand in global memory.
//
// An operand's "outer" axis is the one that is not k: the rows of the left operand, or the columns of the right one. An
// element is located by a "point": its address, and its position for each bounds check (see backends/axes.h). The point
// is the sum of one term for the outer axis and one for k, so a thread computes the outer term only once.
#pragma once

#include <string>

#include "backends/axes.h"
#include "backends/webgpu/wgsl.h"

namespace everygrad::webgpu {

class GemmOperand {
 public:
  /// The left (0) or the right (1) operand. `max_width` is 4 or 8.
  GemmOperand(const backend::Kernel& kernel, int side, int max_width);

  /// "left" or "right". Every WGSL name that belongs to this operand begins with it.
  const char* name() const { return name_; }
  /// Whether a read's elements run along k. Otherwise they run along the outer axis.
  bool along_depth() const { return along_depth_; }
  /// How many adjacent elements one read takes: 1 as an f32, 4 as a vec4<f32>, or 8 as float16s in a vec4<u32>.
  int width() const { return width_; }
  bool has_bounds() const { return !load_.bounds.empty(); }

  /// Defines three WGSL functions, whose names begin with the operand's:
  ///  - `_outer(batch, at)`: the term of a point that does not depend on k;
  ///  - `_depth(k)`: the term that does;
  ///  - `_load(point, k, last_k)`: one read, which gives zeros outside the bounds and from `last_k` on.
  std::string functions(Module& module) const;

 private:
  std::string point_type() const;
  std::string add_axis_term(Module& module, backend::Axis axis, const char* index, size_t min_dims,
                            bool by_reciprocal) const;
  std::string outer_function(Module& module) const;
  std::string depth_function(Module& module) const;
  std::string load_function(Module& module) const;

  const char* name_;
  const backend::Instruction& load_;
  backend::Axes axes_;
  int64_t outer_size_, depth_size_;
  /// Whether the GEMM's rows, columns or k are several dimensions flattened, as in a convolution.
  bool has_windows_;
  bool along_depth_;
  int width_;
  /// How many bounds checks the WGSL has. Those beyond the operand's own always pass.
  size_t bounds_;
};

}  // namespace everygrad::webgpu
