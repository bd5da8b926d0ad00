// Generates WGSL for each form of kernel.
//
// Sizes and strides are uniforms, so the source depends only on a kernel's structure. Layers of different sizes, a
// smaller last batch and sequences of varying length therefore share their pipelines.
#pragma once

#include <string>
#include <vector>

#include "backends/backend.h"
#include "backends/webgpu/features.h"
#include "backends/webgpu/gemm_tiling.h"

namespace everygrad::webgpu {

struct Shader {
  std::string source;
  /// In order: a zero, the index of the dispatch's first workgroup, room for the step's parameters, and then the sizes
  /// and strides.
  std::vector<uint32_t> uniforms;
  /// How many workgroups the shader needs. The caller may spread them over x and y and over several dispatches in any
  /// way. Extra workgroups after the last are harmless.
  int64_t workgroups;
};

/// Positions in `Shader::uniforms`.
inline constexpr size_t kFirstWorkgroup = 1, kFirstParam = 2;

/// For Loop and Rows.
Shader loop_shader(const backend::Step& step);
/// Into how many parts to split a Loop's reductions.
int64_t loop_parts(const backend::Kernel& kernel);

Shader scatter_shader(const backend::Step& step);

/// With larger heads, a thread's sums would not fit its registers.
inline constexpr int64_t kMaxAttentionSize = 128;
Shader attention_shader(const backend::Step& step, const Features& features, bool is_software);

Shader gemm_shader(const backend::Step& step, const Tiling& tiling, uint32_t max_workgroup_bytes);

}  // namespace everygrad::webgpu
