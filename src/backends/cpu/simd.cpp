// Builds the table of SIMD loops (simd.h) from the `-inl.h` files. Highway compiles this file once for each instruction
// set, and dispatches at run time. A wasm build has only one set, and JavaScript picks the build.
#include "backends/cpu/simd.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "backends/cpu/dot_kernels.h"
#include "backends/cpu/inline_lambda.h"

// Compile only for instruction sets that have fixed-size vectors and are worth their code size: AVX-512, AVX2, NEON and
// the baseline. Highway gives better sets lower bits.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  ((HWY_AVX3 - 1) | HWY_SSE4 | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SCALAR)
#define HWY_BROKEN_EMU128 0
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

// EG_KEEP_ROLLED stops the compiler from unrolling a loop, which would enlarge the code and spill registers. V8 unrolls
// small loops itself.
#ifndef EG_KEEP_ROLLED
#ifdef __clang__
#define EG_KEEP_ROLLED _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define EG_KEEP_ROLLED
#endif
#endif

HWY_BEFORE_NAMESPACE();
namespace everygrad::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using backend::ScalarOp;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<int32_t> kIntegers;
constexpr hn::ScalableTag<Word> kWords;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
using Floats = hn::Vec<hn::ScalableTag<float>>;
using Words = hn::Vec<hn::ScalableTag<Word>>;

/// Calls `visit` with each number below `count`, as a compile-time constant.
template <int count, class Visit>
HWY_INLINE void unrolled(Visit visit) {
  if constexpr (count > 0) {
    unrolled<count - 1>(visit);
    visit(std::integral_constant<int, count - 1>());
  }
}

#include "backends/cpu/simd_math-inl.h"

#include "backends/cpu/simd_convert-inl.h"

#include "backends/cpu/simd_block-inl.h"
#include "backends/cpu/simd_gemm-inl.h"
#include "backends/cpu/simd_thin-inl.h"
#include "backends/cpu/simd_winograd-inl.h"

#include "backends/cpu/simd_attention-inl.h"

constexpr const char* set_name() {
#if defined(__wasm_relaxed_simd__)
  return "relaxed SIMD";
#elif HWY_ARCH_WASM
  return "SIMD";
#elif HWY_ARCH_ARM_A64
  return "NEON";
#else
  return nullptr;
#endif
}

/// Whether wasm is running on Arm. Wasm cannot query the CPU, but a NaN that x86 generates is negative, and Arm's is
/// not.
bool runs_on_arm() {
  const volatile float infinity = INFINITY, zero = 0;
  return !std::signbit(infinity * zero);
}

Simd loops() {
  return {.name = set_name() != nullptr ? set_name() : hwy::TargetName(HWY_TARGET),
          .lanes = kLanes,
          .op = block_op,
          .pair = block_pair,
          .reduce = row_reduction,
          .dot = dot_rows,
          .fill = fill_words,
          .load = load_runs,
          .index = index_runs,
          .repeat = repeat_words,
          .store = store_runs,
          .widen = widen,
          .narrow = narrow,
          .view_lines = view_lines,
          .microkernel = microkernel(runs_on_arm()),
          .narrow_microkernel = narrow_microkernel(runs_on_arm()),
          .dot_kernels = kLanes == 16 ? best_dot_kernels() : DotKernels(),
          .multiply_thin = multiply_thin,
          .winograd = kTransforms,
          .attention = kAttentionRows};
}

}  // namespace
}  // namespace everygrad::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace everygrad::cpu {

HWY_EXPORT(loops);

Simd best_simd() { return HWY_DYNAMIC_DISPATCH(loops)(); }

}  // namespace everygrad::cpu
#endif
