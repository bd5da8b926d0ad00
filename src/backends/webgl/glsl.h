// Generates a GLSL fragment shader for a kernel.
//
// A buffer is a texture whose width is a power of two. Each texel is four 32-bit integers, its "lanes", which hold the
// bits of any dtype. The kernel has one store, and each fragment computes one texel of it. The fragment inverts the
// store's address to find each lane's indices, and evaluates the kernel's program there.
//
// Sizes and strides are uniforms, so many kernels share one source.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "backends/kernel.h"

namespace everygrad::webgl {

/// The elements in a texel.
inline constexpr int kLanes = 4;

struct Shader {
  /// GLSL ES 3.00. It draws into the kernel's last buffer, and samples the others through the array `t`.
  std::string source;
  /// The uniform block, as 32-bit words. The caller fills in the textures' widths and the parameters for each run.
  std::vector<uint32_t> words;
  /// Pairs of an index in `words` and the kernel's parameter that goes there.
  std::vector<std::pair<int, int>> params;
};

/// The index in `Shader::words` for the base-2 logarithm of the width of `buffer`'s texture.
constexpr size_t width_word(size_t buffer) { return 1 + buffer; }

/// `kernel` must be a Loop or a Gemm with one store, to a buffer that it does not load.
Shader generate(const backend::Kernel& kernel);

}  // namespace everygrad::webgl
