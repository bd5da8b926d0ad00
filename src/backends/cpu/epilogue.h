// What follows a Gemm's sums. The interpreter runs it on a few rows of them at a time, while those are in the cache.
#pragma once

#include "backends/cpu/interpreter.h"
#include "backends/cpu/tasks.h"

namespace everygrad::cpu {

class Epilogue {
 public:
  /// For blocks as wide as a piece of `columns`.
  Epilogue(const Simd& simd, const backend::Kernel& gemm, const Partition& columns);

  /// The distance between the rows of sums that it is given.
  int stride() const { return stride_; }
  /// Takes as much from `scratch` as a Run may.
  void measure(BumpAllocator& scratch) const;

  /// One task's use of it, for blocks `width` wide.
  class Run {
   public:
    Run(const Epilogue& epilogue, const Launch& launch, int64_t batch, int64_t part, int width, BumpAllocator& scratch);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    void finish(Range rows, int64_t first_column, const float* sums);

   private:
    const Epilogue& epilogue_;
    const BlockProgram& program_;
    std::array<std::byte*, kMaxBuffers + 1> buffers_{};
    Interpreter interpreter_;
  };

 private:
  /// One for whole blocks, and one more if the last is narrower.
  std::vector<BlockProgram> programs_;
  IntList batch_sizes_;
  int64_t results_;
  int sums_buffer_;
  int stride_;
};

}  // namespace everygrad::cpu
