// Generates GLSL fragment shaders for a kernel.
//
// A buffer is a texture whose width is a power of two. Each texel is four 32-bit integers, which hold the bits of any
// dtype, so the pool can reuse a texture for another dtype. Sizes and strides are uniforms, so many kernels share one
// source.
//
// A fragment shader has no shared memory, and its time goes mostly to fetching texels. So the shaders for large kernels
// use all that each fetch brings, as often as they can.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "backends/kernel.h"
#include "backends/webgl/tiling.h"

namespace everygrad::webgl {

struct Shader {
  /// GLSL ES 3.00. It samples buffers through the array `t`, and a Gemm's tiles through `tiles`.
  std::string source;
  /// The kernel's buffer for each element of `t`.
  std::vector<int> sampled;
  /// The uniform block, as 32-bit words. The caller fills in the textures' widths and the parameters for each run.
  std::vector<uint32_t> words;
  /// Pairs of an index in `words` and the kernel's parameter that goes there.
  std::vector<std::pair<int, int>> params;
  /// Pairs of an index in `words` and a buffer. The base-2 logarithm of the width of its texture goes there.
  std::vector<std::pair<int, int>> widths;
};

/// Runs a Loop, or a Gemm as a Loop. `kernel` must have one store, to a buffer that it does not load.
Shader loop_shader(const backend::Kernel& kernel);

/// The first draw of a large Gemm, which computes its tiles.
Shader tile_shader(const backend::Kernel& gemm, const Tiling& tiling);

/// The second draw of a large Gemm, which adds up the parts of the tiles, and runs the epilogue on those sums.
Shader epilogue_shader(const backend::Kernel& gemm, const Tiling& tiling);

}  // namespace everygrad::webgl
