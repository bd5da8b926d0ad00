#include "backends/orientation.h"

#include <cstdlib>

namespace everygrad::backend {

bool reduces_by_columns(const Kernel& kernel) {
  if (!kernel.reduces() || kernel.rows() == 1) return false;
  int votes = kernel.dims.back().size < 8 ? 1 : 0;
  for_each_affine(kernel, [&](const Affine& affine) {
    if (!kernel.varies(affine, Role::reduced) || !kernel.varies(affine, Role::kept)) return;
    if (std::abs(kernel.last_stride(affine, Role::kept)) == 1) votes += 2;
    if (std::abs(kernel.last_stride(affine, Role::reduced)) == 1) votes -= 2;
  });
  return votes > 0;
}

}  // namespace everygrad::backend
