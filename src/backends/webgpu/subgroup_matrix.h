// The WGSL of subgroup matrices, through which WebGPU reaches tensor cores. It is experimental, so only this file
// spells it out.
//
// A subgroup matrix is a small square block, which all threads of a subgroup hold together. No thread can read its
// elements, so it is loaded from workgroup memory and stored there. Factors are float16, and are loaded from an array
// of vec4<u32>, which holds eight each. Sums are float32, and are stored to an array of vec4<f32>. Offsets and strides
// count those vectors. Every thread of the subgroup must run each statement, with the same arguments.
#pragma once

#include <string>

#include "backends/webgpu/features.h"
#include "base/check.h"

namespace everygrad::webgpu {

class SubgroupMatrices {
 public:
  /// A shader that uses subgroup matrices starts with this. The compiler cannot tell that an offset which is computed
  /// from `subgroup_id` is the same throughout a subgroup.
  static constexpr const char* kDirectives =
      "enable f16;\nenable subgroups;\nenable chromium_experimental_subgroup_matrix;\n"
      "diagnostic(off, chromium.subgroup_matrix_uniformity);\n";

  explicit SubgroupMatrices(const Features& features) : size_(features.matrix_size) {}

  int size() const { return size_; }

  /// An expression for a block of sums that are all zero.
  std::string zeros() const { return type("result", "f32") + "()"; }

  /// Expressions for a factor, from `array` at the u32 `offset`. The array's lines are `stride` apart. They are the
  /// factor's rows, or its columns if it is `transposed`.
  std::string load_left(const std::string& array, const std::string& offset, int stride, bool transposed) const {
    return load("left", array, offset, stride, transposed);
  }
  std::string load_right(const std::string& array, const std::string& offset, int stride, bool transposed) const {
    return load("right", array, offset, stride, transposed);
  }

  /// An expression for left * right + sums.
  static std::string multiply_add(const std::string& left, const std::string& right, const std::string& sums) {
    return concat("subgroupMatrixMultiplyAccumulate(", left, ", ", right, ", ", sums, ")");
  }

  /// A statement that writes the rows of `sums` to `array`, `stride` apart.
  static std::string store(const std::string& array, const std::string& offset, int stride, const std::string& sums) {
    return concat("subgroupMatrixStore<row_major>(&", array, ", ", offset, ", ", sums, ", ", stride, "u);\n");
  }

 private:
  std::string type(const char* role, const char* element) const {
    return concat("subgroup_matrix_", role, "<", element, ", ", size_, ", ", size_, ">");
  }

  std::string load(const char* role, const std::string& array, const std::string& offset, int stride,
                   bool transposed) const {
    return concat("subgroupMatrixLoad<", type(role, "f16"), ", ", transposed ? "col_major" : "row_major", ">(&", array,
                  ", ", offset, ", ", stride, "u)");
  }

  int size_;
};

}  // namespace everygrad::webgpu
