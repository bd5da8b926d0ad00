#include "backends/webgpu/gemm_tiling.h"

#include <algorithm>
#include <bit>
#include <iterator>

#include "backends/webgpu/gemm_loader.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// Fewer workgroups than this leave part of a large GPU idle.
constexpr int64_t kEnoughWorkgroups = 256;

/// The first `kDefaults` fit the registers of any GPU, so they can be used untuned. They are in order of falling size.
/// The others are used only where the tuner finds them faster.
constexpr Tiling kTilings[] = {{64, 64, 8, 8}, {128, 32, 8, 4},      {32, 128, 4, 8},   {64, 64, 4, 4},
                               {32, 32, 4, 4}, {64, 64, 8, 8, true}, {128, 128, 16, 8}, {128, 64, 8, 8}};
constexpr int kDefaults = 5;

/// Whether, along both axes, padding is at most a third of the blocks, or the block is the smallest there is.
bool wastes_little(const Kernel& kernel, const Tiling& tiling) {
  const auto fills = [](int64_t size, int block) { return block == 32 || 2 * round_up(size, block) <= 3 * size; };
  return fills(kernel.extent(Role::row), tiling.rows) && fills(kernel.extent(Role::column), tiling.columns);
}

}  // namespace

int64_t gemm_workgroups(const Kernel& kernel, const Tiling& tiling) {
  return kernel.extent(Role::kept) * kernel.parts * ceil_div(kernel.extent(Role::row), tiling.rows) *
         ceil_div(kernel.extent(Role::column), tiling.columns);
}

// A small result with a long k, as in a weight's gradient, is split until large blocks can fill a large GPU.
int64_t gemm_parts(const Kernel& kernel) {
  const int64_t depth = kernel.extent(Role::reduced);
  const int64_t blocks = gemm_workgroups(kernel, kTilings[0]);
  const int64_t wanted = std::min({6 * kEnoughWorkgroups / blocks, depth / 256, int64_t{256}});
  return std::max({int64_t{1}, wanted, ceil_div(depth, kMaxGemmDepth)});
}

// The default is the largest default tiling that still fills the GPU, or the smallest if none does.
std::vector<Tiling> tilings_for(const Kernel& kernel) {
  const auto suits = [&](const Tiling& tiling) { return wastes_little(kernel, tiling); };
  const auto fills_gpu = [&](const Tiling& tiling) { return gemm_workgroups(kernel, tiling) >= kEnoughWorkgroups; };
  std::vector<Tiling> tilings;
  std::ranges::copy_if(kTilings, std::back_inserter(tilings), suits);
  const auto smallest_default = tilings.begin() + std::count_if(kTilings, kTilings + kDefaults, suits) - 1;
  std::iter_swap(tilings.begin(), std::find_if(tilings.begin(), smallest_default, fills_gpu));
  return tilings;
}

std::string shape_class(const Kernel& kernel) {
  std::string name;
  for (const int64_t size : {kernel.extent(Role::kept) * kernel.parts, kernel.extent(Role::row),
                             kernel.extent(Role::column), kernel.extent(Role::reduced) / kernel.parts}) {
    name += concat(std::bit_ceil(static_cast<uint64_t>(size)), "x");
  }
  for (const int side : {0, 1}) {
    const OperandLayout operand(kernel, side);
    name += concat(operand.along_depth ? "k" : "o", operand.has_bounds() ? "w" : "");
  }
  return concat(name, static_cast<int>(kernel.triangle));
}

}  // namespace everygrad::webgpu
