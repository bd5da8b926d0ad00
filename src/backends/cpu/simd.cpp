// Highway compiles this file once for each instruction set, and dispatches at run time. Under Emscripten there is one
// set, and JavaScript picks the build.
#include "backends/cpu/simd.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

// Only sets whose vectors have a fixed size, and that are worth their code: AVX-512, AVX2, NEON, and the baseline.
// Highway numbers them so that better sets have lower bits.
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

// V8 loses a fifth of its speed when Gemm's inner loop is unrolled.
#undef EG_UNROLL_DEPTH
#if HWY_ARCH_WASM
#define EG_UNROLL_DEPTH _Pragma("clang loop unroll(disable)")
#else
#define EG_UNROLL_DEPTH _Pragma("GCC unroll 2")
#endif

HWY_BEFORE_NAMESPACE();
namespace everygrad::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using backend::ScalarOp;

constexpr hn::ScalableTag<float> kReals;
constexpr hn::ScalableTag<int32_t> kIntegers;
constexpr hn::ScalableTag<Word> kWords;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kReals));
using Real = hn::Vec<hn::ScalableTag<float>>;
using Bits = hn::Vec<hn::ScalableTag<Word>>;

#include "backends/cpu/simd_math-inl.h"

#include "backends/cpu/simd_block-inl.h"
#include "backends/cpu/simd_gemm-inl.h"

constexpr const char* set_name() {
#if defined(__wasm_relaxed_simd__)
  return "relaxed SIMD";
#elif HWY_ARCH_WASM
  return "SIMD";
#else
  return nullptr;
#endif
}

Simd loops() {
  constexpr auto kRows = std::make_integer_sequence<int, kTileRows>();
  return {.name = set_name() != nullptr ? set_name() : hwy::TargetName(HWY_TARGET),
          .op = block_op,
          .mul_add = block_loop<mul_add>,
          .sub_mul = block_loop<sub_mul>,
          .fold = row_fold,
          .fill = fill_words,
          .load = load_runs,
          .index = index_runs,
          .repeat = repeat_words,
          .store = store_runs,
          .tile_rows = kTileRows,
          .tile_columns = kTileColumns,
          .left_panel_width = kLeftPanelWidth,
          .tile_of_rows = tiles<kRowStride, 1>(kRows),
          .tile_of_panel = tiles<1, kLeftPanelWidth>(kRows),
          .pack_left_along = pack_rows,
          .pack_left_across = pack_across<kTileRows, kLeftPanelWidth>,
          .pack_right_along = pack_along,
          .pack_right_across = pack_across<kTileColumns, kTileColumns>};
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
