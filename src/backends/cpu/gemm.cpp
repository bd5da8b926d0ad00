// Gemm on the CPU. A task owns a block of the result. For each stretch of k it packs a block of each factor and runs
// the register tile over them, adding into a block in its cache; then the interpreter runs the epilogue on that block.
//
// Each sum is taken in the order of k, so block sizes may follow the thread count without changing any result.
#include <algorithm>
#include <optional>

#include "backends/cpu/factor.h"
#include "backends/cpu/interpreter.h"
#include "base/integers.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// With a stretch of k, a block of the right factor and one of the result fill most of a 512 KiB cache.
constexpr int64_t kBlockRows = 192;
constexpr int64_t kBlockColumns = 128;
/// Multiply-adds. Less than this is done before another thread could join in.
constexpr int64_t kTaskWork = int64_t{1} << 17;
/// The most floats of the right factor that are packed once, for all tasks.
constexpr int64_t kMaxShared = int64_t{1} << 22;
/// The words in a block of the epilogue.
constexpr int64_t kEpilogueBlock = 512;

/// An axis, cut into pieces that are as even as a multiple of `grain` allows.
struct Cut {
  Cut(int64_t size, int64_t most, int64_t grain)
      : size(size), piece(round_up(ceil_div(size, ceil_div(size, most)), grain)), pieces(ceil_div(size, piece)) {}

  Stretch operator[](int64_t i) const { return {i * piece, static_cast<int>(std::min(piece, size - i * piece))}; }

  int64_t size, piece, pieces;
};

class GemmRoutine : public Routine {
 public:
  GemmRoutine(const Simd& simd, const Kernel& kernel, int threads)
      : simd_(simd),
        left_(kernel, 0),
        right_(kernel, 1),
        triangle_(kernel.triangle),
        batches_(kernel.extent(Role::kept)),
        parts_(kernel.parts),
        rows_(kernel.extent(Role::row), kBlockRows, simd.tile_rows),
        columns_(kernel.extent(Role::column), kBlockColumns, simd.tile_columns),
        depth_(kernel.extent(Role::reduced), kMaxDepth, 4) {
    balance(kernel, threads);
    // With few rows, or a right factor that stays in L1 as it is, packing it would cost more than it saves.
    reads_right_in_place_ = right_.plain_stride() != 0 && (rows_.size <= int64_t{2} * simd.tile_rows ||
                                                           depth_.size * std::abs(right_.plain_stride()) <= 4096);
    shares_right_ = !reads_right_in_place_ && rows_.pieces > 2 && right_blocks() * right_block_size() <= kMaxShared;
    compile_epilogues(kernel);
  }

  ScratchSize scratch() const override {
    Carver measure(nullptr);
    const Workspace workspace(*this, measure);
    for (const BlockProgram& epilogue : epilogues_) const Interpreter interpreter(epilogue, measure);
    return {measure.used(),
            shares_right_ ? static_cast<size_t>(right_blocks() * right_block_size()) * sizeof(float) : 0};
  }

  void run(const Launch& launch) const override {
    if (shares_right_) {
      for_each(launch, right_blocks(), [&](int64_t block, Carver& scratch) {
        const int64_t column = block / depth_.pieces % columns_.pieces, batch = block / depth_.pieces / columns_.pieces;
        pack_right(launch, batch, columns_[column], depth_[block % depth_.pieces], Workspace(*this, scratch),
                   shared_right(launch, block));
      });
    }
    for_each(launch, batches_ * parts_ * rows_.pieces * columns_.pieces, [&](int64_t task, Carver& scratch) {
      const auto next = [&](int64_t count) { return std::exchange(task, task / count) % count; };
      const int64_t column = next(columns_.pieces), row = next(rows_.pieces), part = next(parts_);
      const Block block{task, part, rows_[row], column};
      const Workspace workspace(*this, scratch);
      multiply(launch, block, workspace);
      finish(launch, block, workspace.result, scratch);
    });
  }

 private:
  /// One task.
  struct Block {
    int64_t batch, part;
    Stretch rows;
    int64_t column_piece;
  };

  struct Workspace {
    Workspace(const GemmRoutine& gemm, Carver& scratch)
        : left(scratch.take<float>(std::max<int64_t>(
              int64_t{kMaxTileRows} * kRowStride, gemm.rows_.piece / gemm.simd_.tile_rows * gemm.left_panel_stride()))),
          right(scratch.take<float>(gemm.right_block_size())),
          result(scratch.take<float>(gemm.rows_.piece * gemm.columns_.piece + kChunk)),
          lines(scratch.take<float>(size_t{4} * kRowStride + kChunk)),
          tables(scratch) {}
    float *left, *right, *result, *lines;
    Factor::Tables tables;
  };

  // A spare line between panels keeps them out of each other's cache sets.
  int left_panel_stride() const { return static_cast<int>(depth_.piece) * simd_.left_panel_width + 16; }
  int right_panel_stride() const { return static_cast<int>(depth_.piece) * simd_.tile_columns + 16; }
  int64_t right_block_size() const { return columns_.piece / simd_.tile_columns * right_panel_stride(); }
  int64_t right_blocks() const { return batches_ * columns_.pieces * depth_.pieces; }
  float* shared_right(const Launch& launch, int64_t block) const {
    return reinterpret_cast<float*>(launch.shared_scratch) + block * right_block_size();
  }

  /// Shrinks the blocks until the threads can share them evenly.
  void balance(const Kernel& kernel, int threads) {
    const int64_t worth = kernel.rows() * depth_.size / kTaskWork;
    parallel_ = threads > 1 && worth > 1;
    while (parallel_) {
      const int64_t tasks = batches_ * parts_ * rows_.pieces * columns_.pieces;
      if (tasks >= worth || tasks % threads == 0 || tasks >= int64_t{8} * threads) break;
      const bool rows_can = rows_.piece > int64_t{2} * simd_.tile_rows,
                 columns_can = columns_.piece > int64_t{2} * simd_.tile_columns;
      if (!rows_can && !columns_can) break;
      const bool cuts_rows = rows_can && (!columns_can || rows_.piece >= columns_.piece);
      Cut& cut = cuts_rows ? rows_ : columns_;
      const int64_t grain = cuts_rows ? simd_.tile_rows : simd_.tile_columns;
      cut = Cut(cut.size, cut.piece - grain, grain);
    }
  }

  /// One program for whole blocks, and one more if the last block of columns is narrower.
  void compile_epilogues(const Kernel& kernel) {
    Kernel epilogue = epilogue_of(kernel);
    const size_t column = epilogue.dims.size() - 1;
    for (size_t d = 0; d + 1 < column; ++d) batch_sizes_.push_back(epilogue.dims[d].size);
    result_buffer_ = static_cast<int>(kernel.buffers.size());
    IntList& strides = std::ranges::find(epilogue.program, result_buffer_, &Instruction::buffer)->address.strides;
    strides[column - 1] = columns_.piece;
    strides[column] = 1;
    for (const int width : {columns_[0].count, columns_[columns_.pieces - 1].count}) {
      if (!epilogues_.empty() && width == columns_[0].count) break;
      BlockShape shape{IntList::filled(epilogue.dims.size(), 1)};
      shape.extents[column - 1] = std::min(kEpilogueBlock / width, rows_.size);
      shape.extents[column] = width;
      epilogues_.emplace_back(simd_, epilogue, shape, Grid(epilogue, Role::reduced, 1));
    }
  }

  template <class Work>
  void for_each(const Launch& launch, int64_t count, const Work& work) const {
    const int64_t tasks = parallel_ ? std::min<int64_t>(count, int64_t{64} * launch.pool.threads()) : 1;
    launch.pool.run(static_cast<int>(tasks), [&](int task, int thread) {
      for (int64_t i = count * task / tasks; i < count * (task + 1) / tasks; ++i) {
        Carver scratch(launch.thread_scratch[thread]);
        work(i, scratch);
      }
    });
  }

  void pack_right(const Launch& launch, int64_t batch, Stretch columns, Stretch depth, const Workspace& workspace,
                  float* out) const {
    const Pack pack = right_.lines_along_depth() ? simd_.pack_right_along : simd_.pack_right_across;
    pack(out, right_.block(launch, batch, columns, depth, workspace.tables), right_panel_stride(), workspace.lines);
  }

  /// The part of `depth`, counted from its start, in which these rows of the left factor are not known to be zero.
  Stretch nonzero_depth(Stretch depth, int64_t row, int rows) const {
    const auto within = [&](int64_t k) { return std::clamp<int64_t>(k - depth.first, 0, depth.count); };
    const int64_t first = triangle_ == Triangle::upper_left ? within(row) : 0;
    const int64_t last = triangle_ == Triangle::lower_left ? within(row + rows) : depth.count;
    return {first, static_cast<int>(last - first)};
  }

  void multiply(const Launch& launch, const Block& block, const Workspace& workspace) const {
    const Stretch columns = columns_[block.column_piece];
    const int64_t first_piece = depth_.pieces * block.part / parts_,
                  last_piece = depth_.pieces * (block.part + 1) / parts_;
    const int tile_rows = simd_.tile_rows, tile_columns = simd_.tile_columns;
    const int right_stride = reads_right_in_place_ ? right_.plain_stride() : tile_columns;
    const ptrdiff_t next_panel = reads_right_in_place_ ? tile_columns : right_panel_stride();
    const auto result_stride = static_cast<int>(columns_.piece);
    const bool in_rows = left_.lines_along_depth();

    for (int64_t piece = first_piece; piece < last_piece; ++piece) {
      const Stretch depth = depth_[piece];
      const float* right = workspace.right;
      if (reads_right_in_place_) {
        right = right_.plain_block(launch, block.batch, columns.first, depth.first);
      } else if (shares_right_) {
        right = shared_right(launch, (block.batch * columns_.pieces + block.column_piece) * depth_.pieces + piece);
      } else {
        pack_right(launch, block.batch, columns, depth, workspace, workspace.right);
      }
      const Lines left = left_.block(launch, block.batch, block.rows, depth, workspace.tables);
      if (!in_rows) simd_.pack_left_across(workspace.left, left, left_panel_stride(), workspace.lines);

      for (int row = 0; row < block.rows.count; row += tile_rows) {
        const int rows = std::min(tile_rows, block.rows.count - row);
        const Stretch k = nonzero_depth(depth, block.rows.first + row, rows);
        const float* a = workspace.left + k.first;
        if (in_rows) {
          // Packed only now, so that they never leave L1.
          Lines few = left;
          few.points += row;
          few.count = rows;
          simd_.pack_left_along(workspace.left, few, 0, nullptr);
        } else {
          a = workspace.left + ptrdiff_t{row / tile_rows} * left_panel_stride() + k.first * simd_.left_panel_width;
        }
        const Tile tile = (in_rows ? simd_.tile_of_rows : simd_.tile_of_panel)[rows];
        const int64_t needed =
            triangle_ == Triangle::lower_result ? block.rows.first + row + rows - columns.first : INT32_MAX;
        const float* b = right + k.first * right_stride;
        float* c = workspace.result + ptrdiff_t{row} * result_stride;
        for (int column = 0; column < columns.count; column += tile_columns, b += next_panel) {
          tile(column < needed ? k.count : 0, a, b, right_stride, c + column, result_stride, piece > first_piece);
        }
      }
    }
  }

  void finish(const Launch& launch, const Block& block, float* result, Carver& scratch) const {
    const Stretch columns = columns_[block.column_piece];
    const BlockProgram& epilogue = columns.count == columns_[0].count ? epilogues_.front() : epilogues_.back();
    std::array<std::byte*, kMaxBuffers + 1> buffers{};
    std::ranges::copy(launch.buffers, buffers.begin());
    // The epilogue addresses the whole result, of which the workspace holds this block.
    const auto shift = static_cast<uintptr_t>(block.rows.first * columns_.piece + columns.first) * sizeof(float);
    buffers[result_buffer_] =
        reinterpret_cast<std::byte*>(reinterpret_cast<uintptr_t>(result) - shift);  // NOLINT(performance-no-int-to-ptr)

    Interpreter interpreter(epilogue, scratch);
    interpreter.start(launch, buffers, block.part * batches_ * rows_.size * columns_.size);
    const size_t row_dim = batch_sizes_.size();
    for (int64_t d = static_cast<int64_t>(row_dim), rest = block.batch; d-- > 0; rest /= batch_sizes_[d]) {
      interpreter.corner[d] = static_cast<int32_t>(rest % batch_sizes_[d]);
    }
    interpreter.corner[row_dim + 1] = static_cast<int32_t>(columns.first);
    const auto step = static_cast<int>(epilogue.shape.extents[row_dim]);
    for (int row = 0; row < block.rows.count; row += step) {
      interpreter.corner[row_dim] = static_cast<int32_t>(block.rows.first + row);
      interpreter.run(std::min(step, block.rows.count - row) * columns.count, 0, 0);
    }
  }

  const Simd& simd_;
  Factor left_, right_;
  Triangle triangle_;
  int64_t batches_, parts_;
  Cut rows_, columns_, depth_;
  bool parallel_ = false;
  bool reads_right_in_place_ = false;
  bool shares_right_ = false;
  std::vector<BlockProgram> epilogues_;
  IntList batch_sizes_;
  int result_buffer_ = 0;
};

}  // namespace

std::unique_ptr<Routine> compile_gemm(const Simd& simd, const Kernel& kernel, int threads) {
  return std::make_unique<GemmRoutine>(simd, kernel, threads);
}

// A small result with a long k, as in a weight's gradient, is split until there are tasks for many cores.
int64_t gemm_parts(const Kernel& kernel) {
  const int64_t blocks = kernel.extent(Role::kept) * ceil_div(kernel.extent(Role::row), kBlockRows) *
                         ceil_div(kernel.extent(Role::column), kBlockColumns);
  return std::max<int64_t>(1, std::min(32 / blocks, kernel.extent(Role::reduced) / 1024));
}

}  // namespace everygrad::cpu
