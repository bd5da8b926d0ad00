// The inner loop of a thin product; see thin_gemm.cpp. simd.cpp includes this once for each instruction set.
//
// It multiplies a vector with several lines at once, and unpacks them in registers. Memory bounds it. So those lines
// are far apart, which gives the CPU several long streams to prefetch.

constexpr int kThinLines = kLanes >= 16 ? 8 : 4;

/// Writes the dot product of each line. `add_step(sum, at, k)` adds the terms of one step, which begins at element `k`
/// of its line and `at` of the buffer.
template <int step, class AddStep>
HWY_INLINE void sum_lines(float* out, const ThinLines& lines, AddStep add_step) {
  const int depth = lines.depth, last = lines.count - 1, gap = last / kThinLines + 1;
  EG_KEEP_ROLLED
  for (int first = 0; first < gap; ++first) {
    const auto line = [&](int i) EG_INLINE_LAMBDA { return std::min(first + i * gap, last); };
    Floats sums[kThinLines];
    ptrdiff_t starts[kThinLines];
    unrolled<kThinLines>([&](int i) EG_INLINE_LAMBDA {
      sums[i] = hn::Zero(kFloats);
      starts[i] = lines.first + line(i) * lines.stride;
    });
    EG_KEEP_ROLLED
    for (int k = 0; k < depth; k += step) {
      unrolled<kThinLines>([&](int i) EG_INLINE_LAMBDA { sums[i] = add_step(sums[i], starts[i] + k, k); });
    }
    unrolled<kThinLines>([&](int i) EG_INLINE_LAMBDA { out[line(i)] = hn::GetLane(hn::SumOfLanes(kFloats, sums[i])); });
  }
}

/// Adds the products of a chunk of `vector` with what `load(at)` gives from `at` on.
template <class Load>
HWY_INLINE Floats add_chunk(Floats sum, const float* vector, ptrdiff_t at, Load load) {
  unrolled<kChunk / kLanes>(
      [&](int v) EG_INLINE_LAMBDA { sum = madd(load(at + v * kLanes), hn::LoadU(kFloats, vector + v * kLanes), sum); });
  return sum;
}

template <class Load>
HWY_INLINE void sum_plain_lines(float* out, const float* vector, const ThinLines& lines, Load load) {
  sum_lines<kChunk>(out, lines, [=](Floats sum, ptrdiff_t at, int k) EG_INLINE_LAMBDA {
    return add_chunk(sum, vector + k, at, load);
  });
}

void sum_int8_lines(float* out, const float* vector, const ThinLines& lines) {
  static_assert(backend::block_size(backend::Quantization::int8) == kChunk);
  const auto* codes = lines.elements.as<int8_t>();
  const float* scales = lines.elements.scales;
  const auto levels = [=](ptrdiff_t at) EG_INLINE_LAMBDA {
    return hn::ConvertTo(kFloats,
                         hn::PromoteTo(kIntegers, hn::LoadU(hn::Rebind<int8_t, hn::ScalableTag<float>>(), codes + at)));
  };
  sum_lines<kChunk>(out, lines, [=](Floats sum, ptrdiff_t at, int k) EG_INLINE_LAMBDA {
    return madd(add_chunk(hn::Zero(kFloats), vector + k, at, levels),
                hn::Set(kFloats, scales[static_cast<size_t>(at) / kChunk]), sum);
  });
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

/// With eight lanes or more, a shuffle of whole floats looks the levels up. A vector of bytes gives one of even
/// elements and one of odd ones, so `vector` is first sorted in the same way, into `scratch`.
void sum_nf4_lines(float* out, const float* vector, const ThinLines& lines, float* scratch) {
  constexpr int kBlock = backend::block_size(backend::Quantization::nf4);
  for (int k = 0; k < lines.depth; k += 2 * kLanes) {
    Floats even, odd;
    hn::LoadInterleaved2(kFloats, vector + k, even, odd);
    hn::StoreU(even, kFloats, scratch + k);
    hn::StoreU(odd, kFloats, scratch + k + kLanes);
  }
  const Floats low = hn::LoadU(kFloats, backend::kNf4Levels),
               high = hn::LoadU(kFloats, backend::kNf4Levels + 16 - kLanes);
  const auto levels = [=](Words codes) EG_INLINE_LAMBDA {
    const auto lanes = hn::IndicesFromVec(kFloats, hn::And(codes, hn::Set(kWords, kLanes - 1)));
    if constexpr (kLanes == 16) return hn::TableLookupLanes(low, lanes);
    const auto is_high = hn::RebindMask(kFloats, hn::TestBit(codes, hn::Set(kWords, 8)));
    return hn::IfThenElse(is_high, hn::TableLookupLanes(high, lanes), hn::TableLookupLanes(low, lanes));
  };
  const auto* packed = lines.elements.as<uint8_t>();
  const float* scales = lines.elements.scales;
  sum_lines<kBlock>(out, lines, [=](Floats sum, ptrdiff_t at, int k) EG_INLINE_LAMBDA {
    Floats block = hn::Zero(kFloats);
    unrolled<kBlock / 2 / kLanes>([&](int v) EG_INLINE_LAMBDA {
      const Words pairs =
          hn::PromoteTo(kWords, hn::LoadU(kBytes, packed + static_cast<size_t>(at) / 2 + ptrdiff_t{v} * kLanes));
      const float* sorted = scratch + k + ptrdiff_t{2} * v * kLanes;
      block = madd(levels(hn::ShiftRight<4>(pairs)), hn::LoadU(kFloats, sorted), block);
      block = madd(levels(pairs), hn::LoadU(kFloats, sorted + kLanes), block);
    });
    return madd(block, hn::Set(kFloats, scales[static_cast<size_t>(at) / kBlock]), sum);
  });
}

#endif

void multiply_thin(float* out, const float* vector, const ThinLines& lines, float* scratch) {
  const Elements& elements = lines.elements;
  const auto has_whole_blocks = [&](backend::Quantization quantization) {
    return (lines.first | lines.stride | lines.depth) % backend::block_size(quantization) == 0;
  };
  const auto* halves = elements.as<uint16_t>();
  switch (elements.encoding) {
    case Encoding::word:
      return sum_plain_lines(out, vector, lines, [floats = elements.as<float>()](ptrdiff_t at) EG_INLINE_LAMBDA {
        return hn::LoadU(kFloats, floats + at);
      });
    case Encoding::bfloat16:
      return sum_plain_lines(out, vector, lines, [=](ptrdiff_t at) EG_INLINE_LAMBDA {
        return as_floats(from_bfloat16(hn::LoadU(kHalves, halves + at)));
      });
    case Encoding::float16:
      if constexpr (kLanes >= 8)
        return sum_plain_lines(out, vector, lines, [=](ptrdiff_t at) EG_INLINE_LAMBDA {
          return from_float16(hn::LoadU(kHalves, halves + at));
        });
      break;
    case Encoding::int8:
      if (has_whole_blocks(backend::Quantization::int8)) return sum_int8_lines(out, vector, lines);
      break;
    case Encoding::nf4:
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
      if (has_whole_blocks(backend::Quantization::nf4)) return sum_nf4_lines(out, vector, lines, scratch);
#endif
    case Encoding::byte: break;
  }
  // Otherwise each line is widened first.
  auto* widened = reinterpret_cast<Word*>(scratch);
  for (int line = 0; line < lines.count; ++line) {
    widen(widened, elements, lines.first + line * lines.stride, lines.depth);
    dot_rows(reinterpret_cast<Word*>(out + line), widened, reinterpret_cast<const Word*>(vector), 1, lines.depth);
  }
}
