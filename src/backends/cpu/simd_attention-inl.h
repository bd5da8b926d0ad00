// The loops of attention_rows.h. simd.cpp includes this once for each instruction set.

/// Returns `vector`, with `fill` in the lanes from `count` on.
HWY_INLINE Floats first_lanes(Floats vector, int count, Floats fill) {
  return count >= kLanes ? vector : hn::IfThenElse(hn::FirstN(kFloats, count), vector, fill);
}

HWY_INLINE void zero_margins(float* values, int count) {
  static_assert(kZeroMargin >= kMaxTileRows);
  const hn::CappedTag<float, kZeroMargin> tag;
  for (size_t i = 0; i < kZeroMargin; i += hn::MaxLanes(tag)) {
    hn::StoreU(hn::Zero(tag), tag, values - kZeroMargin + i);
    hn::StoreU(hn::Zero(tag), tag, values + count + i);
  }
}

void mask_dots(float* dots, int count, float scale, const Word* mask, bool is_bool) {
  const Floats factor = hn::Set(kFloats, scale), hidden = splat(-INFINITY);
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) {
    const Floats score = hn::Mul(hn::LoadU(kFloats, dots + i), factor);
    const Words bits = load_bits(mask + i);
    const auto is_hidden = hn::RebindMask(kFloats, hn::Eq(bits, hn::Zero(kWords)));
    const Floats masked = is_bool ? select_lanes(is_hidden, hidden, score) : hn::Add(score, hn::BitCast(kFloats, bits));
    hn::StoreU(masked, kFloats, dots + i);
  }
}

float weigh_dots(float* dots, int count, float scale, float& peak) {
  const Floats factor = hn::Set(kFloats, scale), hidden = splat(-INFINITY);
  const auto score_at = [&](int i) EG_INLINE_LAMBDA {
    return first_lanes(hn::Mul(hn::LoadU(kFloats, dots + i), factor), count - i, hidden);
  };
  // The peak ignores a NaN, which reaches the result through its own weight.
  Floats largest = hn::Set(kFloats, peak);
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) {
    const Floats score = score_at(i);
    largest = select_lanes(hn::Gt(score, largest), score, largest);
  }
  peak = hn::GetLane(hn::MaxOfLanes(kFloats, largest));

  // If every score is -infinity, the weights are 0.
  const Floats shift = hn::Set(kFloats, peak == -INFINITY ? 0 : peak);
  Floats total = hn::Zero(kFloats);
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) {
    const Floats weight = exp(hn::Sub(score_at(i), shift));
    total = hn::Add(total, weight);
    hn::StoreU(weight, kFloats, dots + i);
  }
  zero_margins(dots, count);
  return hn::GetLane(hn::SumOfLanes(kFloats, total));
}

void differentiate_dots(float* dots, float* grads, int count, float scale, float logsumexp, float delta) {
  const Floats factor = hn::Set(kFloats, scale), shift = hn::Set(kFloats, logsumexp), mean = hn::Set(kFloats, delta);
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) {
    const Floats score = hn::Mul(hn::LoadU(kFloats, dots + i), factor);
    const Floats weight = exp(first_lanes(hn::Sub(score, shift), count - i, splat(-INFINITY)));
    hn::StoreU(weight, kFloats, dots + i);
    hn::StoreU(hn::Mul(weight, hn::Sub(hn::LoadU(kFloats, grads + i), mean)), kFloats, grads + i);
  }
  zero_margins(dots, count);
  zero_margins(grads, count);
}

void drop_values(float* values, int count, const Dropout& dropout, Word position) {
  const Words key0 = hn::Set(kWords, dropout.key0), key1 = hn::Set(kWords, dropout.key1);
  const auto threshold = hn::Set(kIntegers, dropout.threshold);
  const Floats keep_scale = hn::Set(kFloats, dropout.keep_scale);
  Words positions = hn::Add(hn::Iota(kWords, 0), hn::Set(kWords, position));
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes, positions = hn::Add(positions, hn::Set(kWords, kLanes))) {
    const auto bits = hn::BitCast(kIntegers, apply<ScalarOp::random>(positions, key0, key1));
    const Floats kept = hn::IfThenElseZero(hn::RebindMask(kFloats, hn::Gt(bits, threshold)), keep_scale);
    hn::StoreU(hn::Mul(hn::LoadU(kFloats, values + i), kept), kFloats, values + i);
  }
}

void scale_values(float* values, int count, float factor) {
  const Floats factors = hn::Set(kFloats, factor);
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes)
    hn::StoreU(hn::Mul(hn::LoadU(kFloats, values + i), factors), kFloats, values + i);
}

constexpr AttentionRows kAttentionRows{mask_dots, weigh_dots, differentiate_dots, drop_values, scale_values};
