// Winograd's algorithm F(4x4, 3x3), for GEMMs that are a 3x3 convolution at a stride of 1, or one of its two gradients.
// Both operands are transformed, so that a 4x4 tile of outputs takes 36 multiplications for each channel instead of
// 144.
#pragma once

#include <optional>

#include "backends/cpu/compiled_kernel.h"

namespace everygrad::cpu {

/// Both return nothing for any other GEMM, and for one with too few channels or pixels to repay the transforms.
std::unique_ptr<CompiledKernel> compile_winograd(const Simd& simd, const backend::Kernel& kernel, int threads);
std::optional<int64_t> winograd_parts(const backend::Kernel& kernel);

}  // namespace everygrad::cpu
