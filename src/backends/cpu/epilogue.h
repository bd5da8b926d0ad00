// A GEMM's epilogue: the elementwise work that the planner fused after the product, such as a bias and a ReLU, and the
// stores. The interpreter runs it on a few rows of sums at a time, while they are still in the cache.
#pragma once

#include "backends/cpu/interpreter.h"
#include "backends/cpu/tasks.h"

namespace everygrad::cpu {

class Epilogue {
 public:
  /// `columns` is how the GEMM divides its columns into blocks.
  Epilogue(const Simd& simd, const backend::Kernel& gemm, const Partition& columns);

  /// The row stride that the sums given to `Run::finish` must have.
  int stride() const { return stride_; }
  /// Takes from `scratch` the most memory that a `Run` can need.
  void measure(BumpAllocator& scratch) const;

  /// The epilogue's state for one task, whose block has `width` columns.
  class Run {
   public:
    Run(const Epilogue& epilogue, const Launch& launch, int64_t batch, int64_t part, int width, BumpAllocator& scratch);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    /// Runs the epilogue on the finished `sums` of these rows, and stores the results.
    void finish(Range rows, int64_t first_column, const float* sums);

   private:
    const Epilogue& epilogue_;
    const BlockProgram& program_;
    std::array<std::byte*, kMaxBuffers + 1> buffers_{};
    Interpreter interpreter_;
  };

 private:
  /// One program for full blocks, and a second if the last block is narrower.
  std::vector<BlockProgram> programs_;
  IntList batch_sizes_;
  int64_t results_;
  int sums_buffer_;
  int stride_;
};

}  // namespace everygrad::cpu
