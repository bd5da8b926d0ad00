// The transforms of Winograd's F(4x4, 3x3). simd.cpp includes this once for each instruction set.
//
// Along one axis, the algorithm evaluates polynomials at the points 0, a, -a, b, -b and infinity. With this a and b,
// the rounding error is about a quarter of that with the usual 1 and 2, and they take no more instructions.

constexpr float kA = 0.625f, kB = 1.5f, kA2 = kA * kA, kB2 = kB * kB;

/// The input transform, for one row or column of a 6x6 tile of the images.
HWY_INLINE void interpolate(const Floats (&d)[6], Floats (&t)[6]) {
  const Floats even_a = madd(d[2], splat(-kB2), d[4]), odd_a = madd(d[1], splat(-kB2), d[3]);
  const Floats even_b = madd(d[2], splat(-kA2), d[4]), odd_b = madd(d[1], splat(-kA2), d[3]);
  t[0] = madd(madd(d[0], splat(-kB2), d[2]), splat(-kA2), even_a);
  t[1] = madd(odd_a, splat(kA), even_a);
  t[2] = madd(odd_a, splat(-kA), even_a);
  t[3] = madd(odd_b, splat(kB), even_b);
  t[4] = madd(odd_b, splat(-kB), even_b);
  t[5] = madd(odd_a, splat(-kA2), madd(d[3], splat(-kB2), d[5]));
}

/// The interpolation's divisors are folded into the filter transform. These are the factors at 0, at +-a and at +-b.
constexpr float kAtZero = 1 / (kA2 * kB2), kAtA = 1 / (2 * kA2 * (kA2 - kB2)), kAtB = 1 / (2 * kB2 * (kB2 - kA2));

HWY_INLINE Floats times(Floats x, float factor) { return hn::Mul(x, splat(factor)); }

/// Evaluates one row or column at the six points. `count` is 3 for a filter, and 4 for a tile of the outputs' gradient.
template <int count>
HWY_INLINE void evaluate(const Floats (&p)[count], Floats (&t)[6]) {
  const auto at_both = [&](float x, float scale, Floats& plus, Floats& minus) EG_INLINE_LAMBDA {
    Floats even = madd(p[2], splat(x * x), p[0]), odd = p[1];
    if constexpr (count == 3) even = times(even, scale);
    if constexpr (count == 4) odd = madd(p[3], splat(x * x), odd);
    plus = madd(odd, splat(count == 3 ? x * scale : x), even);
    minus = madd(odd, splat(count == 3 ? -x * scale : -x), even);
  };
  t[0] = count == 3 ? times(p[0], kAtZero) : p[0];
  at_both(kA, kAtA, t[1], t[2]);
  at_both(kB, kAtB, t[3], t[4]);
  t[5] = p[count - 1];
}

/// The transpose of `evaluate`. `count` is 4 for a tile of the outputs, and 3 for a filter's gradient.
template <int count>
HWY_INLINE void evaluate_transposed(const Floats (&t)[6], Floats (&p)[count]) {
  constexpr float kScaleA = count == 3 ? kAtA : 1, kScaleB = count == 3 ? kAtB : 1;
  const Floats even_a = hn::Add(t[1], t[2]), odd_a = hn::Sub(t[1], t[2]);
  const Floats even_b = hn::Add(t[3], t[4]), odd_b = hn::Sub(t[3], t[4]);
  p[1] = madd(odd_a, splat(kScaleA * kA), times(odd_b, kScaleB * kB));
  if constexpr (count == 3) {
    p[0] = madd(even_a, splat(kAtA), madd(even_b, splat(kAtB), times(t[0], kAtZero)));
    p[2] = madd(even_a, splat(kAtA * kA2), madd(even_b, splat(kAtB * kB2), t[5]));
  } else {
    p[0] = hn::Add(hn::Add(t[0], even_a), even_b);
    p[2] = madd(even_a, splat(kA2), times(even_b, kB2));
    p[3] = madd(odd_a, splat(kA2 * kA), madd(odd_b, splat(kB2 * kB), t[5]));
  }
}

/// A 2D transform: applies the 1D transform `line` down the columns of a tile, and then along its rows. Each pass
/// touches only a few streams of memory.
template <int from, int to, void (*line)(const Floats (&)[from], Floats (&)[to])>
void transform(const float* const* in, float* const* out, int count) {
  constexpr int kSpan = 64;
  HWY_ALIGN float intermediate[to][from][kSpan];
  for (int first = 0; first < count; first += kSpan) {
    const int span = std::min(kSpan, count - first);
    Floats before[from], after[to];
    EG_KEEP_ROLLED
    for (int column = 0; column < from; ++column) {
      const float* source[from];
      unrolled<from>([&](int i) EG_INLINE_LAMBDA { source[i] = in[i * from + column] + first; });
      EG_KEEP_ROLLED
      for (int at = 0; at < span; at += kLanes) {
        unrolled<from>([&](int i) EG_INLINE_LAMBDA { before[i] = hn::LoadU(kFloats, source[i] + at); });
        line(before, after);
        unrolled<to>([&](int i) EG_INLINE_LAMBDA { hn::Store(after[i], kFloats, intermediate[i][column] + at); });
      }
    }
    EG_KEEP_ROLLED
    for (int row = 0; row < to; ++row) {
      float* target[to];
      unrolled<to>([&](int i) EG_INLINE_LAMBDA { target[i] = out[row * to + i] + first; });
      EG_KEEP_ROLLED
      for (int at = 0; at < span; at += kLanes) {
        unrolled<from>([&](int i) EG_INLINE_LAMBDA { before[i] = hn::Load(kFloats, intermediate[row][i] + at); });
        line(before, after);
        unrolled<to>([&](int i) EG_INLINE_LAMBDA { hn::StoreU(after[i], kFloats, target[i] + at); });
      }
    }
  }
}

constexpr WinogradTransforms kTransforms = {.from_images = transform<6, 6, interpolate>,
                                            .from_filters = transform<3, 6, evaluate<3>>,
                                            .from_outputs = transform<4, 6, evaluate<4>>,
                                            .to_filters = transform<6, 3, evaluate_transposed<3>>,
                                            .to_outputs = transform<6, 4, evaluate_transposed<4>>};
