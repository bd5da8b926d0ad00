// GEMM micro-kernels for instructions that add several narrow products to each 32-bit lane: two of bfloat16, or four of
// bytes. They exist for x86 with AVX-512, and have the register tile and the panel width of its `MicroKernel`.
#pragma once

#include "backends/cpu/simd.h"
#include "backends/quantization.h"

namespace everygrad::cpu {

/// The scratch memory of `DotKernel::multiply`, in words.
inline constexpr int kDotScratch = kMaxTileRows * kRowStride;
/// A word holds this many int8 codes.
inline constexpr int kCodesPerWord = 4;
inline constexpr int kInt8Block = backend::block_size(backend::Quantization::int8);

DotKernels best_dot_kernels();

}  // namespace everygrad::cpu
