#include "backends/webgl/tiling.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/integers.h"

namespace everygrad::webgl {
namespace {

using namespace backend;

/// A reduction is split so that no fragment loops more than `kLongestLoop` times, as far as `kMaxPartials` partial
/// results allow.
constexpr int64_t kLongestLoop = 4096, kMaxPartials = 1 << 22;

/// Splits a reduction until `enough` results keep the GPU busy, but into no parts shorter than `shortest`. There are
/// never more parts than elements in a part, because a single fragment combines the parts afterwards.
int64_t split(const Kernel& kernel, int64_t enough, int64_t shortest) {
  const int64_t length = kernel.extent(Role::reduced), rows = kernel.rows();
  const int64_t wanted = std::max(ceil_div(length, kLongestLoop), std::min(enough / rows, length / shortest));
  const auto root = static_cast<int64_t>(std::sqrt(static_cast<double>(length)));
  return std::max<int64_t>(1, std::min({wanted, root, kMaxPartials / rows}));
}

}  // namespace

int log_width_for(int64_t texels) {
  return static_cast<int>(std::bit_width(static_cast<uint64_t>(texels - 1)) + 1) / 2;
}

int64_t loop_parts(const Kernel& kernel) { return split(kernel, 1 << 16, 32); }

std::optional<Tiling> tiling_of(const Kernel& kernel, int layers, int64_t max_texels) {
  if (kernel.form != Form::gemm || kernel.rows() * kernel.extent(Role::reduced) < kFewPoints) return std::nullopt;
  // A line runs the way that the result is stored, so that the epilogue reads whole texels.
  const bool is_transposed = kernel.last_stride(kernel.stores[0].address, Role::row) == 1;
  const Role across = is_transposed ? Role::row : Role::column, down = is_transposed ? Role::column : Role::row;
  const Tiling tiling{.across = across,
                      .down = down,
                      .layers = layers,
                      .batches = kernel.extent(Role::kept),
                      .tiles_down = ceil_div(kernel.extent(down), layers),
                      .tiles_across = ceil_div(kernel.extent(across), kLanes),
                      .parts = split(kernel, 1 << 18, 64)};
  const bool fits = tiling.fragments() <= max_texels && tiling.tiles() * layers * kLanes <= INT32_MAX;
  return fits ? std::optional(tiling) : std::nullopt;
}

}  // namespace everygrad::webgl
