// Runs a block program (block_program.h), one block at a time. Each thread has an interpreter of its own.
#pragma once

#include "backends/cpu/block_program.h"
#include "backends/cpu/compiled_kernel.h"

namespace everygrad::cpu {

class Interpreter {
 public:
  /// Takes the registers' memory from `scratch`. It touches none of it until `start`.
  Interpreter(const BlockProgram& program, BumpAllocator& scratch);

  /// Prepares for `run`. `buffers` replace the launch's buffers. Stores of per-row values are shifted by `row_offset`
  /// elements, which gives each part of a split reduction its own results.
  void start(const Launch& launch, std::span<std::byte* const> buffers, int64_t row_offset);

  /// Runs the `rows` rows that start at `origin`. Reductions cover the blocks from `first` up to but not including
  /// `last` along those rows.
  void run(int rows, int first, int last);

  BlockOrigin origin{};

 private:
  /// What the register of a reused load holds now.
  struct Loaded {
    int64_t address;
    int count;
  };

  void execute(const std::vector<Action>& actions, int count, int64_t store_offset);
  int64_t position(const AccessPattern& pattern) const {
    return launch_->offset(pattern.affine.offset) + pattern.at(origin);
  }
  const Word* read(const Action& action, Word* out, int count);
  bool load_masked(const MemoryAccess& access, int64_t address, Word* out, int count) const;
  void load(const MemoryAccess& access, int64_t address, const Runs& runs, Word* out, int count) const;
  void gather(const MemoryAccess& access, const Word* indices, Word* out, int count) const;
  void store(const MemoryAccess& access, int64_t address, const Word* in, int count) const;
  void broadcast_rows(const Word* in, Word* out, int rows) const;
  void accumulate(const Action& action, int count) const;
  void reduce(const Action& action, Word* out, int rows) const;

  const BlockProgram& program_;
  const Simd& simd_;
  Word* registers_;
  /// Where each value is: in its register, or in a buffer.
  const Word** values_;
  Loaded* loaded_;
  const Launch* launch_ = nullptr;
  std::span<std::byte* const> buffers_;
  int64_t row_offset_ = 0;
};

}  // namespace everygrad::cpu
