// GEMM on the CPU, with cache blocking and packing in the manner of GotoBLAS. "Depth" is the size along k.
//
// A task owns one block of the result. For each block of k, it packs a block of the right operand into panels. It then
// runs the micro-kernel on each strip of rows of the left operand, and accumulates into sums that stay in its cache.
// The epilogue runs with the last block of k. Rows of the left operand, and a small right operand, are read in place.
// Packing widens 16-bit and quantized operands, so the micro-kernel sees only float32. The exceptions are in
// dot_kernels.h.
//
// Each sum is taken in the order of k, so block sizes can depend on the thread count without changing any result.
#include <optional>

#include "backends/cpu/dot_kernels.h"
#include "backends/cpu/epilogue.h"
#include "backends/cpu/gemm_operand.h"
#include "backends/cpu/winograd.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// The size of a block of the result. At `kMaxDepth`, that block and one of the right operand fill most of a 512 KiB
/// cache.
constexpr int64_t kBlockRows = 192;
constexpr int64_t kBlockColumns = 128;
/// A left operand that needs no packing leaves room for taller blocks, so the right one is packed less often.
constexpr int64_t kTallBlockRows = 288;
/// With a k of at most this, blocks are wider. The epilogue is fastest on whole rows of the result.
constexpr int64_t kShortDepth = 128;
/// Blocks start at a multiple of this many columns, which is a cache line and a whole number of vectors.
constexpr int64_t kColumnGrain = 16;
/// The least work for one task, in multiply-adds. Less is finished before another thread could start on it.
constexpr int64_t kMinTaskWork = int64_t{1} << 17;
/// A block with at most this many sums spends most of its time packing. It is split further only to balance the
/// threads.
constexpr int64_t kSmallBlock = 8192;
/// The right operand is packed once for all tasks only if that takes at most this many floats.
constexpr int64_t kMaxSharedFloats = int64_t{1} << 22;
/// About this many sums go to the epilogue at once, so that they are still in the L1 cache.
constexpr int64_t kEpilogueBatch = 2048;

/// Returns the kernel of dot products that suits the operands, or one whose functions are null.
DotKernel choose_dot_kernel(const DotKernels& kernels, const Kernel& kernel) {
  const GemmOperand left(kernel, 0), right(kernel, 1);
  if (kernel.triangle != Triangle::none) return {};
  if (left.encoding() == Encoding::bfloat16 && right.encoding() == Encoding::bfloat16) {
    return kernels.bfloat16;
  }
  const bool left_is_half = left.encoding() == Encoding::bfloat16 || left.encoding() == Encoding::float16;
  return left_is_half && left.lines_along_depth() && right.has_int8_blocks() ? kernels.int8 : DotKernel();
}

/// Chooses the block sizes of one GEMM.
struct GemmBlocking {
  GemmBlocking(const MicroKernel& microkernel, const Kernel& kernel, int threads)
      : packs_left(!GemmOperand(kernel, 0).lines_along_depth()),
        depth(kernel.extent(Role::reduced), kMaxDepth, GemmOperand(kernel, 1).has_int8_blocks() ? kInt8Block : 4),
        rows(kernel.extent(Role::row), packs_left ? kBlockRows : kTallBlockRows, microkernel.rows),
        columns(kernel.extent(Role::column), depth.size <= kShortDepth ? kMaxOuter : kBlockColumns, kColumnGrain) {
    const int64_t useful_tasks = kernel.rows() * depth.size / kMinTaskWork;
    parallel = threads > 1 && useful_tasks > 1;
    // Shrink the blocks until the threads can share them evenly, and there are spare tasks in case one thread is
    // delayed.
    while (parallel) {
      const int64_t tasks = kernel.extent(Role::kept) * kernel.parts * rows.blocks * columns.blocks;
      const bool are_enough = tasks >= std::min<int64_t>(int64_t{4} * threads, useful_tasks / 8) ||
                              rows.block_size * columns.block_size <= kSmallBlock;
      if (tasks >= useful_tasks || (are_enough && is_balanced(tasks, threads))) break;
      const bool can_split_rows = rows.block_size > int64_t{2} * microkernel.rows;
      const bool can_split_columns = columns.block_size > 2 * kColumnGrain;
      if (!can_split_rows && !can_split_columns) break;
      // Splitting one operand means that the other is packed more often. A row-major left operand needs no packing,
      // which favours splitting the columns.
      const bool splits_rows =
          can_split_rows &&
          (!can_split_columns || rows.block_size >= columns.block_size * (packs_left ? 1 : 4) || rows.blocks > 2);
      Partition& axis = splits_rows ? rows : columns;
      const int64_t grain = splits_rows ? microkernel.rows : kColumnGrain;
      axis = Partition(axis.size, axis.block_size - grain, grain);
    }
  }

  bool packs_left;
  Partition depth, rows, columns;
  bool parallel;
};

class CompiledGemm : public CompiledKernel, GemmBlocking {
 public:
  CompiledGemm(const Simd& simd, const Kernel& kernel, int threads)
      : GemmBlocking(simd.microkernel, kernel, threads),
        simd_(simd),
        microkernel_(simd.microkernel),
        dot_(choose_dot_kernel(simd.dot_kernels, kernel)),
        left_(kernel, 0),
        right_(kernel, 1),
        epilogue_(simd, kernel, columns),
        triangle_(kernel.triangle),
        batches_(kernel.extent(Role::kept)),
        parts_(kernel.parts),
        rows_per_epilogue_(
            static_cast<int>(round_up(ceil_div(kEpilogueBatch, epilogue_.stride()), microkernel_.rows))) {
    // Packing the right operand costs more than it saves if there are few rows, or if it fits in L1 unpacked.
    reads_right_in_place_ =
        right_.plain_stride() != 0 && !right_.is_narrow() &&
        (rows.size <= int64_t{2} * microkernel_.rows || depth.size * std::abs(right_.plain_stride()) <= 4096);
    reads_left_in_place_ = left_.plain_stride() != 0 && !left_.is_narrow() && !left_.lines_along_depth() &&
                           columns.size <= microkernel_.columns;
    shares_right_ = packs_right_ = rows.blocks > 2 && can_share_right();
  }

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used(), shares_right_ ? packed_weight_bytes() : 0};
  }

  size_t packed_weight_bytes() const override {
    return can_share_right() ? static_cast<size_t>(right_blocks() * right_block_size()) * sizeof(float) : 0;
  }

  void use_packed_weight(size_t offset, bool packs) override {
    weight_offset_ = offset;
    shares_right_ = true;
    packs_right_ = packs;
  }

  void run(const Launch& launch) const override {
    if (packs_right_) {
      for_each_task(launch, parallel, right_blocks(), [&](int64_t block, BumpAllocator& scratch) {
        const int64_t column = block / depth.blocks % columns.blocks, batch = block / depth.blocks / columns.blocks;
        right_.pack_right(microkernel_, launch, batch, columns[column], depth[block % depth.blocks],
                          Workspace(*this, scratch).tables, shared_right(launch, block), right_panel_stride());
      });
    }
    for_each_task(launch, parallel, batches_ * parts_ * rows.blocks * columns.blocks,
                  [&](int64_t task, BumpAllocator& scratch) {
                    // `next` takes one index off the task's number. What remains after all three is the batch.
                    const auto next = [&](int64_t count) { return std::exchange(task, task / count) % count; };
                    const int64_t column = next(columns.blocks), row = next(rows.blocks), part = next(parts_);
                    const Workspace workspace(*this, scratch);
                    Epilogue::Run epilogue(epilogue_, launch, task, part, columns[column].count, scratch);
                    const int64_t first = depth.blocks * part / parts_, end = depth.blocks * (part + 1) / parts_;
                    for (int64_t k_block = first; k_block < end; ++k_block) {
                      multiply(launch, {task, rows[row], column, k_block}, workspace, k_block > first,
                               k_block + 1 == end ? &epilogue : nullptr);
                    }
                  });
  }

 private:
  struct Block {
    int64_t batch;
    Range rows;
    int64_t column_block, depth_block;
  };

  /// One thread's scratch memory: the packed operands, and the block of sums.
  struct Workspace {
    Workspace(const CompiledGemm& gemm, BumpAllocator& scratch)
        : left(scratch.take<float>(gemm.rows.block_size / gemm.microkernel_.rows * gemm.left_panel_stride())),
          right(scratch.take<float>(gemm.right_block_size())),
          sums(scratch.take<float>(gemm.rows.block_size * gemm.epilogue_.stride() + kChunk)),
          narrowed(scratch.take<Word>(kDotScratch)),
          tables(scratch) {}
    float *left, *right, *sums;
    Word* narrowed;
    GemmOperand::Tables tables;
  };

  // A spare cache line between panels keeps them out of each other's cache sets.
  int left_panel_stride() const { return static_cast<int>(depth.block_size) * microkernel_.left_width + 16; }
  int right_panel_stride() const { return static_cast<int>(depth.block_size) * microkernel_.columns + 16; }
  int64_t right_block_size() const { return ceil_div(columns.block_size, microkernel_.columns) * right_panel_stride(); }
  int64_t right_blocks() const { return batches_ * columns.blocks * depth.blocks; }
  float* shared_right(const Launch& launch, int64_t block) const {
    std::byte* copy = weight_offset_ ? launch.packed_weights + *weight_offset_ : launch.shared_scratch;
    return reinterpret_cast<float*>(copy) + block * right_block_size();
  }

  /// Whether all tasks can use one packed copy of the whole right operand. A narrow one is never held whole in float32.
  bool can_share_right() const {
    return !reads_right_in_place_ && !right_.is_narrow() && right_blocks() * right_block_size() <= kMaxSharedFloats;
  }

  /// A block of the right operand: in place, from the shared packed copy, or packed now.
  const float* right_block(const Launch& launch, const Block& block, const Workspace& workspace) const {
    const Range column_range = columns[block.column_block], k_range = depth[block.depth_block];
    if (reads_right_in_place_) return right_.plain_block(launch, block.batch, column_range.first, k_range.first);
    if (shares_right_) {
      return shared_right(launch,
                          (block.batch * columns.blocks + block.column_block) * depth.blocks + block.depth_block);
    }
    const bool keeps_codes = dot_.multiply != nullptr && right_.encoding() == Encoding::int8;
    (right_.*(keeps_codes ? &GemmOperand::pack_int8 : &GemmOperand::pack_right))(
        microkernel_, launch, block.batch, column_range, k_range, workspace.tables, workspace.right,
        right_panel_stride());
    for (ptrdiff_t panel = 0; dot_.multiply != nullptr && panel * microkernel_.columns < column_range.count; ++panel) {
      dot_.prepare_panel(workspace.right + panel * right_panel_stride(), k_range.count);
    }
    return workspace.right;
  }

  /// Runs the micro-kernel on `strip`, which starts at this row, column and k. It skips what a triangular (causal)
  /// product does not need.
  void multiply_triangle(RowStrip strip, int64_t row, int64_t column, int64_t k) const {
    const auto within = [](int64_t at, int count) { return static_cast<int>(std::clamp<int64_t>(at, 0, count)); };
    if (triangle_ == Triangle::lower_left) strip.depth = within(row + microkernel_.rows - k, strip.depth);
    if (triangle_ == Triangle::upper_left) {
      const ptrdiff_t zeros = within(row - k, strip.depth);
      for (int i = 0; i < microkernel_.rows; ++i) strip.left[i] += zeros * strip.left_step;
      strip.right += zeros * strip.right_step;
      strip.depth -= static_cast<int>(zeros);
    }
    if (triangle_ == Triangle::lower_result) {
      if (!strip.accumulate)
        simd_.fill(reinterpret_cast<Word*>(strip.result), 0, microkernel_.rows * strip.result_stride);
      strip.columns = within(row + microkernel_.rows - column, strip.columns);
    }
    microkernel_.multiply(strip);
  }

  /// Multiplies one block of each operand. With `accumulate`, it adds to the sums of earlier blocks of k. `epilogue` is
  /// set for the last block of k.
  void multiply(const Launch& launch, const Block& block, const Workspace& workspace, bool accumulate,
                Epilogue::Run* epilogue) const {
    const Range column_range = columns[block.column_block], k_range = depth[block.depth_block];
    const bool in_rows = left_.lines_along_depth();
    RowStrip strip{.left_step = in_rows                ? 1
                                : reads_left_in_place_ ? left_.plain_stride()
                                                       : microkernel_.left_width,
                   .right = right_block(launch, block, workspace),
                   .right_step = reads_right_in_place_ ? right_.plain_stride() : microkernel_.columns,
                   .panel_stride = reads_right_in_place_ ? microkernel_.columns : right_panel_stride(),
                   .result_stride = epilogue_.stride(),
                   .columns = column_range.count,
                   .depth = k_range.count,
                   .accumulate = accumulate};
    const Lines left =
        reads_left_in_place_ ? Lines{} : left_.block(launch, block.batch, block.rows, k_range, workspace.tables);
    const float* panels = workspace.left;
    if (reads_left_in_place_) {
      panels = left_.plain_block(launch, block.batch, block.rows.first, k_range.first);
    } else if (!in_rows) {
      microkernel_.pack_left_across(workspace.left, left, left_panel_stride(), workspace.tables.lines);
    }
    const ptrdiff_t next_panel = reads_left_in_place_ ? microkernel_.rows : left_panel_stride();

    for (int first = 0; first < block.rows.count; first += rows_per_epilogue_) {
      const int end = std::min(first + rows_per_epilogue_, block.rows.count);
      // If k is a single block, no sums need to be kept, so every batch of rows reuses the same memory.
      float* sums = workspace.sums + (epilogue != nullptr && !accumulate ? 0 : ptrdiff_t{first} * strip.result_stride);
      for (int row = first; row < end; row += microkernel_.rows) {
        const int count = std::min(microkernel_.rows, end - row);
        if (in_rows) {
          simd_.view_lines(strip.left.data(), left, row, count, workspace.tables.lines);
        } else {
          const float* panel = panels + row / microkernel_.rows * next_panel;
          for (int i = 0; i < count; ++i) strip.left[i] = panel + i;
        }
        for (int i = count; i < microkernel_.rows; ++i) strip.left[i] = strip.left[0];
        strip.result = sums + ptrdiff_t{row - first} * strip.result_stride;
        if (dot_.multiply != nullptr) {
          dot_.multiply(strip, workspace.narrowed);
        } else if (triangle_ == Triangle::none) {
          microkernel_.multiply(strip);
        } else {
          multiply_triangle(strip, block.rows.first + row, column_range.first, k_range.first);
        }
      }
      if (epilogue != nullptr) epilogue->finish({block.rows.first + first, end - first}, column_range.first, sums);
    }
  }

  const Simd& simd_;
  const MicroKernel& microkernel_;
  DotKernel dot_;
  GemmOperand left_, right_;
  Epilogue epilogue_;
  Triangle triangle_;
  int64_t batches_, parts_;
  int rows_per_epilogue_;
  bool reads_left_in_place_ = false;
  bool reads_right_in_place_ = false;
  /// Whether the tasks read a packed copy of the whole right operand, and whether this kernel makes that copy.
  bool shares_right_ = false;
  bool packs_right_ = false;
  /// Where that copy is in `Launch::packed_weights`, if other kernels use it too.
  std::optional<size_t> weight_offset_;
};

}  // namespace

std::unique_ptr<CompiledKernel> compile_gemm(const Simd& simd, const Kernel& kernel, int threads) {
  if (is_thin(kernel) && kernel.parts == 1) return compile_thin_gemm(simd, kernel, threads);
  if (std::unique_ptr<CompiledKernel> compiled = compile_winograd(simd, kernel, threads)) return compiled;
  return std::make_unique<CompiledGemm>(simd, kernel, threads);
}

// Split-K: a small result with a long k, as in a weight's gradient, is split until there are tasks for many cores.
int64_t gemm_parts(const Kernel& kernel) {
  if (is_thin(kernel)) return 1;
  if (const std::optional<int64_t> parts = winograd_parts(kernel)) return *parts;
  const int64_t blocks = kernel.extent(Role::kept) * ceil_div(kernel.extent(Role::row), kBlockRows) *
                         ceil_div(kernel.extent(Role::column), kBlockColumns);
  return std::max<int64_t>(1, std::min(32 / blocks, kernel.extent(Role::reduced) / 1024));
}

}  // namespace everygrad::cpu
