// The GEMM micro-kernel, and the packing routines that feed it; simd.h defines the terms. simd.cpp includes this once
// for each instruction set.

HWY_INLINE Floats broadcast(const float* from) {
#if HWY_TARGET == HWY_WASM
  return Floats{wasm_v128_load32_splat(from)};
#else
  return hn::Set(kFloats, *from);
#endif
}

/// How many floats each k takes in a panel of the left operand.
constexpr int left_width(int rows) { return rows <= 4 ? 4 : 8; }

/// Computes one register tile: `rows` rows of the strip, starting at `first`, by `vectors` vectors of columns. Every
/// sum stays in a register. For each k, the operand with fewer values is held in registers, and the other streams
/// through a single one.
template <int rows, int vectors>
HWY_INLINE void multiply_tile(const RowStrip& strip, int first, const float* HWY_RESTRICT b, float* HWY_RESTRICT c) {
  const ptrdiff_t down = strip.result_stride, a_step = strip.left_step, b_step = strip.right_step;
  const float* a[rows];
  Floats sums[rows][vectors];
  const auto each_sum = [&](auto visit) EG_INLINE_LAMBDA {
    unrolled<rows>([&](int r) EG_INLINE_LAMBDA { unrolled<vectors>([&](int v) EG_INLINE_LAMBDA { visit(r, v); }); });
  };
  c += first * down;
  unrolled<rows>([&](int r) EG_INLINE_LAMBDA { a[r] = strip.left[first + r]; });
  if (strip.accumulate) {
    each_sum([&](int r, int v) EG_INLINE_LAMBDA { sums[r][v] = hn::LoadU(kFloats, c + r * down + v * kLanes); });
  } else {
    each_sum([&](int r, int v) EG_INLINE_LAMBDA { sums[r][v] = hn::Zero(kFloats); });
  }
  const auto add_product = [&](ptrdiff_t k, const float* from) EG_INLINE_LAMBDA {
    Floats left[rows], right[vectors];
    const auto load_left = [&](int r) EG_INLINE_LAMBDA { left[r] = broadcast(a[r] + k); };
    const auto load_right = [&](int v) EG_INLINE_LAMBDA { right[v] = hn::LoadU(kFloats, from + v * kLanes); };
    const auto add = [&](int r, int v) EG_INLINE_LAMBDA { sums[r][v] = madd(left[r], right[v], sums[r][v]); };
    if constexpr (rows < vectors) {
      unrolled<rows>(load_left);
      unrolled<vectors>([&](int v) EG_INLINE_LAMBDA {
        load_right(v);
        unrolled<rows>([&](int r) EG_INLINE_LAMBDA { add(r, v); });
      });
    } else {
      unrolled<vectors>(load_right);
      unrolled<rows>([&](int r) EG_INLINE_LAMBDA {
        load_left(r);
        unrolled<vectors>([&](int v) EG_INLINE_LAMBDA { add(r, v); });
      });
    }
  };
  ptrdiff_t k = 0;
  const ptrdiff_t end = strip.depth * a_step;
  // Where both strides are compile-time constants, unrolling k by four takes no more registers.
  const auto unroll_by_four = [&](auto step) EG_INLINE_LAMBDA {
    if (a_step != step || b_step != vectors * kLanes) return;
    EG_KEEP_ROLLED
    for (; k + 4 * step <= end; k += 4 * step, b += 4 * vectors * kLanes) {
      unrolled<4>([&](int i) EG_INLINE_LAMBDA { add_product(k + i * step, b + i * vectors * kLanes); });
    }
  };
  if constexpr (!HWY_ARCH_WASM) {
    // On Arm, Clang would load four steps of each row as one vector, and have to spill the sums.
    if constexpr (!HWY_ARCH_ARM) unroll_by_four(std::integral_constant<ptrdiff_t, 1>());
    unroll_by_four(std::integral_constant<ptrdiff_t, left_width(rows)>());
  }
  EG_KEEP_ROLLED
  for (; k != end; k += a_step, b += b_step) add_product(k, b);
  each_sum([&](int r, int v) EG_INLINE_LAMBDA { hn::StoreU(sums[r][v], kFloats, c + r * down + v * kLanes); });
}

/// Multiplies a strip by one panel: as one register tile if that fits in `registers`, and otherwise as two halves.
template <int rows, int vectors, int registers>
HWY_NOINLINE void multiply_panel(const RowStrip& strip, const float* b, float* c) {
  constexpr int kPerStep = rows * vectors + std::min(rows, vectors) + 1 <= registers ? rows : rows / 2;
  EG_KEEP_ROLLED
  for (int first = 0; first < rows; first += kPerStep) multiply_tile<kPerStep, vectors>(strip, first, b, c);
}

template <int rows, int vectors, int registers>
void multiply_strip(const RowStrip& strip) {
  const float* b = strip.right;
  float* c = strip.result;
  int remaining = (strip.columns + kLanes - 1) / kLanes;
  for (; remaining >= vectors; remaining -= vectors, b += strip.panel_stride, c += ptrdiff_t{vectors} * kLanes) {
    multiply_panel<rows, vectors, registers>(strip, b, c);
  }
  unrolled<vectors - 1>([&](auto narrower) EG_INLINE_LAMBDA {
    if (remaining == narrower + 1) multiply_panel<rows, narrower + 1, registers>(strip, b, c);
  });
}

HWY_INLINE void copy_floats(float* out, const float* in, int count) {
  EG_KEEP_ROLLED
  for (int i = 0; i < count; i += kLanes) hn::StoreU(hn::LoadU(kFloats, in + i), kFloats, out + i);
}

HWY_INLINE bool is_inside(const Lines& lines, const Point& point, const Point& start) {
  bool inside = true;
  for (size_t i = 0; lines.is_bounded && i < lines.limits.size(); ++i) {
    inside &= static_cast<uint32_t>(point.positions[i] + start.positions[i]) < lines.limits[i];
  }
  return inside;
}

/// Returns a line as contiguous floats. That is the operand's own memory if the line is one segment of float32 within
/// bounds, and otherwise a copy in `scratch`.
HWY_INLINE const float* view_line(const Lines& lines, int line, float* scratch) {
  const Point point = lines.points[line];
  float* out = scratch;
  for (const Segment& segment : std::span(lines.segments, lines.segment_count)) {
    const int32_t address = point.address + segment.start.address;
    if (!is_inside(lines, point, segment.start)) {
      fill_words(reinterpret_cast<Word*>(out), 0, segment.length);
    } else if (lines.elements.encoding != Encoding::word) {
      const Elements elements = lines.elements;  // Passing a copy lets `lines` stay in registers.
      widen(reinterpret_cast<Word*>(out), elements, address, segment.length);
    } else if (lines.segment_count == 1) {
      return lines.elements.as<float>() + address;
    } else {
      copy_floats(out, lines.elements.as<float>() + address, segment.length);
    }
    out += segment.length;
  }
  return scratch;
}

void view_lines(const float** out, const Lines& lines, int first, int count, float* scratch) {
  const Lines copy = lines;  // A local copy stays in registers, since no store can alias it.
  for (int i = 0; i < count; ++i) out[i] = view_line(copy, first + i, scratch + ptrdiff_t{i} * kRowStride);
}

/// Packs lines that each hold one k. Each panel takes `breadth` elements of a line, padded to `width` floats.
template <int breadth, int width>
void pack_across(float* out, const Lines& lines, int panel_stride, float* scratch) {
  constexpr int kPerStep = std::min(width, kLanes);
  const hn::FixedTag<float, kPerStep> tag;
  const Lines copy = lines;
  const auto pack_lines = [&]<size_t count>(const std::array<const float*, count>& from) EG_INLINE_LAMBDA {
    float* to = out;
    EG_KEEP_ROLLED
    for (int at = 0; at < copy.length; at += breadth, to += panel_stride) {
      unrolled<count>([&](int line) EG_INLINE_LAMBDA {
        unrolled<width / kPerStep>([&](int i) EG_INLINE_LAMBDA {
          hn::StoreU(hn::LoadU(tag, from[line] + at + i * kPerStep), tag, to + line * width + i * kPerStep);
        });
      });
    }
    out += count * width;
  };
  int line = 0;
  // Lines that need no copy go four at a time. Their cache misses then overlap, and whole cache lines are written.
  if (!copy.is_bounded && copy.segment_count == 1 && copy.elements.encoding == Encoding::word) {
    const float* data = copy.elements.as<float>();
    const auto start = [&](int i) EG_INLINE_LAMBDA {
      return data + (copy.points[i].address + copy.segments[0].start.address);
    };
    EG_KEEP_ROLLED
    for (; line + 4 <= copy.count; line += 4) {
      pack_lines(std::array{start(line), start(line + 1), start(line + 2), start(line + 3)});
    }
  }
  EG_KEEP_ROLLED
  for (; line < copy.count; ++line) pack_lines(std::array{view_line(copy, line, scratch)});
}

/// Packs lines that each hold one column, which takes a transpose in 4x4 squares. It writes up to three values of k
/// past the end.
template <int width>
void pack_along(float* out, const Lines& lines, int panel_stride, float* scratch) {
  const hn::FixedTag<float, 4> four;
  for (int first = 0; first < lines.count; first += 4) {
    const float* line[4];
    const int count = std::min(4, lines.count - first);
    view_lines(line, lines, first, count, scratch);
    std::fill(line + count, line + 4, line[0]);
    const float *a = line[0], *b = line[1], *c = line[2], *d = line[3];
    float* to = out + ptrdiff_t{first / width} * panel_stride + first % width;
    EG_KEEP_ROLLED
    for (int k = 0, end = lines.length; k < end; k += 4) {
      const auto a4 = hn::LoadU(four, a + k), b4 = hn::LoadU(four, b + k);
      const auto c4 = hn::LoadU(four, c + k), d4 = hn::LoadU(four, d + k);
      const auto ab_low = hn::InterleaveLower(four, a4, b4), ab_high = hn::InterleaveUpper(four, a4, b4);
      const auto cd_low = hn::InterleaveLower(four, c4, d4), cd_high = hn::InterleaveUpper(four, c4, d4);
      for (const auto column :
           {hn::ConcatLowerLower(four, cd_low, ab_low), hn::ConcatUpperUpper(four, cd_low, ab_low),
            hn::ConcatLowerLower(four, cd_high, ab_high), hn::ConcatUpperUpper(four, cd_high, ab_high)}) {
        hn::StoreU(column, four, to);
        to += width;
      }
    }
  }
}

template <int rows, int vectors, int registers>
MicroKernel make_microkernel() {
  constexpr int kColumns = vectors * kLanes, kLeftWidth = left_width(rows);
  static_assert(rows <= kMaxTileRows && kColumns <= kMaxTileColumns);
  return {rows,
          kColumns,
          kLeftWidth,
          multiply_strip<rows, vectors, registers>,
          pack_across<rows, kLeftWidth>,
          pack_along<kColumns>,
          pack_across<kColumns, kColumns>};
}

/// The micro-kernel with the largest register tile that does not spill. V8 reserves one of x86's 16 vector registers,
/// and four of Arm's 32. In V8's code a broadcast also costs more than a load, so wide tiles are faster than tall ones.
MicroKernel microkernel([[maybe_unused]] bool many_registers) {
#if HWY_ARCH_WASM
  return many_registers ? make_microkernel<4, 5, 28>() : make_microkernel<4, 6, 15>();
#elif HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
  return make_microkernel<6, 4, 32>();
#else
  return make_microkernel<6, 2, 16>();
#endif
}

MicroKernel narrow_microkernel(bool many_registers) {
  if constexpr (kLanes >= 16) return make_microkernel<6, 1, 32>();
  return microkernel(many_registers);
}
