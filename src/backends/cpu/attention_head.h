// One head of an attention kernel, as a task sees it. The task copies blocks of the head's operands to scratch memory
// as float32, multiplies them there, and stores rows of results. attention.cpp has the loops over those blocks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backends/cpu/tasks.h"

namespace everygrad::cpu {

/// The most keys in a block. It is a multiple of the rows and columns of most register tiles.
inline constexpr int kBlockKeys = 192;

/// The positions from `first` up to `end`, of queries or of keys.
struct Span {
  int first, end;

  int count() const { return end - first; }
};

/// A row-major matrix in scratch memory.
struct Rows {
  float* data;
  int stride;

  float* operator[](int row) const { return data + ptrdiff_t{row} * stride; }
  /// The part that starts at this row and column.
  Rows from(int row, int column = 0) const { return {(*this)[row] + column, stride}; }
};

/// Takes scratch memory for `count` rows of `size` floats, with room for what loops write beyond them.
Rows take_rows(BumpAllocator& scratch, int count, int size);

/// A block of keys or values, transposed and packed as the micro-kernel's right operand.
struct Panels {
  Panels(BumpAllocator& scratch, const MicroKernel& microkernel, int size);

  int size, stride;
  float* data;
};

class AttentionHead {
 public:
  using Operand = backend::Attention::Operand;

  /// Takes the head's own scratch memory. `start` must be called before anything else.
  AttentionHead(const Simd& simd, const backend::Kernel& kernel, BumpAllocator& scratch);
  /// Selects a head. `number` counts over the batch and the query's heads.
  void start(const Launch& launch, int64_t number);

  /// Of `keys`, returns those that lie within the window of any of `queries`.
  Span keys_seen_by(Span queries, Span keys) const;
  /// Of `queries`, returns those whose window holds any of `keys`.
  Span queries_that_see(Span keys, Span queries) const;

  /// Copies the rows of `operand` at `positions`.
  void load(Rows to, Operand operand, Span positions) const;
  /// Packs the rows of the key or the value at `keys`.
  void pack(const Panels& to, Operand operand, Span keys) const;
  /// Writes `size` floats for each of `positions` to the kernel's store number `store`.
  void store(size_t store, Rows from, Span positions, int size) const;
  /// Returns the logsumexp (0) or the delta (1) of a query.
  float statistic(int query, int which) const;
  float scale() const { return parameter(backend::Attention::scale); }

  // The next three compute one strip of a product: `rows` rows, and at most as many as the register tile has. They may
  // overwrite the rest of that tile's rows.

  /// Sets the `columns` of `result` to the dot products of the rows of `left` with those that were packed in `right`.
  void dot(Rows result, Rows left, int rows, const Panels& right, Span columns) const;
  /// Adds the product of `left` [rows, depth] and `right` [depth, size] to `result`.
  void add_product(Rows result, Rows left, int rows, Rows right, int depth, int size) const;
  /// As `add_product`, for a `left` that is stored as [depth, rows].
  void add_transposed_product(Rows result, Rows left, int rows, Rows right, int depth, int size) const;

  /// Applies the mask, if there is one, to the `dots` of a query with `keys`. Returns the factor that then turns them
  /// into scores.
  float apply_mask(float* dots, int query, Span keys) const;
  /// Applies dropout, if there is any, to the `values` that belong to a query and `keys`.
  void apply_dropout(float* values, int query, Span keys) const;

 private:
  /// The position of the operand's first element at `position` of this head.
  ptrdiff_t address_of(Operand operand, int position) const;
  Elements elements(Operand operand) const;
  Word word(Operand operand) const { return launch_->params[kernel_.program[operand].param]; }
  float parameter(Operand operand) const;
  void multiply(RowStrip& strip, const float* left, ptrdiff_t row_step, int rows) const;

  const Simd& simd_;
  const backend::Kernel& kernel_;
  const backend::Attention& sizes_;
  /// Scratch memory for packing, and for a row of the mask.
  Point* points_;
  float* lines_;
  Word* mask_;

  const Launch* launch_ = nullptr;
  int64_t number_ = 0, batch_ = 0, head_ = 0;
  /// For each operand that is loaded, the position of this head's first element.
  std::array<ptrdiff_t, backend::Attention::statistics + 1> starts_{};
};

}  // namespace everygrad::cpu
