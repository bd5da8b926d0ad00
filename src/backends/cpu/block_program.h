// A kernel's scalar program, translated for the block interpreter: each action runs one precompiled SIMD loop over a
// whole block, so the cost of interpreting is shared by hundreds of elements.
#pragma once

#include <vector>

#include "backends/cpu/block.h"

namespace everygrad::cpu {

/// How a load, gather, index or store moves over a block.
struct MemoryAccess {
  int buffer = backend::kNone;
  /// Whether the buffer holds bytes, and not words.
  bool bytes = false;
  /// Whether the kernel writes to the buffer. What lies past a block is then another thread's, and may not be read.
  bool written = false;
  /// The address, then the position of each bound.
  std::vector<AccessPattern> patterns;
  std::vector<int64_t> limits;
  /// The parameter that stands in outside the bounds.
  int fill = backend::kNone;
  backend::Lookup lookup;
  /// Whether the next block often needs the same values, as with a bias. They then keep a register to themselves.
  bool is_reused = false;
};

struct Action {
  enum class Kind : uint8_t {
    load,
    index,
    gather,
    op,
    broadcast_rows,    ///< From one value a row to one an element.
    init_accumulator,  ///< Fills an accumulator with `identity`.
    accumulate,        ///< Combines args[0] into the accumulator args[1].
    reduce,            ///< From one value an element to one a row.
    store,
  };

  Kind kind;
  int result = backend::kNone;
  std::array<int, 4> args = {backend::kNone, backend::kNone, backend::kNone, backend::kNone};
  /// For an op, the stream into whose memory it may write at once, saving the store a copy.
  int access = backend::kNone;
  BlockOp op = nullptr;
  RowReduction reduce = nullptr;
  unsigned constants = 0;
  Word identity = 0;
};

/// Actions for each row of a block, then actions for each element, which repeat for every block along those rows.
struct Stage {
  std::vector<Action> per_row;
  std::vector<Action> per_element;
};

struct BlockProgram {
  /// `grid` covers the reduced dimensions, in blocks of that shape.
  BlockProgram(const Simd& simd, const backend::Kernel& kernel, BlockShape block_shape, BlockGrid grid);

  /// A measure of the work for one element.
  size_t cost() const;

  const Simd& simd;
  BlockShape shape;
  BlockGrid along_rows;
  /// The rows of a whole block.
  int rows = 1;
  std::vector<Stage> stages;
  std::vector<MemoryAccess> accesses;
  /// For each value, where its register starts among the `register_words`.
  std::vector<int> registers;
  size_t register_words = 0;
  /// Values that are parameters, and which.
  std::vector<std::pair<int, int>> constants;
};

}  // namespace everygrad::cpu
