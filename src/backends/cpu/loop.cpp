// Loop and Rows kernels on the CPU. This file divides a kernel into blocks, and shares them between threads. Each
// thread runs its blocks on an interpreter (interpreter.h).
#include <algorithm>

#include "backends/cpu/interpreter.h"
#include "backends/orientation.h"
#include "base/integers.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// The most elements in a block. A row of up to `kMaxUnsplitRow` is still one block, so that its elements are computed
/// only once.
constexpr int64_t kBlockWords = 512;
constexpr int64_t kMaxUnsplitRow = 1024;
/// A short program needs few registers, so a block of whole rows can be larger and still fit the L1 cache. That helps
/// the product of a matrix and a vector.
constexpr size_t kShortProgram = 8;
constexpr int64_t kLargeBlockWords = 2048;

int64_t words_for_whole_rows(const Kernel& kernel, bool by_columns) {
  return kernel.reduces() && !by_columns && kernel.program.size() <= kShortProgram ? kLargeBlockWords : kBlockWords;
}
/// The least work for one task, in elements times actions. Less is finished before another thread could start on it.
constexpr int64_t kMinTaskWork = 24576;

/// The blocks of the kept and of the reduced dimensions. `inner` is whichever is contiguous in memory. Only a block's
/// outermost dimension may be split, so a block spans several points of `outer` only if it holds all of `inner`.
struct Blocking {
  explicit Blocking(const Kernel& kernel)
      : by_columns(reduces_by_columns(kernel)),
        inner(kernel, by_columns ? Role::kept : Role::reduced,
              !by_columns && kernel.extent(Role::reduced) <= kMaxUnsplitRow ? kMaxUnsplitRow : kBlockWords),
        outer(kernel, by_columns ? Role::reduced : Role::kept,
              inner.blocks() == 1 ? std::max<int64_t>(words_for_whole_rows(kernel, by_columns) / inner.points(), 1)
                                  : 1) {}

  const BlockGrid& across_rows() const { return by_columns ? inner : outer; }
  const BlockGrid& along_rows() const { return by_columns ? outer : inner; }

  BlockShape shape(const Kernel& kernel) const {
    BlockShape shape{IntList::filled(kernel.dims.size(), 1), by_columns};
    inner.write_extents(shape.extents);
    outer.write_extents(shape.extents);
    return shape;
  }

  bool by_columns;
  BlockGrid inner, outer;
};

class CompiledLoop : public CompiledKernel {
 public:
  CompiledLoop(const Simd& simd, const Kernel& kernel, const Blocking& blocking, int threads)
      : program_(simd, kernel, blocking.shape(kernel), blocking.along_rows()),
        across_rows_(blocking.across_rows()),
        rows_(kernel.rows()),
        parts_(kernel.parts) {
    const int64_t work = rows_ * kernel.extent(Role::reduced) / parts_ * static_cast<int64_t>(program_.cost());
    const int64_t enough = threads == 1 ? 1 : ceil_div(int64_t{8} * threads, parts_);
    tasks_per_part_ = std::clamp<int64_t>(work / kMinTaskWork, 1, std::min<int64_t>(enough, across_rows_.blocks()));
  }

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Interpreter interpreter(program_, measure);
    return {measure.used()};
  }

  void run(const Launch& launch) const override {
    launch.pool.run(static_cast<int>(parts_ * tasks_per_part_), [&](int task, int thread) {
      const int64_t part = task / tasks_per_part_, slice = task % tasks_per_part_;
      const auto boundary = [](const BlockGrid& grid, int64_t i, int64_t of) {
        return static_cast<int>(grid.blocks() * i / of);
      };
      const int first = boundary(program_.along_rows, part, parts_),
                last = boundary(program_.along_rows, part + 1, parts_);
      BumpAllocator scratch(launch.thread_scratch[thread]);
      Interpreter interpreter(program_, scratch);
      interpreter.start(launch, launch.buffers, part * rows_);
      for (int block = boundary(across_rows_, slice, tasks_per_part_),
               end = boundary(across_rows_, slice + 1, tasks_per_part_);
           block < end; ++block) {
        interpreter.run(across_rows_.locate(block, interpreter.origin), first, last);
      }
    });
  }

 private:
  BlockProgram program_;
  BlockGrid across_rows_;
  int64_t rows_, parts_;
  int64_t tasks_per_part_;
};

}  // namespace

std::unique_ptr<CompiledKernel> compile_loop(const Simd& simd, const Kernel& kernel, int threads) {
  return std::make_unique<CompiledLoop>(simd, kernel, Blocking(kernel), threads);
}

// A reduction with few results is split until there are tasks for many cores, each of at least 32 blocks.
int64_t loop_parts(const Kernel& kernel) {
  const Blocking blocking(kernel);
  return std::max(1, std::min(32 / blocking.across_rows().blocks(), blocking.along_rows().blocks() / 32));
}

}  // namespace everygrad::cpu
