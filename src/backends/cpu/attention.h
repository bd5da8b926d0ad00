#pragma once

#include <memory>

#include "backends/cpu/compiled_kernel.h"

namespace everygrad::cpu {

/// The largest `key_size` and `value_size`. A key must fit one packed block of a GEMM.
inline constexpr int kMaxAttentionSize = 256;
static_assert(kMaxAttentionSize <= kMaxDepth);

std::unique_ptr<CompiledKernel> compile_attention(const Simd& simd, const backend::Kernel& kernel, int threads);

}  // namespace everygrad::cpu
