#include "backends/webgpu/gemm_tiling.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>

#include "backends/webgpu/gemm_operand.h"
#include "backends/webgpu/gemm_tensor_cores.h"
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

/// With this many multiply-adds, unrolling gains more than it costs in compiling.
constexpr int64_t kMinUnrolledWork = int64_t{1} << 29;

/// Whether, along both axes, padding is at most a third of the blocks, or the block is the smallest there is.
bool wastes_little(const Kernel& kernel, const Tiling& tiling) {
  const auto fills = [](int64_t size, int block) { return block == 32 || 2 * round_up(size, block) <= 3 * size; };
  return fills(kernel.extent(Role::row), tiling.rows) && fills(kernel.extent(Role::column), tiling.columns);
}

int64_t thread_parts(const Kernel& kernel) {
  const int64_t blocks = gemm_workgroups(kernel, kTilings[0]);
  if (2 * blocks >= 3 * kEnoughWorkgroups) return 1;
  return std::min({4 * kEnoughWorkgroups / blocks, kernel.extent(Role::reduced) / 256, int64_t{256}});
}

/// The tilings for tensor cores with matrices of 16x16, in order of falling size.
constexpr Tiling kMatrixTilings[] = {{128, 128, 64, 64, true, 64},
                                     {128, 128, 32, 64, true, 64},
                                     {256, 64, 64, 64, true, 64},
                                     {64, 64, 32, 32, true, 64},
                                     {32, 32, 16, 16, true, 256}};
/// Tensor cores are so fast that about one workgroup for each core of a large GPU is enough.
constexpr int64_t kEnoughMatrixWorkgroups = 96;

/// Returns the tilings for tensor cores that the device can run, and that waste little. Their tiles are no deeper than
/// k needs, or than workgroup memory holds.
std::vector<Tiling> matrix_tilings(const Kernel& kernel, const Features& features) {
  const bool left = GemmOperand(kernel, 0, 8).along_depth(), right = GemmOperand(kernel, 1, 8).along_depth();
  // Lavapipe, whose matrices are 8x8, takes seconds to compile each few of a tile's products.
  const int64_t depth = features.matrix_size == 8 ? 8 : ceil_div(kernel.extent(Role::reduced), kernel.parts);
  std::vector<Tiling> tilings;
  for (Tiling tiling : kMatrixTilings) {
    if (!wastes_little(kernel, tiling)) continue;
    for (int* size : {&tiling.rows, &tiling.columns, &tiling.share_rows, &tiling.share_columns, &tiling.depth}) {
      *size = *size * features.matrix_size / 16;
    }
    std::optional<Tiling> chosen;
    for (; tiling.depth >= features.matrix_size && (!chosen || tiling.depth >= depth); tiling.depth /= 2) {
      if (MatrixProduct(tiling, features, left, right).fits(features)) chosen = tiling;
    }
    if (chosen) tilings.push_back(*chosen);
  }
  return tilings;
}

/// Splits k until the largest blocks fill the GPU. Each part keeps several deep tiles, since the sum of the parts costs
/// another kernel.
int64_t matrix_parts(const Kernel& kernel, const Features& features) {
  const Tiling largest = matrix_tilings(kernel, features).front();
  const int64_t blocks = gemm_workgroups(kernel, largest);
  if (blocks >= kEnoughMatrixWorkgroups) return 1;
  return std::min(256 / blocks, kernel.extent(Role::reduced) / (int64_t{12} * largest.depth));
}

/// The default is the largest tiling that fills the GPU. With a short k the epilogue takes most of the time, and small
/// blocks hide its reads and writes best.
void put_matrix_default_first(const Kernel& kernel, std::vector<Tiling>& tilings) {
  const int64_t depth = kernel.extent(Role::reduced) / kernel.parts;
  const auto suits = [&](const Tiling& tiling) {
    const bool is_amortized =
        depth >= 512 || (depth > 128 ? tiling.share_rows < 64 : tiling.rows * tiling.columns <= 64 * 64);
    return is_amortized && gemm_workgroups(kernel, tiling) >= kEnoughMatrixWorkgroups;
  };
  std::iter_swap(tilings.begin(), std::find_if(tilings.begin(), tilings.end() - 1, suits));
}

}  // namespace

bool uses_tensor_cores(const Kernel& kernel, const Features& features) {
  const Binding &left = kernel.buffers[kernel.factor(0).buffer], &right = kernel.buffers[kernel.factor(1).buffer];
  const auto is_float16 = [](const Binding& factor) {
    return factor.dtype == DType::float16 && !factor.is_quantized();
  };
  return features.matrix_size > 0 && ((is_float16(left) && (is_float16(right) || right.is_quantized())) ||
                                      (left.is_quantized() && is_float16(right)));
}

int64_t gemm_workgroups(const Kernel& kernel, const Tiling& tiling) {
  return kernel.extent(Role::kept) * kernel.parts * ceil_div(kernel.extent(Role::row), tiling.rows) *
         ceil_div(kernel.extent(Role::column), tiling.columns);
}

// A small result with a long k, as in a weight's gradient, is split until large blocks can fill a large GPU.
int64_t gemm_parts(const Kernel& kernel, const Features& features) {
  const int64_t wanted = uses_tensor_cores(kernel, features) ? matrix_parts(kernel, features) : thread_parts(kernel);
  return std::max({int64_t{1}, wanted, ceil_div(kernel.extent(Role::reduced), kMaxGemmDepth)});
}

// The default is the largest default tiling that still fills the GPU, or the smallest if none does.
std::vector<Tiling> tilings_for(const Kernel& kernel, const Features& features) {
  if (uses_tensor_cores(kernel, features)) {
    std::vector<Tiling> tilings = matrix_tilings(kernel, features);
    put_matrix_default_first(kernel, tilings);
    return tilings;
  }
  const auto suits = [&](const Tiling& tiling) {
    const uint32_t bytes = 4 * kTileDepth * (tiling.rows + tiling.columns) + kNf4TableBytes;
    return wastes_little(kernel, tiling) && bytes <= features.max_workgroup_bytes;
  };
  const auto fills_gpu = [&](const Tiling& tiling) { return gemm_workgroups(kernel, tiling) >= kEnoughWorkgroups; };
  std::vector<Tiling> tilings;
  std::ranges::copy_if(kTilings, std::back_inserter(tilings), suits);
  const auto smallest_default = tilings.begin() + std::count_if(kTilings, kTilings + kDefaults, suits) - 1;
  std::iter_swap(tilings.begin(), std::find_if(tilings.begin(), smallest_default, fills_gpu));
  if (kernel.rows() * kernel.extent(Role::reduced) >= kMinUnrolledWork) {
    Tiling unrolled = tilings.front();
    unrolled.is_unrolled = true;
    std::erase(tilings, unrolled);
    tilings.front() = unrolled;
  }
  return tilings;
}

std::string shape_class(const Kernel& kernel, const Features& features) {
  std::string name = uses_tensor_cores(kernel, features) ? "matrix " : "";
  for (const int64_t size : {kernel.extent(Role::kept) * kernel.parts, kernel.extent(Role::row),
                             kernel.extent(Role::column), kernel.extent(Role::reduced) / kernel.parts}) {
    name += concat(std::bit_ceil(static_cast<uint64_t>(size)), "x");
  }
  for (const int side : {0, 1}) {
    const GemmOperand operand(kernel, side, 4);
    name += concat(operand.along_depth() ? "k" : "o", operand.has_bounds() ? "w" : "");
  }
  return concat(name, static_cast<int>(kernel.triangle));
}

}  // namespace everygrad::webgpu
