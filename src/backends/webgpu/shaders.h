// WGSL for each form of kernel. Sizes and strides are uniforms, so the source depends only on a kernel's structure:
// layers of different sizes, a last smaller batch and sequences of varying length all share their pipelines.
#pragma once

#include <string>
#include <vector>

#include "backends/backend.h"

namespace everygrad::webgpu {

struct Shader {
  std::string source;
  /// A zero, the number of the dispatch's first workgroup, room for the step's parameters, then the sizes and strides.
  std::vector<uint32_t> uniforms;
  /// They may be spread over x and y and over several dispatches in any way, and more may follow the last.
  int64_t workgroups;
};

inline constexpr size_t kFirstWorkgroup = 1, kFirstParam = 2;
/// A Gemm with a longer k is split into parts.
inline constexpr int64_t kMaxGemmDepth = 16384;

/// For Loop and Rows.
Shader loop_shader(const backend::Step& step);
int64_t loop_parts(const backend::Kernel& kernel);

Shader scatter_shader(const backend::Step& step);

/// How a Gemm's result is shared out. Every tiling takes the same uniforms, and gives the same sums.
struct Tiling {
  /// A workgroup's block, and each thread's share of it.
  int rows, columns, thread_rows, thread_columns;
  /// Whether the inner loop is written out, which runs a little faster and compiles more slowly.
  bool is_unrolled = false;

  bool operator==(const Tiling&) const = default;
};

Shader gemm_shader(const backend::Step& step, const Tiling& tiling, uint32_t max_workgroup_bytes);
int64_t gemm_parts(const backend::Kernel& kernel);
/// The tilings that may suit `kernel`, the default first.
std::vector<Tiling> tilings_for(const backend::Kernel& kernel);
/// A name shared by the Gemms that one tiling is likely to suit.
std::string shape_class(const backend::Kernel& kernel);

}  // namespace everygrad::webgpu
