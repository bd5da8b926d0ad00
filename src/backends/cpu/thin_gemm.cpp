// A thin product multiplies a few vectors with a matrix, as a decoder does for each new token. It uses each weight too
// few times to repay packing, so it reads them in place. Each sum is taken whole by one thread.
#include "backends/cpu/epilogue.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// A block's lines should still be in the L2 cache for the next vector.
constexpr int64_t kBlockElements = int64_t{1} << 17;
constexpr int64_t kColumnGrain = 16, kMostColumns = 256;
/// The least work, in multiply-adds, that is worth sharing between threads.
constexpr int64_t kMinParallelWork = int64_t{1} << 15;

/// One factor of the product.
struct Factor {
  Factor(const Kernel& kernel, int side)
      : load(kernel.factor(side)),
        binding(kernel.buffers[load.buffer]),
        batches(Axes(kernel, side).batch),
        stride(kernel.last_stride(load.address, side == 0 ? Role::row : Role::column)) {}

  Elements elements(const Launch& launch) const { return elements_of(binding, launch.buffers[load.buffer]); }

  /// Where a line of one matrix of the batch begins.
  ptrdiff_t start(const Launch& launch, int64_t batch, int64_t line) const {
    int64_t address = launch.offset(load.address.offset) + line * stride;
    for (auto dim = batches.rbegin(); dim != batches.rend(); batch /= dim++->size)
      address += batch % dim->size * dim->step.address;
    return static_cast<ptrdiff_t>(address);
  }

  Instruction load;
  Binding binding;
  Axis batches;
  int64_t stride;
};

class CompiledThinGemm : public CompiledKernel {
 public:
  CompiledThinGemm(const Simd& simd, const Kernel& kernel, int threads)
      : simd_(simd),
        left_(kernel, 0),
        right_(kernel, 1),
        batches_(kernel.extent(Role::kept)),
        rows_(static_cast<int>(kernel.extent(Role::row))),
        depth_(static_cast<int>(kernel.extent(Role::reduced))),
        parallel_(threads > 1 && kernel.rows() * depth_ >= kMinParallelWork),
        columns_(divide_columns(kernel.extent(Role::column), parallel_ ? threads : 1)),
        epilogue_(simd, kernel, columns_) {}

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used()};
  }

  void run(const Launch& launch) const override {
    for_each_task(launch, parallel_, batches_ * columns_.blocks, [&](int64_t task, BumpAllocator& scratch) {
      const int64_t batch = task / columns_.blocks;
      const Range range = columns_[task % columns_.blocks];
      const Workspace workspace(*this, scratch);
      const ThinLines lines{right_.elements(launch), right_.start(launch, batch, range.first),
                            static_cast<ptrdiff_t>(right_.stride), range.count, depth_};
      for (int row = 0; row < rows_; ++row) {
        simd_.widen(reinterpret_cast<Word*>(workspace.vector), left_.elements(launch), left_.start(launch, batch, row),
                    depth_);
        simd_.multiply_thin(workspace.sums + ptrdiff_t{row} * epilogue_.stride(), workspace.vector, lines,
                            workspace.spare);
      }
      Epilogue::Run(epilogue_, launch, batch, 0, range.count, scratch).finish({0, rows_}, range.first, workspace.sums);
    });
  }

 private:
  struct Workspace {
    Workspace(const CompiledThinGemm& gemm, BumpAllocator& scratch)
        : vector(scratch.take<float>(gemm.depth_ + 2 * kChunk)),
          spare(scratch.take<float>(gemm.depth_ + 2 * kChunk)),
          sums(scratch.take<float>(gemm.rows_ * gemm.epilogue_.stride() + kChunk)) {}
    float *vector, *spare, *sums;
  };

  /// Each thread gets the same number of blocks.
  Partition divide_columns(int64_t columns, int threads) const {
    const int64_t most = std::clamp(kBlockElements / depth_, kColumnGrain, kMostColumns);
    const int64_t blocks = round_up(ceil_div(columns, most), ceil_div(threads, batches_));
    return {columns, ceil_div(columns, blocks), kColumnGrain};
  }

  const Simd& simd_;
  Factor left_, right_;
  int64_t batches_;
  int rows_, depth_;
  bool parallel_;
  Partition columns_;
  Epilogue epilogue_;
};

}  // namespace

std::unique_ptr<CompiledKernel> compile_thin_gemm(const Simd& simd, const Kernel& kernel, int threads) {
  return std::make_unique<CompiledThinGemm>(simd, kernel, threads);
}

}  // namespace everygrad::cpu
