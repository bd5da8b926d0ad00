#include "backends/orientation.h"

#include <algorithm>
#include <cstdlib>

namespace everygrad::backend {

bool reduces_only_integers(const Kernel& kernel) {
  return std::ranges::none_of(kernel.program, [](const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::reduce && instruction.type == Type::real;
  });
}

bool reduces_by_columns(const Kernel& kernel) {
  if (!kernel.reduces() || kernel.rows() == 1) return false;
  int votes = kernel.dims.back().size < 8 ? 1 : 0;
  const bool is_integer = reduces_only_integers(kernel);
  for_each_affine(kernel, [&](const Affine& affine) {
    if (!kernel.varies(affine, Role::reduced) || !kernel.varies(affine, Role::kept)) return;
    // The left factor of an integer product is the same in neighbouring columns, so it suits both orientations.
    if (is_integer && kernel.last_stride(affine, Role::kept) == 0) return;
    if (std::abs(kernel.last_stride(affine, Role::kept)) == 1) votes += 2;
    if (std::abs(kernel.last_stride(affine, Role::reduced)) == 1) votes -= 2;
  });
  return votes > 0;
}

}  // namespace everygrad::backend
