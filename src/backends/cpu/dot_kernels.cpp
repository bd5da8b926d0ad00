// Highway compiles this file once for each instruction set that has dot products. It is apart from simd.cpp, whose
// loops would gain nothing from those sets.
#include "backends/cpu/dot_kernels.h"

#include <hwy/base.h>

#include "backends/cpu/inline_lambda.h"

#if HWY_ARCH_X86_64 && (HWY_MAJOR > 1 || HWY_MINOR >= 2)

#include <bit>
#include <cmath>

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/dot_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace everygrad::cpu::HWY_NAMESPACE {
namespace {

#if HWY_TARGET <= HWY_AVX3_DL

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<int32_t> kIntegers;
constexpr hn::ScalableTag<Word> kWords;
constexpr ptrdiff_t kLanes = hn::MaxLanes(kFloats), kRows = kMaxTileRows, kWidth = kMaxTileColumns;
using Floats = hn::Vec<hn::ScalableTag<float>>;
using Integers = hn::Vec<hn::ScalableTag<int32_t>>;

const Word* words_at(const float* floats) { return reinterpret_cast<const Word*>(floats); }

/// Calls `Tile::multiply` for each panel of the strip, with as many vectors as the panel has columns for.
template <class Tile>
void multiply_panels(const RowStrip& strip, const Tile& tile) {
  for (int first = 0; first < strip.columns; first += kWidth) {
    const Word* panel = words_at(strip.right) + first / kWidth * strip.panel_stride;
    float* result = strip.result + first;
    switch ((strip.columns - first + kLanes - 1) / kLanes) {
      case 1: tile.template multiply<1>(strip, panel, result); break;
      case 2: tile.template multiply<2>(strip, panel, result); break;
      case 3: tile.template multiply<3>(strip, panel, result); break;
      default: tile.template multiply<4>(strip, panel, result);
    }
  }
}

#if HWY_NATIVE_DOT_BF16

/// Joins two widened bfloat16s into one word.
template <class V>
HWY_INLINE V pair_of(V first, V second) {
  return hn::Or(hn::ShiftRight<16>(first), second);
}

/// Joins lines 2i and 2i + 1 of `in`, which have `width` words each, into line i of `out`.
template <ptrdiff_t width>
void pair_lines(Word* out, const Word* in, int depth) {
  const hn::CappedTag<Word, width> tag;
  for (ptrdiff_t k = 0; k < depth; k += 2) {
    for (ptrdiff_t i = 0; i < width; i += hn::MaxLanes(tag)) {
      const auto second = k + 1 < depth ? hn::LoadU(tag, in + (k + 1) * width + i) : hn::Zero(tag);
      hn::StoreU(pair_of(hn::LoadU(tag, in + k * width + i), second), tag, out + k / 2 * width + i);
    }
  }
}

void pair_panel(float* panel, int depth) { pair_lines<kWidth>(reinterpret_cast<Word*>(panel), words_at(panel), depth); }

struct Bfloat16Tile {
  /// Pairs up the left operand along k. It is either whole rows, or a panel with all rows side by side.
  Bfloat16Tile(const RowStrip& strip, Word* scratch) : left(scratch) {
    constexpr int kLeftWidth = 8;
    if (strip.left_step == kLeftWidth) {
      pair_lines<kLeftWidth>(scratch, words_at(strip.left[0]), strip.depth);
      row_step = 1;
      pair_step = kLeftWidth;
      return;
    }
    for (ptrdiff_t r = 0; r < kRows; ++r) {
      const Word* in = words_at(strip.left[r]);
      Word* out = scratch + r * row_step;
      for (ptrdiff_t k = 0; k < strip.depth; k += 2 * kLanes) {
        const auto low = hn::LoadU(kWords, in + k), high = hn::LoadU(kWords, in + k + kLanes);
        hn::StoreU(pair_of(hn::ConcatEven(kWords, high, low), hn::ConcatOdd(kWords, high, low)), kWords, out + k / 2);
      }
      if (strip.depth % 2 != 0) out[strip.depth / 2] &= 0xffff;
    }
  }

  template <int vectors>
  HWY_NOINLINE void multiply(const RowStrip& strip, const Word* panel, float* result) const {
    const hn::Repartition<hwy::bfloat16_t, hn::ScalableTag<float>> pairs;
    const ptrdiff_t down = strip.result_stride;
    Floats sums[kRows * vectors];
    const auto place = [&](int i) { return result + i / vectors * down + i % vectors * kLanes; };
    HWY_UNROLL(24)
    for (int i = 0; i < kRows * vectors; ++i) {
      sums[i] = strip.accumulate ? hn::LoadU(kFloats, place(i)) : hn::Zero(kFloats);
    }
    const Word* column = left;
    for (int k = 0; k < strip.depth; k += 2, panel += kWidth, column += pair_step) {
      HWY_UNROLL(24)
      for (int i = 0; i < kRows * vectors; ++i) {
        const auto a = hn::BitCast(pairs, hn::Set(kWords, column[i / vectors * row_step]));
        const auto b = hn::BitCast(pairs, hn::LoadU(kWords, panel + i % vectors * kLanes));
        Floats unused = hn::Zero(kFloats);
        sums[i] = hn::ReorderWidenMulAccumulate(kFloats, a, b, sums[i], unused);
      }
    }
    HWY_UNROLL(24)
    for (int i = 0; i < kRows * vectors; ++i) hn::StoreU(sums[i], kFloats, place(i));
  }

  const Word* left;
  ptrdiff_t row_step = kRowStride, pair_step = 1;
};

void multiply_bfloat16(const RowStrip& strip, Word* scratch) { multiply_panels(strip, Bfloat16Tile(strip, scratch)); }

#endif  // HWY_NATIVE_DOT_BF16

constexpr ptrdiff_t kWordsPerBlock = kInt8Block / kCodesPerWord;

/// Adds to each lane of `sum` the products of four unsigned bytes and four signed ones.
HWY_INLINE Integers add_products(Word unsigned_bytes, const Word* signed_bytes, Integers sum) {
  return hn::SumOfMulQuadAccumulate(kIntegers, hn::BitCast(hn::ScalableTag<uint8_t>(), hn::Set(kWords, unsigned_bytes)),
                                    hn::BitCast(hn::ScalableTag<int8_t>(), hn::LoadU(kWords, signed_bytes)), sum);
}

/// The lines of an int8 panel. The left operand must be unsigned, so 2^15 is added to it. A block's "offset" is what
/// its sum of high bytes must start from to cancel that.
struct Int8Panel {
  explicit Int8Panel(int depth)
      : blocks(depth / kInt8Block), scales(blocks * kWordsPerBlock * kWidth), offsets(scales + blocks * kWidth) {}
  ptrdiff_t blocks, scales, offsets;
};

void add_offsets(float* panel, int depth) {
  const Int8Panel lines(depth);
  for (ptrdiff_t block = 0; block < lines.blocks; ++block) {
    for (ptrdiff_t i = 0; i < kWidth; i += kLanes) {
      Integers sum = hn::Zero(kIntegers);
      for (ptrdiff_t k = 0; k < kWordsPerBlock; ++k) {
        sum = add_products(0x80808080, words_at(panel) + (block * kWordsPerBlock + k) * kWidth + i, sum);
      }
      hn::StoreU(hn::BitCast(kFloats, hn::Neg(sum)), kFloats, panel + lines.offsets + block * kWidth + i);
    }
  }
}

struct Int8Tile {
  /// One block of one row is its integers' high bytes, their low bytes, and their scale.
  static constexpr ptrdiff_t kRowWords = 2 * kWordsPerBlock + 1;

  Int8Tile(const RowStrip& strip, Word* scratch) : left(scratch) {
    for (ptrdiff_t k = 0; k < strip.depth; k += kInt8Block) {
      for (ptrdiff_t r = 0; r < kRows; ++r, scratch += kRowWords) narrow_block(scratch, strip.left[r] + k);
    }
  }

  static HWY_INLINE void narrow_block(Word* out, const float* in) {
    constexpr float kLargest = 32767;
    const hn::Rebind<uint8_t, hn::ScalableTag<float>> bytes;
    const Floats halves[] = {hn::LoadU(kFloats, in), hn::LoadU(kFloats, in + kLanes)};
    // As integers, the magnitudes keep their order, and NaN is the largest.
    const auto magnitudes = hn::Max(hn::BitCast(kWords, hn::Abs(halves[0])), hn::BitCast(kWords, hn::Abs(halves[1])));
    const auto peak = std::bit_cast<float>(hn::ReduceMax(kWords, magnitudes));
    out[2 * kWordsPerBlock] = std::bit_cast<Word>(std::isfinite(peak) ? peak / kLargest : NAN);
    for (ptrdiff_t i = 0; i < 2; ++i) {
      const Integers rounded = hn::NearestInt(hn::Mul(halves[i], hn::Set(kFloats, kLargest / peak)));
      const auto lifted = hn::BitCast(kWords, hn::Add(rounded, hn::Set(kIntegers, 1 << 15)));
      uint8_t* high = reinterpret_cast<uint8_t*>(out) + i * kLanes;
      hn::StoreU(hn::TruncateTo(bytes, hn::ShiftRight<8>(lifted)), bytes, high);
      hn::StoreU(hn::TruncateTo(bytes, lifted), bytes, high + kInt8Block);
    }
  }

  template <int vectors>
  HWY_NOINLINE void multiply(const RowStrip& strip, const Word* panel, float* result) const {
    const Int8Panel lines(strip.depth);
    const ptrdiff_t down = strip.result_stride;
    for (ptrdiff_t block = 0; block < lines.blocks; ++block) {
      const Word *rows = left + block * kRows * kRowWords, *codes = panel + block * kWordsPerBlock * kWidth;
      const auto load_line = [&](ptrdiff_t line, int i) HWY_ATTR {
        return hn::LoadU(kWords, panel + line + block * kWidth + i % vectors * kLanes);
      };
      Integers sums[kRows * vectors];
      const auto add_bytes = [&](const Word* bytes) EG_INLINE_LAMBDA {
        HWY_UNROLL(1)
        for (ptrdiff_t k = 0; k < kWordsPerBlock; ++k) {
          HWY_UNROLL(24)
          for (int i = 0; i < kRows * vectors; ++i) {
            sums[i] =
                add_products(bytes[i / vectors * kRowWords + k], codes + k * kWidth + i % vectors * kLanes, sums[i]);
          }
        }
      };
      HWY_UNROLL(24)
      for (int i = 0; i < kRows * vectors; ++i) sums[i] = hn::BitCast(kIntegers, load_line(lines.offsets, i));
      add_bytes(rows);
      HWY_UNROLL(24)
      for (Integers& sum : sums) sum = hn::ShiftLeft<8>(sum);
      add_bytes(rows + kWordsPerBlock);

      const auto keeps = hn::FirstN(kFloats, strip.accumulate || block > 0 ? kLanes : 0);
      HWY_UNROLL(24)
      for (int i = 0; i < kRows * vectors; ++i) {
        const Floats row_scale = hn::BitCast(kFloats, hn::Set(kWords, rows[(i / vectors + 1) * kRowWords - 1]));
        const Floats scaled =
            hn::Mul(hn::ConvertTo(kFloats, sums[i]), hn::BitCast(kFloats, load_line(lines.scales, i)));
        float* place = result + i / vectors * down + i % vectors * kLanes;
        hn::StoreU(hn::MulAdd(scaled, row_scale, hn::MaskedLoad(keeps, kFloats, place)), kFloats, place);
      }
    }
  }

  const Word* left;
};

void multiply_int8(const RowStrip& strip, Word* scratch) { multiply_panels(strip, Int8Tile(strip, scratch)); }

#endif  // HWY_TARGET <= HWY_AVX3_DL

DotKernels dot_kernels() {
  DotKernels kernels;
#if HWY_TARGET <= HWY_AVX3_DL
  kernels.int8 = {add_offsets, multiply_int8};
#if HWY_NATIVE_DOT_BF16
  // Highway gives this target only to AMD's cores. On Intel's, the kernel has half the speed of float32's.
  kernels.bfloat16 = {pair_panel, multiply_bfloat16};
#endif
#endif
  return kernels;
}

}  // namespace
}  // namespace everygrad::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace everygrad::cpu {

HWY_EXPORT(dot_kernels);

DotKernels best_dot_kernels() { return HWY_DYNAMIC_DISPATCH(dot_kernels)(); }

}  // namespace everygrad::cpu
#endif

#else

everygrad::cpu::DotKernels everygrad::cpu::best_dot_kernels() { return {}; }

#endif
