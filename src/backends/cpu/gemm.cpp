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
constexpr int64_t kShallow = 128;
/// Blocks start at a multiple of this many columns, which is whole vectors and a line of the cache.
constexpr int64_t kColumnGrain = 16;
/// Multiply-adds. Less than this is done before another thread could join in.
constexpr int64_t kTaskWork = int64_t{1} << 17;
/// A block smaller than this is mostly packing, and is cut only for a thread that would have none.
constexpr int64_t kLeastSpareBlock = 8192;
/// The most floats of the right factor that are packed once, for all tasks.
constexpr int64_t kMaxShared = int64_t{1} << 22;
/// About this many sums go to the epilogue at once, so that they have not left L1.
constexpr int64_t kSumsAtOnce = 2048;

/// The blocks of one Gemm.
struct Blocks {
  Blocks(const Tiles& tiles, const Kernel& kernel, int threads)
      : depth(kernel.extent(Role::reduced), kMaxDepth, 4),
        rows(kernel.extent(Role::row), kBlockRows, tiles.rows),
        columns(kernel.extent(Role::column), depth.size <= kShallow ? kMaxBreadth : kBlockColumns, kColumnGrain) {
    const bool packs_left = !GemmOperand(kernel, 0).lines_along_depth();
    const int64_t worth = kernel.rows() * depth.size / kTaskWork;
    parallel = threads > 1 && worth > 1;
    // They shrink until the threads can share them evenly, and one that is held up leaves work for the others.
    while (parallel) {
      const int64_t tasks = kernel.extent(Role::kept) * kernel.parts * rows.pieces * columns.pieces;
      const bool are_enough =
          tasks >= std::min<int64_t>(int64_t{4} * threads, worth / 8) || rows.piece * columns.piece <= kLeastSpareBlock;
      if (tasks >= worth || (are_enough && is_balanced(tasks, threads))) break;
      const bool rows_can = rows.piece > int64_t{2} * tiles.rows, columns_can = columns.piece > 2 * kColumnGrain;
      if (!rows_can && !columns_can) break;
      // A cut through one factor has the other packed again. A left factor in rows needs no packing.
      const bool cuts_rows =
          rows_can && (!columns_can || rows.piece >= columns.piece * (packs_left ? 1 : 4) || rows.pieces > 2);
      Cut& cut = cuts_rows ? rows : columns;
      const int64_t grain = cuts_rows ? tiles.rows : kColumnGrain;
      cut = Cut(cut.size, cut.piece - grain, grain);
    }
  }

  Cut depth, rows, columns;
  bool parallel;
};

class CompiledGemm : public CompiledKernel, Blocks {
 public:
  CompiledGemm(const Simd& simd, const Kernel& kernel, int threads)
      : Blocks(simd.tiles, kernel, threads),
        simd_(simd),
        tiles_(simd.tiles),
        left_(kernel, 0),
        right_(kernel, 1),
        epilogue_(simd, kernel, columns),
        triangle_(kernel.triangle),
        batches_(kernel.extent(Role::kept)),
        parts_(kernel.parts),
        rows_at_once_(static_cast<int>(round_up(ceil_div(kSumsAtOnce, epilogue_.stride()), tiles_.rows))) {
    // With few rows, or a right factor that stays in L1 as it is, packing it would cost more than it saves.
    reads_right_in_place_ = right_.plain_stride() != 0 && (rows.size <= int64_t{2} * tiles_.rows ||
                                                           depth.size * std::abs(right_.plain_stride()) <= 4096);
    reads_left_in_place_ = left_.plain_stride() != 0 && !left_.lines_along_depth() && columns.size <= tiles_.columns;
    shares_right_ = !reads_right_in_place_ && rows.pieces > 2 && right_blocks() * right_block_size() <= kMaxShared;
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
        const int64_t column = block / depth.pieces % columns.pieces, batch = block / depth.pieces / columns.pieces;
        right_.pack_right(tiles_, launch, batch, columns[column], depth[block % depth.pieces],
                          Workspace(*this, scratch).tables, shared_right(launch, block), right_panel_stride());
      });
    }
    for_each_task(
        launch, parallel, batches_ * parts_ * rows.pieces * columns.pieces, [&](int64_t task, BumpAllocator& scratch) {
          const auto next = [&](int64_t count) { return std::exchange(task, task / count) % count; };
          const int64_t column = next(columns.pieces), row = next(rows.pieces), part = next(parts_);
          const Workspace workspace(*this, scratch);
          Epilogue::Run epilogue(epilogue_, launch, task, part, columns[column].count, scratch);
          for (int64_t first = depth.pieces * part / parts_, end = depth.pieces * (part + 1) / parts_, piece = first;
               piece < end; ++piece) {
            multiply(launch, {task, rows[row], column, piece}, workspace, piece > first,
                     piece + 1 == end ? &epilogue : nullptr);
          }
        });
  }

 private:
  struct Block {
    int64_t batch;
    Stretch rows;
    int64_t column_piece, depth_piece;
  };

  struct Workspace {
    Workspace(const CompiledGemm& gemm, BumpAllocator& scratch)
        : left(scratch.take<float>(gemm.rows.piece / gemm.tiles_.rows * gemm.left_panel_stride())),
          right(scratch.take<float>(gemm.right_block_size())),
          sums(scratch.take<float>(gemm.rows.piece * gemm.epilogue_.stride() + kChunk)),
          tables(scratch) {}
    float *left, *right, *sums;
    GemmOperand::Tables tables;
  };

  // A spare line between panels keeps them out of each other's cache sets.
  int left_panel_stride() const { return static_cast<int>(depth.piece) * tiles_.left_width + 16; }
  int right_panel_stride() const { return static_cast<int>(depth.piece) * tiles_.columns + 16; }
  int64_t right_block_size() const { return ceil_div(columns.piece, tiles_.columns) * right_panel_stride(); }
  int64_t right_blocks() const { return batches_ * columns.pieces * depth.pieces; }
  float* shared_right(const Launch& launch, int64_t block) const {
    return reinterpret_cast<float*>(launch.shared_scratch) + block * right_block_size();
  }

  const float* right_block(const Launch& launch, const Block& block, const Workspace& workspace) const {
    const Stretch across = columns[block.column_piece], along = depth[block.depth_piece];
    if (reads_right_in_place_) return right_.plain_block(launch, block.batch, across.first, along.first);
    if (shares_right_) {
      return shared_right(launch,
                          (block.batch * columns.pieces + block.column_piece) * depth.pieces + block.depth_piece);
    }
    right_.pack_right(tiles_, launch, block.batch, across, along, workspace.tables, workspace.right,
                      right_panel_stride());
    return workspace.right;
  }

  /// Runs `strip`, which starts at this row, column and k, but for what the triangle makes needless.
  void multiply_triangle(Strip strip, int64_t row, int64_t column, int64_t k) const {
    const auto within = [](int64_t at, int count) { return static_cast<int>(std::clamp<int64_t>(at, 0, count)); };
    if (triangle_ == Triangle::lower_left) strip.depth = within(row + tiles_.rows - k, strip.depth);
    if (triangle_ == Triangle::upper_left) {
      const ptrdiff_t zeros = within(row - k, strip.depth);
      for (int i = 0; i < tiles_.rows; ++i) strip.left[i] += zeros * strip.left_step;
      strip.right += zeros * strip.right_step;
      strip.depth -= static_cast<int>(zeros);
    }
    if (triangle_ == Triangle::lower_result) {
      if (!strip.accumulate) simd_.fill(reinterpret_cast<Word*>(strip.result), 0, tiles_.rows * strip.result_stride);
      strip.columns = within(row + tiles_.rows - column, strip.columns);
    }
    tiles_.multiply(strip);
  }

  void multiply(const Launch& launch, const Block& block, const Workspace& workspace, bool accumulate,
                Epilogue::Run* epilogue) const {
    const Stretch across = columns[block.column_piece], along = depth[block.depth_piece];
    const bool in_rows = left_.lines_along_depth();
    Strip strip{.left_step = in_rows                ? 1
                             : reads_left_in_place_ ? left_.plain_stride()
                                                    : tiles_.left_width,
                .right = right_block(launch, block, workspace),
                .right_step = reads_right_in_place_ ? right_.plain_stride() : tiles_.columns,
                .panel_stride = reads_right_in_place_ ? tiles_.columns : right_panel_stride(),
                .result_stride = epilogue_.stride(),
                .columns = across.count,
                .depth = along.count,
                .accumulate = accumulate};
    const Lines left =
        reads_left_in_place_ ? Lines{} : left_.block(launch, block.batch, block.rows, along, workspace.tables);
    const float* panels = workspace.left;
    if (reads_left_in_place_) {
      panels = left_.plain_block(launch, block.batch, block.rows.first, along.first);
    } else if (!in_rows) {
      tiles_.pack_left_across(workspace.left, left, left_panel_stride(), workspace.tables.lines);
    }
    const ptrdiff_t next_panel = reads_left_in_place_ ? tiles_.rows : left_panel_stride();

    for (int first = 0; first < block.rows.count; first += rows_at_once_) {
      const int end = std::min(first + rows_at_once_, block.rows.count);
      // Sums that are complete at once all take the same place.
      float* sums = workspace.sums + (epilogue != nullptr && !accumulate ? 0 : ptrdiff_t{first} * strip.result_stride);
      for (int row = first; row < end; row += tiles_.rows) {
        const int count = std::min(tiles_.rows, end - row);
        if (in_rows) {
          simd_.view_lines(strip.left.data(), left, row, count, workspace.tables.lines);
        } else {
          const float* panel = panels + row / tiles_.rows * next_panel;
          for (int i = 0; i < count; ++i) strip.left[i] = panel + i;
        }
        for (int i = count; i < tiles_.rows; ++i) strip.left[i] = strip.left[0];
        strip.result = sums + ptrdiff_t{row - first} * strip.result_stride;
        if (triangle_ == Triangle::none) {
          tiles_.multiply(strip);
        } else {
          multiply_triangle(strip, block.rows.first + row, across.first, along.first);
        }
      }
      if (epilogue != nullptr) epilogue->finish({block.rows.first + first, end - first}, across.first, sums);
    }
  }

  const Simd& simd_;
  const Tiles& tiles_;
  GemmOperand left_, right_;
  Epilogue epilogue_;
  Triangle triangle_;
  int64_t batches_, parts_;
  int rows_at_once_;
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
