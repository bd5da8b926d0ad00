// The layout of workgroup memory in the GEMM shader. It is all that the operand loader and the inner product share:
// the loader writes a tile, and the inner product reads it.
//
// An operand's "outer" axis is the one that is not k: the rows of the left operand, or the columns of the right one.
#pragma once

#include <string>

#include "base/check.h"

namespace everygrad::webgpu {

/// How many values of k a tile holds.
inline constexpr int kTileDepth = 16;

/// One operand's tile in workgroup memory. Each k has a row of vec4s that runs along the outer axis.
///
/// The 16 rows are stored as four groups of four. Browsers clamp every array index that is not a constant, and with
/// this nesting only the group's index varies in the inner loop.
struct WorkgroupTile {
  /// "left" or "right". Every WGSL name that belongs to this operand begins with it.
  const char* name;
  /// The WGSL type of one element.
  const char* element;
  /// The tile's size along the outer axis, in elements.
  int extent;
  /// Unused vec4s at the end of each row.
  int padding;

  std::string declaration() const {
    return concat("var<workgroup> ", name, "_tile: array<array<array<vec4<", element, ">, ", extent / 4 + padding,
                  ">, 4>, 4>;\n");
  }

  /// An expression for the vec4 number `vector` of the row whose k is `4 * k_group + k`.
  std::string at(const std::string& k_group, int k, const std::string& vector) const {
    return concat(name, "_tile[", k_group, "][", k, "][", vector, "]");
  }
};

}  // namespace everygrad::webgpu
