#include "backends/axes.h"

#include <algorithm>

#include "backends/kernel.h"

namespace everygrad::backend {

Axes::Axes(const Kernel& gemm, int side) {
  const Instruction& load = gemm.factor(side);
  for (size_t d = 0; d < gemm.dims.size(); ++d) {
    const Role role = gemm.dims[d].role;
    if (role == (side == 0 ? Role::column : Role::row)) continue;
    AxisDim dim{static_cast<int32_t>(gemm.dims[d].size), {static_cast<int32_t>(load.address.strides[d]), {}}};
    for (size_t b = 0; b < load.bounds.size(); ++b) {
      dim.step.positions[b] = static_cast<int32_t>(load.bounds[b].position.strides[d]);
    }
    Axis& axis = role == Role::kept ? batch : role == Role::reduced ? depth : outer;
    if (!axis.empty() && axis.back().step == moved({}, dim.step, dim.size)) {
      axis.back() = {axis.back().size * dim.size, dim.step};
    } else {
      axis.push_back(dim);
    }
  }
  if (outer.empty()) outer.push_back({1, {}});
}

bool is_thin(const Kernel& gemm) {
  constexpr int64_t kMostRows = 4, kLeastColumns = 16, kDepthGrain = 32, kMostDepth = 1 << 16;
  const int64_t depth = gemm.extent(Role::reduced);
  if (gemm.extent(Role::row) > kMostRows || gemm.extent(Role::column) < kLeastColumns || depth % kDepthGrain != 0 ||
      depth > kMostDepth || gemm.triangle != Triangle::none) {
    return false;
  }
  return std::ranges::all_of(std::array{0, 1}, [&](int side) {
    const Axes axes(gemm, side);
    return gemm.factor(side).bounds.empty() && axes.outer.size() == 1 && run_length(axes.depth) == depth;
  });
}

}  // namespace everygrad::backend
