// How a GEMM's work is divided between workgroups and threads, and which divisions suit a given shape.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backends/kernel.h"
#include "backends/webgpu/features.h"
#include "backends/webgpu/gemm_tile.h"

namespace everygrad::webgpu {

/// A GEMM with a longer k is always split into parts.
inline constexpr int64_t kMaxGemmDepth = 16384;

/// All tilings of a GEMM take the same uniforms and add in the same order, so they give the same bits.
struct Tiling {
  /// The block of the result that one workgroup computes.
  int rows, columns;
  /// The share of that block that one thread computes, or on tensor cores one subgroup.
  int share_rows, share_columns;
  /// Whether the loop over a tile's k is unrolled, which runs a little faster and compiles more slowly.
  bool is_unrolled = false;
  /// How many values of k the tiles hold. It varies only on tensor cores.
  int depth = kTileDepth;

  bool operator==(const Tiling&) const = default;
};

/// Whether a GEMM runs on tensor cores. That depends only on the device and the dtypes: one factor must be float16, and
/// the other float16 or quantized.
bool uses_tensor_cores(const backend::Kernel& kernel, const Features& features);

int64_t gemm_workgroups(const backend::Kernel& kernel, const Tiling& tiling);
/// Into how many parts to split k ("split-K"). A later kernel adds the parts' results.
int64_t gemm_parts(const backend::Kernel& kernel, const Features& features);
/// The tilings that may suit `kernel`, the default first.
std::vector<Tiling> tilings_for(const backend::Kernel& kernel, const Features& features);
/// The key under which a tuned tiling is cached. GEMMs of similar size and the same memory layout share a key.
std::string shape_class(const backend::Kernel& kernel, const Features& features);

}  // namespace everygrad::webgpu
