// The layout of workgroup memory in the GEMM shader. It is all that the operand loader and the inner product share:
// the loader writes a tile, and the inner product reads it.
#pragma once

#include <string>

#include "base/check.h"

namespace everygrad::webgpu {

/// How many values of k a tile holds.
inline constexpr int kTileDepth = 16;

/// One operand's tile in workgroup memory. Each k has a row of vec4s that runs along the outer axis. They are
/// float32 whatever the operand's dtype, so that each element is widened once and not at each use.
///
/// The 16 rows are stored as four groups of four. Browsers clamp every array index that is not a constant, and with
/// this nesting only the group's index varies in the inner loop.
struct WorkgroupTile {
  /// The name of its operand.
  const char* name;
  /// The tile's size along the outer axis, in elements.
  int extent;
  /// Unused vec4s at the end of each row.
  int padding;

  std::string declaration() const {
    return concat("var<workgroup> ", name, "_tile: array<array<array<vec4<f32>, ", extent / 4 + padding,
                  ">, 4>, 4>;\n");
  }

  /// An expression for the vec4 number `vector` of the row whose k is `4 * k_group + k`.
  std::string at(const std::string& k_group, int k, const std::string& vector) const {
    return concat(name, "_tile[", k_group, "][", k, "][", vector, "]");
  }
};

}  // namespace everygrad::webgpu
