// Gemm on the CPU. A task owns a block of the result. For each stretch of k it packs a block of the right factor, and
// runs strips of the left one over it, adding into a block in its cache. The epilogue follows the last stretch.
//
// Each sum is taken in the order of k, so block sizes may follow the thread count without changing any result.
#include "backends/cpu/epilogue.h"
#include "backends/cpu/gemm_operand.h"
#include "backends/cpu/winograd.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// With the longest stretch of k, a block of the right factor and one of the result fill most of a 512 KiB cache.
constexpr int64_t kBlockRows = 192;
constexpr int64_t kBlockColumns = 128;
/// With no more k than this, a block of the right factor can be wider. Whole rows of the result suit the epilogue best.
constexpr int64_t kShortDepth = 128;
/// Blocks start at a multiple of this many columns, which is whole vectors and a line of the cache.
constexpr int64_t kColumnGrain = 16;
/// Multiply-adds. Less than this is done before another thread could join in.
constexpr int64_t kMinTaskWork = int64_t{1} << 17;
/// A block smaller than this is mostly packing, and is cut only for a thread that would have none.
constexpr int64_t kSmallBlock = 8192;
/// The most floats of the right factor that are packed once, for all tasks.
constexpr int64_t kMaxSharedFloats = int64_t{1} << 22;
/// About this many sums go to the epilogue at once, so that they have not left L1.
constexpr int64_t kEpilogueBatch = 2048;

/// The blocks of one Gemm.
struct GemmBlocking {
  GemmBlocking(const MicroKernel& microkernel, const Kernel& kernel, int threads)
      : depth(kernel.extent(Role::reduced), kMaxDepth, 4),
        rows(kernel.extent(Role::row), kBlockRows, microkernel.rows),
        columns(kernel.extent(Role::column), depth.size <= kShortDepth ? kMaxOuter : kBlockColumns, kColumnGrain) {
    const bool packs_left = !GemmOperand(kernel, 0).lines_along_depth();
    const int64_t useful_tasks = kernel.rows() * depth.size / kMinTaskWork;
    parallel = threads > 1 && useful_tasks > 1;
    // They shrink until the threads can share them evenly, and one that is held up leaves work for the others.
    while (parallel) {
      const int64_t tasks = kernel.extent(Role::kept) * kernel.parts * rows.blocks * columns.blocks;
      const bool are_enough = tasks >= std::min<int64_t>(int64_t{4} * threads, useful_tasks / 8) ||
                              rows.block_size * columns.block_size <= kSmallBlock;
      if (tasks >= useful_tasks || (are_enough && is_balanced(tasks, threads))) break;
      const bool can_split_rows = rows.block_size > int64_t{2} * microkernel.rows,
                 can_split_columns = columns.block_size > 2 * kColumnGrain;
      if (!can_split_rows && !can_split_columns) break;
      // A cut through one factor has the other packed again. A left factor in rows needs no packing.
      const bool splits_rows =
          can_split_rows &&
          (!can_split_columns || rows.block_size >= columns.block_size * (packs_left ? 1 : 4) || rows.blocks > 2);
      Partition& axis = splits_rows ? rows : columns;
      const int64_t grain = splits_rows ? microkernel.rows : kColumnGrain;
      axis = Partition(axis.size, axis.block_size - grain, grain);
    }
  }

  Partition depth, rows, columns;
  bool parallel;
};

class CompiledGemm : public CompiledKernel, GemmBlocking {
 public:
  CompiledGemm(const Simd& simd, const Kernel& kernel, int threads)
      : GemmBlocking(simd.microkernel, kernel, threads),
        simd_(simd),
        microkernel_(simd.microkernel),
        left_(kernel, 0),
        right_(kernel, 1),
        epilogue_(simd, kernel, columns),
        triangle_(kernel.triangle),
        batches_(kernel.extent(Role::kept)),
        parts_(kernel.parts),
        rows_per_epilogue_(
            static_cast<int>(round_up(ceil_div(kEpilogueBatch, epilogue_.stride()), microkernel_.rows))) {
    // With few rows, or a right factor that stays in L1 as it is, packing it would cost more than it saves.
    reads_right_in_place_ = right_.plain_stride() != 0 && (rows.size <= int64_t{2} * microkernel_.rows ||
                                                           depth.size * std::abs(right_.plain_stride()) <= 4096);
    reads_left_in_place_ =
        left_.plain_stride() != 0 && !left_.lines_along_depth() && columns.size <= microkernel_.columns;
    shares_right_ =
        !reads_right_in_place_ && rows.blocks > 2 && right_blocks() * right_block_size() <= kMaxSharedFloats;
  }

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used(),
            shares_right_ ? static_cast<size_t>(right_blocks() * right_block_size()) * sizeof(float) : 0};
  }

  void run(const Launch& launch) const override {
    if (shares_right_) {
      for_each_task(launch, parallel, right_blocks(), [&](int64_t block, BumpAllocator& scratch) {
        const int64_t column = block / depth.blocks % columns.blocks, batch = block / depth.blocks / columns.blocks;
        right_.pack_right(microkernel_, launch, batch, columns[column], depth[block % depth.blocks],
                          Workspace(*this, scratch).tables, shared_right(launch, block), right_panel_stride());
      });
    }
    for_each_task(launch, parallel, batches_ * parts_ * rows.blocks * columns.blocks,
                  [&](int64_t task, BumpAllocator& scratch) {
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

  struct Workspace {
    Workspace(const CompiledGemm& gemm, BumpAllocator& scratch)
        : left(scratch.take<float>(gemm.rows.block_size / gemm.microkernel_.rows * gemm.left_panel_stride())),
          right(scratch.take<float>(gemm.right_block_size())),
          sums(scratch.take<float>(gemm.rows.block_size * gemm.epilogue_.stride() + kChunk)),
          tables(scratch) {}
    float *left, *right, *sums;
    GemmOperand::Tables tables;
  };

  // A spare line between panels keeps them out of each other's cache sets.
  int left_panel_stride() const { return static_cast<int>(depth.block_size) * microkernel_.left_width + 16; }
  int right_panel_stride() const { return static_cast<int>(depth.block_size) * microkernel_.columns + 16; }
  int64_t right_block_size() const { return ceil_div(columns.block_size, microkernel_.columns) * right_panel_stride(); }
  int64_t right_blocks() const { return batches_ * columns.blocks * depth.blocks; }
  float* shared_right(const Launch& launch, int64_t block) const {
    return reinterpret_cast<float*>(launch.shared_scratch) + block * right_block_size();
  }

  const float* right_block(const Launch& launch, const Block& block, const Workspace& workspace) const {
    const Range column_range = columns[block.column_block], k_range = depth[block.depth_block];
    if (reads_right_in_place_) return right_.plain_block(launch, block.batch, column_range.first, k_range.first);
    if (shares_right_) {
      return shared_right(launch,
                          (block.batch * columns.blocks + block.column_block) * depth.blocks + block.depth_block);
    }
    right_.pack_right(microkernel_, launch, block.batch, column_range, k_range, workspace.tables, workspace.right,
                      right_panel_stride());
    return workspace.right;
  }

  /// Runs `strip`, which starts at this row, column and k, but for what the triangle makes needless.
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
      // Sums that are complete at once all take the same place.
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
        if (triangle_ == Triangle::none) {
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
  GemmOperand left_, right_;
  Epilogue epilogue_;
  Triangle triangle_;
  int64_t batches_, parts_;
  int rows_per_epilogue_;
  bool reads_left_in_place_ = false;
  bool reads_right_in_place_ = false;
  bool shares_right_ = false;
};

}  // namespace

std::unique_ptr<CompiledKernel> compile_gemm(const Simd& simd, const Kernel& kernel, int threads) {
  if (std::unique_ptr<CompiledKernel> compiled = compile_winograd(simd, kernel, threads)) return compiled;
  return std::make_unique<CompiledGemm>(simd, kernel, threads);
}

// A small result with a long k, as in a weight's gradient, is split until there are tasks for many cores.
int64_t gemm_parts(const Kernel& kernel) {
  if (const std::optional<int64_t> parts = winograd_parts(kernel)) return *parts;
  const int64_t blocks = kernel.extent(Role::kept) * ceil_div(kernel.extent(Role::row), kBlockRows) *
                         ceil_div(kernel.extent(Role::column), kBlockColumns);
  return std::max<int64_t>(1, std::min(32 / blocks, kernel.extent(Role::reduced) / 1024));
}

}  // namespace everygrad::cpu
