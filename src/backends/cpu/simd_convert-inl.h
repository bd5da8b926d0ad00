// Conversions between words and the narrower encodings of elements.h. simd.cpp includes this once for each instruction
// set.
//
// Where the CPU has no instructions for float16, its conversions are float32 arithmetic. None of that arithmetic makes
// a subnormal float32, which is very slow on some CPUs.

constexpr hn::Rebind<uint16_t, hn::ScalableTag<float>> kHalves;
constexpr hn::Rebind<uint8_t, hn::ScalableTag<float>> kBytes;
using Halves = hn::Vec<hn::Rebind<uint16_t, hn::ScalableTag<float>>>;

HWY_INLINE Words load_bits(const Word* from) { return hn::LoadU(kWords, from); }
HWY_INLINE void store_bits(Words bits, Word* to) { hn::StoreU(bits, kWords, to); }

template <class V>
HWY_INLINE Words as_bits(V vector) {
  return hn::BitCast(kWords, vector);
}
HWY_INLINE Floats as_floats(Words bits) { return hn::BitCast(kFloats, bits); }
HWY_INLINE Words sign_of(Words bits) { return hn::And(bits, splat_bits(0x80000000)); }
/// Packs words that are below 2^16.
HWY_INLINE Halves as_halves(Words bits) { return hn::DemoteTo(kHalves, hn::BitCast(kIntegers, bits)); }

#if HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_F16C))

constexpr hn::Rebind<hwy::float16_t, hn::ScalableTag<float>> kFloat16s;

HWY_INLINE Floats from_float16(Halves halves) { return hn::PromoteTo(kFloats, hn::BitCast(kFloat16s, halves)); }
HWY_INLINE Halves to_float16(Floats x) { return hn::BitCast(kHalves, hn::DemoteTo(kFloat16s, x)); }
HWY_INLINE Floats round_float16(Floats x) { return from_float16(to_float16(x)); }

#else

HWY_INLINE Floats from_float16(Halves halves) {
  const hn::RebindToSigned<hn::DFromV<Halves>> signed_halves;
  // Setting the exponent's three new bits turns float16's largest exponent into float32's, so infinity and NaN carry
  // over. The multiplication then corrects the exponent of every other number.
  const Words shifted = as_bits(hn::ShiftLeft<13>(hn::PromoteTo(kIntegers, hn::BitCast(signed_halves, halves))));
  const Words sign = sign_of(shifted);
  const Floats normal = hn::Mul(as_floats(hn::Or(hn::Xor(shifted, sign), splat_bits(0x70000000))), splat(0x1p-112F));
  // A subnormal has no leading one, and the next exponent. Its formula gives the smaller result only for subnormals.
  const Floats subnormal = madd(normal, splat(2), splat(-0x1p-14F));
  return as_floats(hn::Or(as_bits(hn::Min(normal, subnormal)), sign));
}

/// The power of two near which floats are as far apart as the float16s near `magnitude`. Adding it rounds `magnitude`.
HWY_INLINE Floats float16_rounder(Floats magnitude) {
  const Floats power = as_floats(hn::And(as_bits(magnitude), splat_bits(0x7f800000)));
  return hn::Mul(hn::Min(hn::Max(power, splat(0x1p-14F)), splat(0x1p16F)), splat(0x1p13F));
}

HWY_INLINE Halves to_float16(Floats x) {
  const Floats magnitude = hn::Min(hn::Abs(x), splat(0x1p16F)), rounder = float16_rounder(magnitude);
  // The sum's low bits are the rounded significand. Its leading one carries into the exponent.
  const Words significand = hn::Sub(as_bits(hn::Add(magnitude, rounder)), as_bits(rounder));
  const Words exponent = hn::ShiftRight<13>(hn::Sub(as_bits(rounder), as_bits(splat(0x1p-1F))));
  const Words number =
      select_lanes(hn::RebindMask(kWords, hn::IsNaN(x)), splat_bits(0x7e00), hn::Add(exponent, significand));
  return as_halves(hn::Or(number, hn::ShiftRight<16>(sign_of(as_bits(x)))));
}

HWY_INLINE Floats round_float16(Floats x) {
  const Words sign = sign_of(as_bits(x));
  const Floats magnitude = as_floats(hn::Xor(as_bits(x), sign)), rounder = float16_rounder(magnitude);
  const Floats rounded = hn::Sub(hn::Add(magnitude, rounder), rounder);
  // Scaling up overflows exactly where float16 does.
  return as_floats(hn::Or(as_bits(hn::Mul(hn::Mul(rounded, splat(0x1p112F)), splat(0x1p-112F))), sign));
}

#endif

/// Returns words whose upper halves are the nearest bfloat16s.
HWY_INLINE Words bfloat16_in_upper_half(Floats x) {
  const Words is_odd = hn::ShiftRight<31>(hn::ShiftLeft<15>(as_bits(x)));
  const Words rounded = hn::Add(hn::Add(as_bits(x), splat_bits(0x7fff)), is_odd);
  return select_lanes(hn::RebindMask(kWords, hn::IsNaN(x)), splat_bits(0x7fc00000), rounded);
}

HWY_INLINE Words from_bfloat16(Halves halves) { return hn::ShiftLeft<16>(hn::PromoteTo(kWords, halves)); }
HWY_INLINE Halves to_bfloat16(Floats x) { return as_halves(hn::ShiftRight<16>(bfloat16_in_upper_half(x))); }
HWY_INLINE Words round_bfloat16(Floats x) { return hn::And(bfloat16_in_upper_half(x), splat_bits(0xffff0000)); }

/// Converts whole vectors of `in` until `count` elements are done.
template <class T, class Convert>
HWY_INLINE void widen_vectors(Word* out, const T* in, int count, Convert convert) {
  const hn::Rebind<T, hn::ScalableTag<float>> tag;
  EG_KEEP_ROLLED
  for (const T* end = in + count; in < end; in += kLanes, out += kLanes) {
    store_bits(as_bits(convert(hn::LoadU(tag, in))), out);
  }
}

void widen_int8(Word* out, const Elements& from, size_t first, int count) {
  constexpr size_t kBlock = backend::block_size(backend::Quantization::int8);
  const hn::Rebind<int8_t, hn::ScalableTag<float>> tag;
  // Each step converts a block's worth of codes. If it starts inside a block, the next step overwrites the excess.
  EG_KEEP_ROLLED
  for (size_t at = first, end = first + count; at < end; at = (at / kBlock + 1) * kBlock) {
    const Floats scale = hn::Set(kFloats, from.scales[at / kBlock]);
    const int8_t* codes = from.as<int8_t>() + at;
    Word* to = out + (at - first);
    unrolled<kBlock / kLanes>([&](int i) EG_INLINE_LAMBDA {
      const Floats levels = hn::ConvertTo(kFloats, hn::PromoteTo(kIntegers, hn::LoadU(tag, codes + i * kLanes)));
      store_bits(as_bits(hn::Mul(levels, scale)), to + i * kLanes);
    });
  }
}

/// Table b holds byte b of each NF4 level, so that a byte shuffle looks up that byte for 16 codes at once.
constexpr auto kNf4Tables = [] {
  std::array<std::array<uint8_t, 16>, 4> tables{};
  for (size_t b = 0; b < 4; ++b) {
    for (size_t code = 0; code < 16; ++code) {
      tables[b][code] = static_cast<uint8_t>(std::bit_cast<Word>(backend::kNf4Levels[code]) >> 8 * b);
    }
  }
  return tables;
}();

void widen_nf4(Word* out, const Elements& from, size_t first, int count) {
  constexpr size_t kBlock = backend::block_size(backend::Quantization::nf4), kStep = 32;
  const hn::FixedTag<uint8_t, 16> bytes;
  const hn::FixedTag<uint16_t, 8> pairs;
  const hn::FixedTag<float, 4> four;
  using Bytes = hn::Vec<hn::FixedTag<uint8_t, 16>>;
  const auto table = [&](size_t b) EG_INLINE_LAMBDA { return hn::LoadU(bytes, kNf4Tables[b].data() + opaque_zero()); };
  const Bytes tables[4] = {table(0), table(1), table(2), table(3)};
  const Bytes low_bits = hn::Set(bytes, static_cast<uint8_t>(15 | opaque_zero()));

  // Stores the 16 elements with these codes.
  const auto unpack = [&](Bytes codes, auto scale, float* to) EG_INLINE_LAMBDA {
    Bytes parts[4];
    unrolled<4>([&](int b) EG_INLINE_LAMBDA { parts[b] = look_up_bytes(tables[b], codes); });
    const auto store_eight = [&](Bytes low_halves, Bytes high_halves, float* eight) EG_INLINE_LAMBDA {
      const auto low = hn::BitCast(pairs, low_halves), high = hn::BitCast(pairs, high_halves);
      hn::StoreU(hn::Mul(hn::BitCast(four, hn::InterleaveLower(pairs, low, high)), scale), four, eight);
      hn::StoreU(hn::Mul(hn::BitCast(four, hn::InterleaveUpper(pairs, low, high)), scale), four, eight + 4);
    };
    store_eight(hn::InterleaveLower(bytes, parts[0], parts[1]), hn::InterleaveLower(bytes, parts[2], parts[3]), to);
    store_eight(hn::InterleaveUpper(bytes, parts[0], parts[1]), hn::InterleaveUpper(bytes, parts[2], parts[3]), to + 8);
  };

  const auto* packed = from.as<uint8_t>();
  size_t at = first;
  if (at % 2 != 0) {
    out[0] = std::bit_cast<Word>(backend::kNf4Levels[packed[at / 2] & 15] * from.scales[at / kBlock]);
    ++at;
  }
  // As for int8, a step that starts inside a group of `kStep` writes too much, and the next step overwrites the excess.
  EG_KEEP_ROLLED
  for (const size_t end = first + count; at < end; at = (at / kStep + 1) * kStep) {
    const auto scale = hn::Set(four, from.scales[at / kBlock]);
    const Bytes both = hn::LoadU(bytes, packed + at / 2);
    const Bytes even = hn::And(hn::BitCast(bytes, hn::ShiftRight<4>(hn::BitCast(pairs, both))), low_bits);
    const Bytes odd = hn::And(both, low_bits);
    float* to = reinterpret_cast<float*>(out + (at - first));
    unpack(hn::InterleaveLower(bytes, even, odd), scale, to);
    unpack(hn::InterleaveUpper(bytes, even, odd), scale, to + 16);
  }
}

HWY_NOINLINE void widen(Word* out, const Elements& from, ptrdiff_t first, int count) {
  switch (from.encoding) {
    case Encoding::word:
      return widen_vectors(out, from.as<Word>() + first, count, [](Words words) HWY_ATTR { return words; });
    case Encoding::byte:
      return widen_vectors(out, from.as<uint8_t>() + first, count,
                           [](auto bytes) HWY_ATTR { return hn::PromoteTo(kIntegers, bytes); });
    case Encoding::float16:
      return widen_vectors(out, from.as<uint16_t>() + first, count,
                           [](Halves halves) HWY_ATTR { return from_float16(halves); });
    case Encoding::bfloat16:
      return widen_vectors(out, from.as<uint16_t>() + first, count,
                           [](Halves halves) HWY_ATTR { return from_bfloat16(halves); });
    case Encoding::int8: return widen_int8(out, from, first, count);
    case Encoding::nf4: return widen_nf4(out, from, first, count);
  }
}

/// Converts `count` words, and writes nothing past them.
template <class T, class Convert>
HWY_INLINE void narrow_vectors(T* out, const Word* in, int count, Convert convert) {
  const hn::Rebind<T, hn::ScalableTag<float>> tag;
  T tail[kLanes];
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) {
    hn::StoreU(convert(load_bits(in + i)), tag, i + kLanes <= count ? out + i : tail);
  }
  EG_KEEP_ROLLED
  for (int i = count / kLanes * kLanes; i < count; ++i) out[i] = tail[i % kLanes];
}

void narrow(std::byte* data, Encoding encoding, ptrdiff_t first, const Word* in, int count) {
  switch (encoding) {
    case Encoding::word:
      return narrow_vectors(reinterpret_cast<Word*>(data) + first, in, count,
                            [](Words words) HWY_ATTR { return words; });
    case Encoding::byte:
      return narrow_vectors(reinterpret_cast<uint8_t*>(data) + first, in, count, [](Words words) HWY_ATTR {
        return hn::DemoteTo(kBytes, hn::BitCast(kIntegers, hn::And(words, splat_bits(0xff))));
      });
    case Encoding::float16:
      return narrow_vectors(reinterpret_cast<uint16_t*>(data) + first, in, count,
                            [](Words words) HWY_ATTR { return to_float16(as_floats(words)); });
    case Encoding::bfloat16:
      return narrow_vectors(reinterpret_cast<uint16_t*>(data) + first, in, count,
                            [](Words words) HWY_ATTR { return to_bfloat16(as_floats(words)); });
    case Encoding::int8:
    case Encoding::nf4: HWY_ABORT("a quantized buffer is only loaded");
  }
}
