// The block interpreter's SIMD loops: one for each scalar op, and those that load, store and reduce blocks. simd.cpp
// includes this once for each instruction set.

/// 1 where `mask` holds, and 0 elsewhere.
template <class Tag, class Mask>
HWY_INLINE Words mask_to_bool(Tag tag, Mask mask) {
  return hn::ShiftRight<31>(as_bits(hn::VecFromMask(tag, mask)));
}

/// The integer hash behind `ScalarOp::random`.
HWY_INLINE Words mix(Words x) {
  x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), hn::Set(kWords, backend::kMix1));
  x = hn::Mul(hn::Xor(x, hn::ShiftRight<13>(x)), hn::Set(kWords, backend::kMix2));
  return hn::Xor(x, hn::ShiftRight<16>(x));
}

template <ScalarOp op>
HWY_INLINE Words apply(Words a, Words b, Words c) {
  const Floats x = hn::BitCast(kFloats, a), y = hn::BitCast(kFloats, b);
  const auto i = hn::BitCast(kIntegers, a), j = hn::BitCast(kIntegers, b);
  switch (op) {
    case ScalarOp::to_bits:
    case ScalarOp::copy: return a;
    case ScalarOp::select: return select_lanes(hn::Eq(a, hn::Zero(kWords)), c, b);
    case ScalarOp::neg: return as_bits(hn::Neg(x));
    case ScalarOp::abs: return as_bits(hn::Abs(x));
    case ScalarOp::floor: return as_bits(hn::Floor(x));
    case ScalarOp::sqrt: return as_bits(hn::Sqrt(x));
    case ScalarOp::exp: return as_bits(exp(x));
    case ScalarOp::log: return as_bits(log(x));
    case ScalarOp::sin: return as_bits(sin(x));
    case ScalarOp::cos: return as_bits(cos(x));
    case ScalarOp::tanh: return as_bits(tanh(x));
    case ScalarOp::erf: return as_bits(erf(x));
    case ScalarOp::round_float16: return as_bits(round_float16(x));
    case ScalarOp::round_bfloat16: return round_bfloat16(x);
    case ScalarOp::to_integer: return as_bits(hn::ConvertTo(kIntegers, hn::IfThenElseZero(hn::Eq(x, x), x)));
    case ScalarOp::add: return as_bits(hn::Add(x, y));
    case ScalarOp::sub: return as_bits(hn::Sub(x, y));
    case ScalarOp::mul: return as_bits(hn::Mul(x, y));
    case ScalarOp::div: return as_bits(hn::Div(x, y));
    case ScalarOp::max: return as_bits(max_or_nan(x, y));
    case ScalarOp::min: return as_bits(hn::IfThenElse(hn::Or(hn::Lt(x, y), hn::IsNaN(x)), x, y));
    case ScalarOp::pow: return as_bits(map_lanes(x, y, [](float p, float q) { return std::pow(p, q); }));
    case ScalarOp::fmod: return as_bits(map_lanes(x, y, [](float p, float q) { return std::fmod(p, q); }));
    case ScalarOp::eq: return mask_to_bool(kFloats, hn::Eq(x, y));
    case ScalarOp::ne: return mask_to_bool(kFloats, hn::Not(hn::Eq(x, y)));
    case ScalarOp::lt: return mask_to_bool(kFloats, hn::Lt(x, y));
    case ScalarOp::le: return mask_to_bool(kFloats, hn::Le(x, y));
    case ScalarOp::to_real: return as_bits(hn::ConvertTo(kFloats, i));
    case ScalarOp::iadd: return hn::Add(a, b);
    case ScalarOp::isub: return hn::Sub(a, b);
    case ScalarOp::imul: return hn::Mul(a, b);
    case ScalarOp::idiv:
      return as_bits(map_lanes(i, j, [](int64_t p, int64_t q) { return static_cast<int32_t>(q == 0 ? 0 : p / q); }));
    case ScalarOp::imax: return as_bits(hn::Max(i, j));
    case ScalarOp::imin: return as_bits(hn::Min(i, j));
    case ScalarOp::iand: return hn::And(a, b);
    case ScalarOp::ior: return hn::Or(a, b);
    case ScalarOp::ixor: return hn::Xor(a, b);
    case ScalarOp::ieq: return mask_to_bool(kIntegers, hn::Eq(i, j));
    case ScalarOp::ine: return mask_to_bool(kIntegers, hn::Not(hn::Eq(i, j)));
    case ScalarOp::ilt: return mask_to_bool(kIntegers, hn::Lt(i, j));
    case ScalarOp::ile: return mask_to_bool(kIntegers, hn::Not(hn::Lt(j, i)));
    case ScalarOp::random: return hn::ShiftRight<1>(mix(hn::Xor(mix(hn::Add(a, b)), c)));
  }
}

/// Whether an op is so long that unrolling its loop would gain nothing.
constexpr bool is_long(ScalarOp op) {
  return (op >= ScalarOp::floor && op <= ScalarOp::round_bfloat16) || op == ScalarOp::pow || op == ScalarOp::fmod ||
         op == ScalarOp::idiv || op == ScalarOp::random;
}

/// The `BlockOp` for outer(inner(a, b), c, d). If `inner` is `copy`, it is outer(a, b, c).
template <ScalarOp outer, ScalarOp inner>
void block_loop(Word* out, const Operands& in, int count, unsigned constants) {
  const auto step = [&](unsigned operand) -> size_t { return (constants >> operand & 1) != 0 ? 0 : kChunk; };
  const size_t a_step = step(0), b_step = step(1), c_step = step(2), d_step = step(3);
  const Word *a = in[0], *b = in[1], *c = in[2], *d = in[3];
  const auto compute = [&](int i) EG_INLINE_LAMBDA {
    const Words first = apply<inner>(load_bits(a + i), load_bits(b + i), load_bits(b + i));
    const bool is_pair = inner != ScalarOp::copy;
    store_bits(apply<outer>(first, load_bits((is_pair ? c : b) + i), load_bits((is_pair ? d : c) + i)), out + i);
  };
  EG_KEEP_ROLLED
  for (const Word* end = out + count; out < end; out += kChunk, a += a_step, b += b_step, c += c_step, d += d_step) {
    if constexpr (is_long(outer) || is_long(inner)) {
      EG_KEEP_ROLLED
      for (int i = 0; i < kChunk; i += kLanes) compute(i);
    } else {
      unrolled<kChunk / kLanes>([&](int i) EG_INLINE_LAMBDA { compute(i * kLanes); });
    }
  }
}

template <size_t... op>
constexpr std::array<BlockOp, sizeof...(op)> block_loops(std::index_sequence<op...> /*ops*/) {
  return {&block_loop<static_cast<ScalarOp>(op), ScalarOp::copy>...};
}

BlockOp block_op(ScalarOp op) {
  static constexpr auto kLoops = block_loops(std::make_index_sequence<backend::kScalarOps>());
  return kLoops[static_cast<size_t>(op)];
}

template <ScalarOp outer, ScalarOp... inner>
BlockOp find_pair_loop(ScalarOp wanted) {
  BlockOp found = nullptr;
  ((found = wanted == inner ? &block_loop<outer, inner> : found), ...);
  return found;
}

/// Only the pairs that are common in optimizers, norms, activations and masks have a fused loop.
BlockOp block_pair(ScalarOp outer, ScalarOp inner) {
  using enum ScalarOp;
  switch (outer) {
    case add: return find_pair_loop<add, add, mul, sqrt>(inner);
    case mul: return find_pair_loop<mul, add, sub, mul, div>(inner);
    case max: return find_pair_loop<max, add>(inner);
    case exp: return find_pair_loop<exp, sub, mul>(inner);
    case select: return find_pair_loop<select, eq, ne, lt, le, ieq, ile>(inner);
    default: return nullptr;
  }
}

HWY_INLINE void copy_words(Word* out, const Word* in, int count) {
  const Word* end = in + count;
  EG_KEEP_ROLLED
  for (; end - in >= kChunk; in += kChunk, out += kChunk) {
    unrolled<kChunk / kLanes>([&](int i)
                                  EG_INLINE_LAMBDA { store_bits(load_bits(in + i * kLanes), out + i * kLanes); });
  }
  EG_KEEP_ROLLED
  for (; in < end; in += kLanes, out += kLanes) store_bits(load_bits(in), out);
}

void fill_words(Word* out, Word value, int count) {
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) store_bits(hn::Set(kWords, value), out + i);
}

void repeat_words(Word* out, const Word* in, int rows, int length) {
  for (int row = 0; row < rows; ++row, out += length) fill_words(out, in[row], length);
}

/// Calls `visit` with the position in the block, the address and the length of each run.
template <class Visit>
HWY_INLINE void for_each_run(const Runs& runs, int count, Visit visit) {
  const int32_t* start = runs.starts;
  const int length = runs.length;
  for (int at = 0; at < count; at += length) visit(at, *start++, std::min(length, count - at));
}

void load_runs(Word* out, const Word* base, const Runs& runs, int count) {
  const ptrdiff_t step = runs.step;
  if (step == 1) {
    for_each_run(runs, count,
                 [&](int at, int32_t start, int length) HWY_ATTR { copy_words(out + at, base + start, length); });
  } else if (step == 0) {
    for_each_run(runs, count,
                 [&](int at, int32_t start, int length) HWY_ATTR { fill_words(out + at, base[start], length); });
  } else {
    for_each_run(runs, count, [&](int at, int32_t start, int length) HWY_ATTR {
      EG_KEEP_ROLLED
      for (int i = 0; i < length; ++i) out[at + i] = base[start + i * step];
    });
  }
}

void index_runs(Word* out, int32_t base, const Runs& runs, int count) {
  const auto step = static_cast<Word>(runs.step);
  const Words ramp = hn::Mul(hn::Iota(kWords, 0), hn::Set(kWords, step)), stride = hn::Set(kWords, step * kLanes);
  for_each_run(runs, count, [&](int at, int32_t start, int length) HWY_ATTR {
    Words index = hn::Add(ramp, hn::Set(kWords, static_cast<Word>(base) + static_cast<Word>(start)));
    EG_KEEP_ROLLED
    for (int i = 0; i < length; i += kLanes, index = hn::Add(index, stride)) store_bits(index, out + at + i);
  });
}

void store_runs(Word* base, const Word* in, const Runs& runs, int count) {
  const ptrdiff_t step = runs.step;
  for_each_run(runs, count, [&](int at, int32_t start, int length) HWY_ATTR {
    const int whole = step == 1 ? length / kLanes * kLanes : 0;
    copy_words(base + start, in + at, whole);
    EG_KEEP_ROLLED
    for (int i = whole; i < length; ++i) base[start + i * step] = in[at + i];
  });
}

/// Reduces each row with `op`. `terms` gives the vector at a position in the block.
template <ScalarOp op, class Terms>
HWY_INLINE void reduce_terms(Word* out, int rows, int length, Terms terms) {
  const auto combine = [](Words a, Words b) HWY_ATTR { return apply<op>(a, b, b); };
  const Words neutral = hn::Set(kWords, backend::identity_bits(op));
  const auto in_tail = hn::FirstN(kWords, length % kLanes);
  for (int row = 0, first = 0; row < rows; ++row, first += length) {
    Words even = neutral, odd = neutral;
    int i = 0;
    EG_KEEP_ROLLED
    for (; i + 2 * kLanes <= length; i += 2 * kLanes) {
      even = combine(even, terms(first + i));
      odd = combine(odd, terms(first + i + kLanes));
    }
    if (i + kLanes <= length) even = combine(even, terms(first + std::exchange(i, i + kLanes)));
    if (i < length) odd = combine(odd, hn::IfThenElse(in_tail, terms(first + i), neutral));
    // Reduce across the lanes. Each step combines a group of lanes with its reverse, which halves the lanes that
    // matter.
    Words total = combine(even, odd);
    if constexpr (kLanes >= 16) total = combine(total, hn::Reverse(kWords, total));
    if constexpr (kLanes >= 8) total = combine(total, hn::Reverse8(kWords, total));
    total = combine(total, hn::Reverse4(kWords, total));
    out[row] = hn::GetLane(combine(total, hn::Reverse2(kWords, total)));
  }
}

template <ScalarOp op>
void reduce_rows(Word* out, const Word* in, int rows, int length) {
  reduce_terms<op>(out, rows, length, [=](int at) EG_INLINE_LAMBDA { return load_bits(in + at); });
}

void dot_rows(Word* out, const Word* a, const Word* b, int rows, int length) {
  reduce_terms<ScalarOp::add>(out, rows, length, [=](int at) EG_INLINE_LAMBDA {
    return as_bits(hn::Mul(as_floats(load_bits(a + at)), as_floats(load_bits(b + at))));
  });
}

RowReduction row_reduction(ScalarOp op) {
  switch (op) {
    case ScalarOp::add: return &reduce_rows<ScalarOp::add>;
    case ScalarOp::mul: return &reduce_rows<ScalarOp::mul>;
    case ScalarOp::max: return &reduce_rows<ScalarOp::max>;
    case ScalarOp::min: return &reduce_rows<ScalarOp::min>;
    case ScalarOp::iadd: return &reduce_rows<ScalarOp::iadd>;
    case ScalarOp::imul: return &reduce_rows<ScalarOp::imul>;
    case ScalarOp::imax: return &reduce_rows<ScalarOp::imax>;
    case ScalarOp::imin: return &reduce_rows<ScalarOp::imin>;
    default: HWY_ABORT("not a reduction");
  }
}
