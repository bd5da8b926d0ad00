// The third part of the GEMM shader: takes finished sums to memory.
//
// The epilogue is the elementwise work that the planner fused after the product, such as a bias and a ReLU, followed by
// the kernel's stores. It takes a sum with its row and column, and does not know how the sum was computed.
#pragma once

#include <string>

#include "backends/webgpu/wgsl.h"

namespace everygrad::webgpu {

class Epilogue {
 public:
  explicit Epilogue(const backend::Kernel& gemm) : gemm_(gemm) {}

  /// How many adjacent sums of a row `write` takes at once: 4 if the number of columns is a multiple of 4, or else 1.
  int width() const { return gemm_.extent(backend::Role::column) % 4 == 0 ? 4 : 1; }

  /// The WGSL function that `write` calls.
  std::string function(Module& module) const;
  /// A statement that runs the epilogue on `sum`, unless its position is outside the result. It uses `batch`, `part`,
  /// `rows` and `columns`, which gemm_shader.cpp declares.
  static std::string write(const std::string& row, const std::string& column, const std::string& sum);

 private:
  const backend::Kernel& gemm_;
};

}  // namespace everygrad::webgpu
