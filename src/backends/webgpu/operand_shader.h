// How a Gemm's shader fetches one factor: in squares of four by four, as vectors along whichever axis is adjacent in
// memory. An element's point is the sum of a point for each axis, and those of the outer axis are found only once.
#pragma once

#include "backends/axes.h"
#include "backends/webgpu/wgsl.h"

namespace everygrad::webgpu {

class OperandWriter {
 public:
  OperandWriter(const backend::Kernel& kernel, int side);

  bool runs_along_depth() const { return along_depth_; }
  bool is_masked() const { return !load_.bounds.empty(); }

  /// The functions that the statements below call.
  std::string functions(Module& module) const;
  /// Declares what a square needs whose rows or columns start `at`.
  std::string declare(const std::string& at) const;
  /// Fetches that square from `k`, with zeros from `last_k` on.
  std::string fetch(const std::string& k) const;
  /// The fetched square's vector along the outer axis, for its `k`.
  std::string fetched(int k) const;

  /// "left" or "right". All that it declares begins with this.
  const char* name;

 private:
  bool is_in_vectors(const backend::Axis& axis) const;
  std::string point_type() const;
  std::string add_axis(Module& module, backend::Axis axis, const char* index, size_t least_dims, bool quickly) const;

  const backend::Instruction& load_;
  backend::Axes axes_;
  int64_t outer_size_, depth_size_;
  size_t bounds_;
  bool has_windows_, along_depth_, takes_vectors_;
};

}  // namespace everygrad::webgpu
