// A kernel as a fragment shader.
//
// A buffer is a texture of four 32-bit integers a texel, which hold the bits of any dtype, in rows whose width is a
// power of two. A fragment makes one texel of the kernel's one store: it inverts the store's address to find each
// element's indices, and evaluates the program there. Sizes and strides are uniforms, so many kernels share a source.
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
  /// Its uniform block, as far as the kernel gives it.
  std::vector<uint32_t> words;
  /// Pairs of a word and the kernel's parameter that belongs there.
  std::vector<std::pair<int, int>> params;
};

/// The word that must hold the base-2 logarithm of the width of the texture of `buffer`.
constexpr size_t width_word(size_t buffer) { return 1 + buffer; }

/// For a Loop or Gemm with one store, to a buffer that it does not load.
Shader generate(const backend::Kernel& kernel);

}  // namespace everygrad::webgl
