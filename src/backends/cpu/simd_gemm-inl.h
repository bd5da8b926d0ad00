// Gemm's register tile, and the packing that feeds it. simd.cpp includes this once for each instruction set.

// A tile's sums, two vectors of the right factor and one broadcast of the left fill the registers. V8 keeps a few for
// itself, and spilling costs more than a smaller tile.
#if HWY_ARCH_WASM
constexpr int kTileRows = 4;
#elif HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
constexpr int kTileRows = 12;
#else
constexpr int kTileRows = 6;
#endif
constexpr int kTileColumns = 2 * kLanes;
constexpr int kLeftPanelWidth = (kTileRows + kLanes - 1) / kLanes * kLanes;

HWY_INLINE Real broadcast(const float* from) {
#if HWY_TARGET == HWY_WASM
  return Real{wasm_v128_load32_splat(from)};
#else
  return hn::Set(kReals, *from);
#endif
}

/// The left factor's element (row, k) is at row * row_step + k * k_step.
template <int row_step, int k_step, int... row>
void tile(int depth, const float* HWY_RESTRICT a, const float* HWY_RESTRICT b, int b_stride, float* HWY_RESTRICT c,
          int c_stride, bool accumulate) {
  const ptrdiff_t down = c_stride;
  Real left[] = {(accumulate ? hn::LoadU(kReals, c + row * down) : hn::Zero(kReals))...};
  Real right[] = {(accumulate ? hn::LoadU(kReals, c + row * down + kLanes) : hn::Zero(kReals))...};
  EG_UNROLL_DEPTH
  for (const float* end = a + ptrdiff_t{depth} * k_step; a != end; a += k_step, b += b_stride) {
    const Real b_left = hn::LoadU(kReals, b), b_right = hn::LoadU(kReals, b + kLanes);
    Real factor;
    ((factor = broadcast(a + ptrdiff_t{row} * row_step), left[row] = madd(factor, b_left, left[row]),
      right[row] = madd(factor, b_right, right[row])),
     ...);
  }
  ((hn::StoreU(left[row], kReals, c + row * down), hn::StoreU(right[row], kReals, c + row * down + kLanes)), ...);
}

template <int row_step, int k_step, int... row>
constexpr Tile tile_with(std::integer_sequence<int, row...> /*rows*/) {
  return &tile<row_step, k_step, row...>;
}

/// A tile for each number of rows, at that index.
template <int row_step, int k_step, int... last_row>
constexpr std::array<Tile, kMaxTileRows + 1> tiles(std::integer_sequence<int, last_row...> /*rows*/) {
  return {nullptr, tile_with<row_step, k_step>(std::make_integer_sequence<int, last_row + 1>())...};
}

HWY_INLINE void copy_floats(float* out, const float* in, int count) {
  for (int i = 0; i < count; i += kLanes) hn::StoreU(hn::LoadU(kReals, in + i), kReals, out + i);
}

/// Where a segment of a line starts, or null if it is out of bounds.
HWY_INLINE const float* locate(const Lines& lines, const Point& point, const Point& start) {
  bool inside = true;
  for (size_t i = 0; i < lines.limits.size(); ++i) {
    inside &= static_cast<uint32_t>(point.positions[i] + start.positions[i]) < lines.limits[i];
  }
  return inside ? lines.data + (point.address + start.address) : nullptr;
}

HWY_INLINE void copy_line(float* HWY_RESTRICT out, const Lines& lines, int line) {
  const Point point = lines.points[line];
  for (const Segment& segment : std::span(lines.segments, lines.segment_count)) {
    if (const float* from = locate(lines, point, segment.start)) {
      copy_floats(out, from, segment.length);
    } else {
      for (int i = 0; i < segment.length; i += kLanes) hn::StoreU(hn::Zero(kReals), kReals, out + i);
    }
    out += segment.length;
  }
}

/// A line as adjacent floats: where it lies if it is in one piece, and otherwise in `scratch`.
HWY_INLINE const float* view_line(const Lines& lines, int line, float* scratch) {
  if (lines.segment_count == 1) {
    if (const float* from = locate(lines, lines.points[line], lines.segments[0].start)) return from;
  }
  copy_line(scratch, lines, line);
  return scratch;
}

void pack_rows(float* out, const Lines& lines, int /*panel_stride*/, float* /*scratch*/) {
  for (int line = 0; line < lines.count; ++line, out += kRowStride) copy_line(out, lines, line);
}

/// Each line is one k. A panel takes `breadth` of its elements, and gives them `width` floats.
template <int breadth, int width>
void pack_across(float* out, const Lines& lines, int panel_stride, float* scratch) {
  for (int line = 0; line < lines.count; ++line, out += width) {
    const float* from = view_line(lines, line, scratch);
    float* to = out;
    for (int at = 0; at < lines.length; at += breadth, to += panel_stride) copy_floats(to, from + at, width);
  }
}

/// Each line is one column, so this transposes, in squares of four. It writes up to three k past the end.
void pack_along(float* out, const Lines& lines, int panel_stride, float* scratch) {
  const hn::FixedTag<float, 4> four;
  for (int first = 0; first < lines.count; first += 4) {
    const auto line = [&](int i) HWY_ATTR {
      return view_line(lines, std::min(first + i, lines.count - 1), scratch + ptrdiff_t{i} * kRowStride);
    };
    const float *a = line(0), *b = line(1), *c = line(2), *d = line(3);
    float* to = out + ptrdiff_t{first / kTileColumns} * panel_stride + first % kTileColumns;
    for (int k = 0; k < lines.length; k += 4) {
      const auto a4 = hn::LoadU(four, a + k), b4 = hn::LoadU(four, b + k);
      const auto c4 = hn::LoadU(four, c + k), d4 = hn::LoadU(four, d + k);
      const auto ab_low = hn::InterleaveLower(four, a4, b4), ab_high = hn::InterleaveUpper(four, a4, b4);
      const auto cd_low = hn::InterleaveLower(four, c4, d4), cd_high = hn::InterleaveUpper(four, c4, d4);
      for (const auto column :
           {hn::ConcatLowerLower(four, cd_low, ab_low), hn::ConcatUpperUpper(four, cd_low, ab_low),
            hn::ConcatLowerLower(four, cd_high, ab_high), hn::ConcatUpperUpper(four, cd_high, ab_high)}) {
        hn::StoreU(column, four, to);
        to += kTileColumns;
      }
    }
  }
}
