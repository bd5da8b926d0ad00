// Winograd's F(4x4, 3x3), for the Gemms that are a 3x3 convolution at a stride of 1, or one of its gradients. Both
// factors are transformed, so that each square of 16 results takes 36 products a channel and not 144.
#pragma once

#include <optional>

#include "backends/cpu/compiled_kernel.h"

namespace everygrad::cpu {

/// Neither gives anything for another Gemm, or for one with too few channels or pixels to pay for the transforms.
std::unique_ptr<CompiledKernel> compile_winograd(const Simd& simd, const backend::Kernel& kernel, int threads);
std::optional<int64_t> winograd_parts(const backend::Kernel& kernel);

}  // namespace everygrad::cpu
