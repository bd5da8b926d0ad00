#include "backends/cpu/attention_head.h"

#include <algorithm>
#include <bit>

namespace everygrad::cpu {
namespace {

using backend::Attention;

/// Rows start at a multiple of this many floats, which is a cache line and a whole number of vectors.
constexpr int kRowGrain = 16;

/// Returns the part of `limits` that lies from `first` up to `end`.
Span clipped(int64_t first, int64_t end, Span limits) {
  const int64_t start = std::clamp<int64_t>(first, limits.first, limits.end);
  return {static_cast<int>(start), static_cast<int>(std::clamp<int64_t>(end, start, limits.end))};
}

}  // namespace

Rows take_rows(BumpAllocator& scratch, int count, int size) {
  const auto stride = static_cast<int>(round_up(size, kRowGrain));
  scratch.take<float>(kZeroMargin);
  return {scratch.take<float>(static_cast<size_t>(count + kMaxTileRows) * stride + kChunk), stride};
}

// Packing writes whole groups of four features. A spare cache line keeps panels out of each other's cache sets.
Panels::Panels(BumpAllocator& scratch, const MicroKernel& microkernel, int size)
    : size(size),
      stride(static_cast<int>(round_up(size, 4)) * microkernel.columns + kRowGrain),
      data(scratch.take<float>(ceil_div(kBlockKeys, microkernel.columns) * stride)) {}

AttentionHead::AttentionHead(const Simd& simd, const backend::Kernel& kernel, BumpAllocator& scratch)
    : simd_(simd),
      kernel_(kernel),
      sizes_(*kernel.attention),
      points_(scratch.take<Point>(kBlockKeys)),
      lines_(scratch.take<float>(kMaxTileRows * kRowStride + kChunk)),
      mask_(scratch.take<Word>(kBlockKeys + kChunk)) {}

void AttentionHead::start(const Launch& launch, int64_t number) {
  launch_ = &launch;
  number_ = number;
  batch_ = number / sizes_.heads;
  head_ = number % sizes_.heads;
  for (size_t operand = 0; operand < starts_.size(); ++operand) {
    const backend::Instruction& load = kernel_.program[operand];
    if (load.buffer == backend::kNone) continue;
    const bool is_shared = operand == Attention::key || operand == Attention::value;
    const int64_t head = is_shared ? head_ / (sizes_.heads / sizes_.key_heads) : head_;
    const IntList& strides = load.address.strides;
    starts_[operand] = launch.offset(load.address.offset) + batch_ * strides[0] + head * strides[1];
  }
}

Span AttentionHead::keys_seen_by(Span queries, Span keys) const {
  return clipped(int64_t{queries.first} - sizes_.before, int64_t{queries.end} + sizes_.after, keys);
}

Span AttentionHead::queries_that_see(Span keys, Span queries) const {
  return clipped(int64_t{keys.first} - sizes_.after, int64_t{keys.end} + sizes_.before, queries);
}

ptrdiff_t AttentionHead::address_of(Operand operand, int position) const {
  return starts_[operand] + position * kernel_.program[operand].address.strides[2];
}

Elements AttentionHead::elements(Operand operand) const {
  const int buffer = kernel_.program[operand].buffer;
  return elements_of(kernel_.buffers[buffer], launch_->buffers[buffer]);
}

float AttentionHead::parameter(Operand operand) const { return std::bit_cast<float>(word(operand)); }

void AttentionHead::load(Rows to, Operand operand, Span positions) const {
  const Elements from = elements(operand);
  const int size = operand == Attention::query || operand == Attention::key ? sizes_.key_size : sizes_.value_size;
  const ptrdiff_t step = kernel_.program[operand].address.strides[2];
  ptrdiff_t address = address_of(operand, positions.first);
  for (int row = 0; row < positions.count(); ++row, address += step) {
    simd_.widen(reinterpret_cast<Word*>(to[row]), from, address, size);
  }
}

void AttentionHead::pack(const Panels& to, Operand operand, Span keys) const {
  const ptrdiff_t step = kernel_.program[operand].address.strides[2];
  ptrdiff_t address = address_of(operand, keys.first);
  for (int row = 0; row < keys.count(); ++row, address += step) points_[row] = {static_cast<int32_t>(address), {}};
  const Segment whole{{}, to.size};
  const Lines lines{.elements = elements(operand),
                    .points = points_,
                    .count = keys.count(),
                    .segments = &whole,
                    .segment_count = 1,
                    .length = to.size};
  simd_.microkernel.pack_right_along(to.data, lines, to.stride, lines_);
}

void AttentionHead::store(size_t store, Rows from, Span positions, int size) const {
  const int buffer = kernel_.stores[store].buffer;
  const IntList& strides = kernel_.stores[store].address.strides;
  const Encoding encoding = encoding_of(kernel_.buffers[buffer]);
  const ptrdiff_t step = strides[2];
  ptrdiff_t address = batch_ * strides[0] + head_ * strides[1] + positions.first * strides[2];
  const bool is_one_run = step == size && from.stride == size;
  const int runs = is_one_run ? 1 : positions.count(), length = is_one_run ? positions.count() * size : size;
  for (int run = 0; run < runs; ++run, address += step) {
    simd_.narrow(launch_->buffers[buffer], encoding, address, reinterpret_cast<const Word*>(from[run]), length);
  }
}

float AttentionHead::statistic(int query, int which) const {
  const backend::Instruction& load = kernel_.program[Attention::statistics];
  const auto* statistics = reinterpret_cast<const float*>(launch_->buffers[load.buffer]);
  return statistics[address_of(Attention::statistics, query) + which * load.address.strides[3]];
}

void AttentionHead::multiply(RowStrip& strip, const float* left, ptrdiff_t row_step, int rows) const {
  for (int row = 0; row < simd_.microkernel.rows; ++row) strip.left[row] = left + (row < rows ? row * row_step : 0);
  simd_.microkernel.multiply(strip);
}

void AttentionHead::dot(Rows result, Rows left, int rows, const Panels& right, Span columns) const {
  const int width = simd_.microkernel.columns, panel = columns.first / width;
  RowStrip strip{.left_step = 1,
                 .right = right.data + ptrdiff_t{panel} * right.stride,
                 .right_step = width,
                 .panel_stride = right.stride,
                 .result = result.data + ptrdiff_t{panel} * width,
                 .result_stride = result.stride,
                 .columns = columns.end - panel * width,
                 .depth = right.size,
                 .accumulate = false};
  multiply(strip, left.data, left.stride, rows);
}

void AttentionHead::add_product(Rows result, Rows left, int rows, Rows right, int depth, int size) const {
  RowStrip strip{{},   1,     right.data, right.stride, simd_.microkernel.columns, result.data, result.stride,
                 size, depth, true};
  multiply(strip, left.data, left.stride, rows);
}

void AttentionHead::add_transposed_product(Rows result, Rows left, int rows, Rows right, int depth, int size) const {
  RowStrip strip{{},          left.stride,   right.data, right.stride, simd_.microkernel.columns,
                 result.data, result.stride, size,       depth,        true};
  multiply(strip, left.data, 1, rows);
}

float AttentionHead::apply_mask(float* dots, int query, Span keys) const {
  if (!sizes_.has_mask) return scale();
  const Elements mask = elements(Attention::mask);
  const ptrdiff_t step = kernel_.program[Attention::mask].address.strides[3];
  const ptrdiff_t first = address_of(Attention::mask, query) + keys.first * step;
  if (step == 1) {
    simd_.widen(mask_, mask, first, keys.count());
  } else if (mask.encoding == Encoding::word) {
    for (int i = 0; i < keys.count(); ++i) mask_[i] = mask.as<Word>()[first + i * step];
  } else if (mask.encoding == Encoding::byte) {
    for (int i = 0; i < keys.count(); ++i) mask_[i] = mask.as<uint8_t>()[first + i * step];
  } else {
    for (int i = 0; i < keys.count(); ++i) simd_.widen(mask_ + i, mask, first + i * step, 1);
  }
  simd_.attention.mask(dots, keys.count(), scale(), mask_, mask.encoding == Encoding::byte);
  return 1;
}

void AttentionHead::apply_dropout(float* values, int query, Span keys) const {
  if (!sizes_.has_dropout) return;
  const Dropout dropout{static_cast<int32_t>(word(Attention::drop_threshold)), parameter(Attention::keep_scale),
                        word(Attention::random_key0), word(Attention::random_key1)};
  const int64_t position = (number_ * sizes_.queries + query) * sizes_.keys + keys.first;
  simd_.attention.drop(values, keys.count(), dropout, static_cast<uint32_t>(position));
}

}  // namespace everygrad::cpu
