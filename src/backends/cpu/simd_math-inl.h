// Vectorized transcendental functions. They handle every float, including infinities and NaN. simd.cpp includes this
// once for each instruction set.

/// a * b + c, in one instruction where there is one.
HWY_INLINE Floats madd(Floats a, Floats b, Floats c) {
#ifdef __wasm_relaxed_simd__
  return Floats{wasm_f32x4_relaxed_madd(a.raw, b.raw, c.raw)};
#else
  return hn::MulAdd(a, b, c);
#endif
}

/// `yes` where `mask` holds, and `no` elsewhere, in one instruction where there is one.
template <class Mask, class V>
HWY_INLINE V select_lanes(Mask mask, V yes, V no) {
#ifdef __wasm_relaxed_simd__
  return V{wasm_i32x4_relaxed_laneselect(yes.raw, no.raw, mask.raw)};
#else
  return hn::IfThenElse(mask, yes, no);
#endif
}

/// The larger of the two, or NaN if either is NaN. At a tie it returns `y`.
HWY_INLINE Floats max_or_nan(Floats x, Floats y) {
#if HWY_TARGET == HWY_WASM
  return select_lanes(hn::IsNaN(x), x, Floats{wasm_f32x4_pmax(y.raw, x.raw)});
#else
  return select_lanes(hn::Or(hn::Gt(x, y), hn::IsNaN(x)), x, y);
#endif
}

/// Limits `x` to the range from `low` to `high`. NaN stays NaN.
HWY_INLINE Floats clamp_or_nan(Floats x, Floats low, Floats high) {
#if HWY_TARGET == HWY_WASM
  return Floats{wasm_f32x4_pmin(wasm_f32x4_pmax(x.raw, low.raw), high.raw)};
#else
  return select_lanes(hn::Lt(x, low), low, select_lanes(hn::Gt(x, high), high, x));
#endif
}

/// The bytes of `table` at `indices`, which are below 16.
template <class V>
HWY_INLINE V look_up_bytes(V table, V indices) {
#ifdef __wasm_relaxed_simd__
  return V{wasm_i8x16_relaxed_swizzle(table.raw, indices.raw)};
#else
  return hn::TableLookupBytes(table, indices);
#endif
}

/// Zero. V8 rebuilds a literal vector at each use. So in wasm a constant is combined with a run-time zero, and the
/// result is computed once outside the loop.
HWY_INLINE Word opaque_zero() { return HWY_ARCH_WASM ? kOpaqueZero : 0; }

/// A constant in every lane.
HWY_INLINE Words splat_bits(Word bits) { return hn::Set(kWords, bits | opaque_zero()); }
HWY_INLINE Floats splat(float value) { return hn::BitCast(kFloats, splat_bits(std::bit_cast<Word>(value))); }

/// The polynomial with these coefficients, the constant one first.
template <class... Rest>
HWY_INLINE Floats polynomial(Floats x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(first);
  } else {
    return madd(polynomial(x, rest...), x, splat(first));
  }
}

/// Applies a scalar function lane by lane.
template <class V, class Function>
HWY_INLINE V map_lanes(V a, V b, Function function) {
  const hn::DFromV<V> tag;
  hn::TFromV<V> first[kLanes], second[kLanes];
  hn::StoreU(a, tag, first);
  hn::StoreU(b, tag, second);
  for (int i = 0; i < kLanes; ++i) first[i] = function(first[i], second[i]);
  return hn::LoadU(tag, first);
}

/// With x = n ln 2 + r, this computes 2^(n - 1) times the Taylor series of 2 e^r. A result that is too small for this
/// form is flushed to zero. That also keeps masked attention scores from becoming subnormal, which is very slow on some
/// CPUs.
HWY_INLINE Floats exp(Floats x) {
  // At the lower limit n is -126, and the bits of 2^(n - 1) below are those of zero.
  x = clamp_or_nan(x, splat(-87.3f), splat(89.0f));
  // Adding 1.5 * 2^23 rounds to an integer n, and leaves it in the low bits. The 126 makes those bits the biased
  // exponent of 2^(n - 1).
  const Floats shifter = splat(12582912.0f + 126.0f), shifted = madd(x, splat(1.44269504f), shifter);
  const Floats n = hn::Sub(shifted, shifter);
  const Floats r = madd(n, splat(2.12194440e-4f), madd(n, splat(-0.693359375f), x));
  const Floats series = polynomial(r, 2.0f, 2.0f, 1.0f, 1.0f / 3, 1.0f / 12, 1.0f / 60, 1.0f / 360, 1.0f / 2520);
  const Floats power = hn::BitCast(kFloats, hn::ShiftLeft<23>(hn::BitCast(kIntegers, shifted)));
  return hn::Mul(series, power);
}

HWY_INLINE Floats log(Floats x) {
  const Floats infinity = splat(INFINITY);
  const Floats special =
      hn::IfThenElse(hn::Eq(x, splat(0)), hn::Neg(infinity), hn::IfThenElse(hn::Eq(x, infinity), x, splat(NAN)));
  return hn::IfThenElse(hn::And(hn::Gt(x, splat(0)), hn::Lt(x, infinity)), hn::Log(kFloats, x), special);
}

/// Computes 1 - 2 / (e^2x + 1). Near zero that would lose digits to cancellation, so there it uses the Taylor series.
HWY_INLINE Floats tanh(Floats x) {
  const Floats far = hn::Sub(splat(1), hn::Div(splat(2), hn::Add(exp(hn::Add(x, x)), splat(1))));
  const Floats square = hn::Mul(x, x);
  const Floats near = hn::Mul(x, polynomial(square, 1.0f, -1.0f / 3, 2.0f / 15, -17.0f / 315, 62.0f / 2835));
  return select_lanes(hn::Lt(square, splat(0.09f)), near, far);
}

/// Abramowitz and Stegun's formula 7.1.26, and near zero the Taylor series.
HWY_INLINE Floats erf(Floats x) {
  const Floats square = hn::Mul(x, x), t = hn::Div(splat(1), madd(hn::Abs(x), splat(0.3275911f), splat(1)));
  const Floats tail = polynomial(t, 0.254829592f, -0.284496736f, 1.421413741f, -1.453152027f, 1.061405429f);
  const Floats far = hn::CopySign(hn::Sub(splat(1), hn::Mul(hn::Mul(t, tail), exp(hn::Neg(square)))), x);
  const Floats series = polynomial(square, 1.0f, -1.0f / 3, 1.0f / 10, -1.0f / 42, 1.0f / 216, -1.0f / 1320);
  return select_lanes(hn::Lt(square, splat(0.25f)), hn::Mul(hn::Mul(x, splat(1.12837917f)), series), far);
}

/// Highway's sine and cosine are accurate only for small angles, so large ones use the scalar function `exact`. The
/// choice is made for each lane. A result must not depend on the neighbouring lanes, because those differ with the
/// number of threads.
template <class Exact>
HWY_INLINE Floats for_any_angle(Floats x, Floats if_small, Exact exact) {
  const auto is_small = hn::Lt(hn::Abs(x), splat(8192));
  return hn::AllTrue(kFloats, is_small) ? if_small : select_lanes(is_small, if_small, map_lanes(x, x, exact));
}

HWY_INLINE Floats sin(Floats x) {
  return for_any_angle(x, hn::Sin(kFloats, x), [](float angle, float) { return std::sin(angle); });
}

HWY_INLINE Floats cos(Floats x) {
  return for_any_angle(x, hn::Cos(kFloats, x), [](float angle, float) { return std::cos(angle); });
}
