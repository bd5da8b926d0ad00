// A kernel's scalar program, translated for the block interpreter into a list of "actions". An action is one
// instruction of the interpreter. It runs one precompiled SIMD loop over a whole block, so hundreds of elements share
// the cost of interpreting it. A load of contiguous memory is not copied.
//
// A "row" is the elements that reduce to one result. Each value exists either once for each row of the block, or once
// for each element.
#pragma once

#include <vector>

#include "backends/cpu/block.h"

namespace everygrad::cpu {

/// Describes the addresses of one load, gather, index or store.
struct MemoryAccess {
  int buffer = backend::kNone;
  backend::Binding binding{};
  Encoding encoding = Encoding::word;
  /// Whether the kernel writes to the buffer. If so, memory past the block belongs to another thread, and must not be
  /// read.
  bool written = false;
  /// The pattern of the address, and then that of each bound's position.
  std::vector<AccessPattern> patterns;
  std::vector<int64_t> limits;
  /// The parameter whose value a load gives outside the bounds.
  int fill = backend::kNone;
  backend::Lookup lookup;
  /// Whether the next block often needs the same values, as with a bias. They then get a register of their own, and are
  /// loaded again only when the address changes.
  bool is_reused = false;
};

struct Action {
  enum class Kind : uint8_t {
    load,
    index,
    gather,
    op,
    broadcast_rows,    ///< Copies each row's value to all of its elements.
    init_accumulator,  ///< Fills an accumulator with `identity`.
    accumulate,        ///< Combines args[0], or its product with args[2], into the accumulator args[1].
    reduce,            ///< Reduces each row of args[0], or of its product with args[1], to one value.
    store,
  };

  Kind kind;
  int result = backend::kNone;
  std::array<int, 4> args = {backend::kNone, backend::kNone, backend::kNone, backend::kNone};
  /// An index in `BlockProgram::accesses`. An op has one only if it may write its result straight to that store's
  /// memory, which saves a copy.
  int access = backend::kNone;
  BlockOp op = nullptr;
  RowReduction reduce = nullptr;
  /// Bit i is set if `args[i]` is a constant; see `BlockOp`.
  unsigned constants = 0;
  Word identity = 0;
};

/// One pass over a block's rows. `per_row` runs once. `per_element` then runs for every block along those rows. A
/// reduction's result is available from the next stage on.
struct Stage {
  std::vector<Action> per_row;
  std::vector<Action> per_element;
};

struct BlockProgram {
  /// `grid` divides the reduced dimensions into blocks of `block_shape`.
  BlockProgram(const Simd& simd, const backend::Kernel& kernel, BlockShape block_shape, BlockGrid grid);

  /// A rough measure of the work for one element: the number of actions.
  size_t cost() const;

  const Simd& simd;
  BlockShape shape;
  BlockGrid along_rows;
  /// The number of rows in a full block.
  int rows = 1;
  std::vector<Stage> stages;
  std::vector<MemoryAccess> accesses;
  /// For each value, where its register starts among the `register_words`.
  std::vector<int> registers;
  size_t register_words = 0;
  /// Pairs of a value and the kernel's parameter that it holds.
  std::vector<std::pair<int, int>> constants;
};

}  // namespace everygrad::cpu
