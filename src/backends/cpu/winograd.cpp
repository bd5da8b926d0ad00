// A transformed tile has 36 positions. The product is then 36 independent matrix products, one for each position, which
// run on the GEMM micro-kernel. The inverse transform turns their sums into results.
//
// As in gemm.cpp, each sum is taken in the order of its k, so block sizes change no result.
#include "backends/cpu/winograd.h"

#include "backends/cpu/epilogue.h"
#include "backends/cpu/stencil.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// The most channels that are transformed at once. Blocks of channels are a multiple of `kGrain`, so that they are
/// whole vectors.
constexpr int64_t kBlockChannels = PixelReader::kMaxChannels, kGrain = 16;

/// The layout of 36 matrices, one for each position. An odd number of cache lines between them keeps them out of each
/// other's cache sets.
struct MatrixStack {
  MatrixStack(int64_t rows, int64_t row_stride)
      : row_stride(static_cast<int>(row_stride)), stride(static_cast<int>(round_up(rows * row_stride, 32) + 16)) {}

  int64_t size() const { return int64_t{kPositions} * stride; }
  /// The address of `row` in each matrix.
  std::array<float*, kPositions> at(float* data, int64_t row) const {
    std::array<float*, kPositions> places;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    data += row * row_stride;
    for (float*& place : places) place = std::exchange(data, data + stride);
    return places;
  }

  int row_stride, stride;
};

/// Runs the micro-kernel over `rows` rows of a left operand, which are `left_stride` apart.
void multiply_rows(const MicroKernel& microkernel, RowStrip strip, const float* left, ptrdiff_t left_stride, int rows) {
  for (int row = 0; row < rows;
       row += microkernel.rows, strip.result += ptrdiff_t{microkernel.rows} * strip.result_stride) {
    for (int i = 0; i < microkernel.rows; ++i) strip.left[i] = left + std::min(row + i, rows - 1) * left_stride;
    microkernel.multiply(strip);
  }
}

/// Computes the outputs, or the gradient of the images: [tiles, channels] times [channels, columns] at each position.
///
/// The smaller operand is transformed once, and all tasks share it. Each task transforms its own block of the larger
/// one, so that this never leaves the cache.
class Convolution : public CompiledKernel {
 public:
  Convolution(const Simd& simd, const Kernel& kernel, const Stencil& stencil, int threads)
      : simd_(simd),
        images_(kernel, 0),
        filters_(kernel, 1),
        stencil_(stencil),
        shares_filters_(stencil.tiles() >= kernel.extent(Role::column)),
        channels_(stencil.channels, shares_filters_ ? kBlockChannels : kBlockChannels / 2, kGrain),
        tile_rows_(
            shares_filters_
                ? balanced_partition(stencil.tile_rows(), ceil_div(kBlockTiles, stencil.tiles_per_row), 1, threads)
                : Partition(stencil.tile_rows(), ceil_div(kMaxSharedBlock, stencil.tiles_per_row), 1)),
        columns_(shares_filters_
                     ? Partition(kernel.extent(Role::column), kMaxSharedBlock, kGrain)
                     : balanced_partition(kernel.extent(Role::column),
                                          round_up(kBlockColumns, simd.microkernel.columns), kGrain, threads)),
        microkernel_(2 * columns_.block_size <= simd.microkernel.columns ? simd.narrow_microkernel : simd.microkernel),
        epilogue_(simd, kernel, columns_),
        panel_stride_(static_cast<int>(channels_.block_size) * microkernel_.columns),
        pixels_(tiles(), channels_.block_size),
        taps_(ceil_div(columns_.block_size, microkernel_.columns), panel_stride_),
        sums_(round_up(tiles(), microkernel_.rows), epilogue_.stride()) {}

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used(), static_cast<size_t>(shared_blocks() * shared_matrices().size()) * sizeof(float)};
  }

  void run(const Launch& launch) const override {
    const auto shared = [&](int64_t block, int64_t channel_block) {
      return reinterpret_cast<float*>(launch.shared_scratch) +
             (block * channels_.blocks + channel_block) * shared_matrices().size();
    };
    // First transform the shared operand. It has few blocks, so each is cut into slices to give every thread some.
    const int64_t slices =
        shares_filters_ ? ceil_div(columns_.block_size, microkernel_.columns) : tile_rows_.block_size;
    for_each_task(launch, true, shared_blocks() * slices, [&](int64_t task, BumpAllocator& scratch) {
      const int64_t slice = task % slices, channel = task / slices % channels_.blocks,
                    block = task / slices / channels_.blocks;
      const Range whole = (shares_filters_ ? columns_ : tile_rows_)[block];
      const int width = shares_filters_ ? microkernel_.columns : 1, first = static_cast<int>(slice) * width;
      const Range range{whole.first + first, std::min(width, whole.count - first)};
      if (range.count <= 0) return;
      if (shares_filters_) {
        transform_filters(launch, range, channels_[channel], Workspace(*this, scratch),
                          shared(block, channel) + slice * panel_stride_);
      } else {
        transform_images(launch, range, channels_[channel], Workspace(*this, scratch),
                         shared(block, channel) + slice * stencil_.tiles_per_row * pixels_.row_stride);
      }
    });
    // Then each task multiplies one block of tiles by one block of filters.
    for_each_task(launch, true, tile_rows_.blocks * columns_.blocks, [&](int64_t task, BumpAllocator& scratch) {
      const int64_t row_block = task % tile_rows_.blocks, column_block = task / tile_rows_.blocks;
      const Range tile_rows = tile_rows_[row_block], columns = columns_[column_block];
      const Workspace workspace(*this, scratch);
      for (int64_t block = 0; block < channels_.blocks; ++block) {
        if (shares_filters_) {
          transform_images(launch, tile_rows, channels_[block], workspace, workspace.own);
        } else {
          transform_filters(launch, columns, channels_[block], workspace, workspace.own);
        }
        const float* pixels = shares_filters_ ? workspace.own : shared(row_block, block);
        const float* taps = shares_filters_ ? shared(column_block, block) : workspace.own;
        for (ptrdiff_t position = 0; position < kPositions; ++position) {
          multiply_rows(microkernel_,
                        {.left_step = 1,
                         .right = taps + position * taps_.stride,
                         .right_step = microkernel_.columns,
                         .panel_stride = panel_stride_,
                         .result = workspace.sums + position * sums_.stride,
                         .result_stride = sums_.row_stride,
                         .columns = columns.count,
                         .depth = channels_[block].count,
                         .accumulate = block > 0},
                        pixels + position * pixels_.stride, pixels_.row_stride,
                        tile_rows.count * stencil_.tiles_per_row);
        }
      }
      Epilogue::Run epilogue(epilogue_, launch, 0, 0, columns.count, scratch);
      for (int tile_row = 0; tile_row < tile_rows.count; ++tile_row)
        finish(tile_rows.first + tile_row, tile_row, columns, workspace, epilogue);
    });
  }

 private:
  /// A task's block of the larger operand is about `kBlockTiles` tiles, or `kBlockColumns` columns. A block of the
  /// shared operand is at most about `kMaxSharedBlock` of either.
  static constexpr int64_t kBlockTiles = 24, kBlockColumns = 48, kMaxSharedBlock = 256;

  struct Workspace {
    Workspace(const Convolution& self, BumpAllocator& scratch)
        : own(scratch.take<float>((self.shares_filters_ ? self.pixels_ : self.taps_).size())),
          packed(scratch.take<float>(size_t{9} * (self.panel_stride_ + kGrain))),
          sums(scratch.take<float>(self.sums_.size())),
          results(
              scratch.take<float>((int64_t{kOutputTile} * self.stencil_.width + 1) * self.sums_.row_stride + kChunk)),
          widened(scratch.take<float>(PixelReader::kScratchFloats)),
          tables(scratch) {}
    float *own, *packed, *sums, *results, *widened;
    GemmOperand::Tables tables;
  };

  /// Blocks of up to `most`, or smaller ones if the threads can share those more evenly.
  static Partition balanced_partition(int64_t size, int64_t most, int64_t grain, int threads) {
    Partition partition(size, most, grain);
    while (!is_balanced(partition.blocks, threads) && partition.block_size > grain)
      partition = Partition(size, partition.block_size - grain, grain);
    return partition;
  }

  int64_t tiles() const { return tile_rows_.block_size * stencil_.tiles_per_row; }
  const MatrixStack& shared_matrices() const { return shares_filters_ ? taps_ : pixels_; }
  int64_t shared_blocks() const { return (shares_filters_ ? columns_ : tile_rows_).blocks * channels_.blocks; }

  void transform_images(const Launch& launch, Range tile_rows, Range channels, const Workspace& workspace,
                        float* out) const {
    const Point origin = images_.origin(launch, 0);
    const PixelReader reader(simd_, images_.elements(launch), channels, workspace.widened);
    const float* pixels[kPositions];
    for (int tile = 0; tile < tile_rows.count * stencil_.tiles_per_row; ++tile) {
      stencil_.input_tile(reader, images_.limits(), origin, tile_rows.first * stencil_.tiles_per_row + tile, pixels);
      simd_.winograd.from_images(pixels, pixels_.at(out, tile).data(), channels.count);
    }
  }

  /// Packs each tap as gemm.cpp would, and transforms the packed panels.
  void transform_filters(const Launch& launch, Range columns, Range channels, const Workspace& workspace,
                         float* out) const {
    const int width = microkernel_.columns;
    for (int first = 0; first < columns.count; first += width) {
      const float* taps[9];
      for (int tap = 0; tap < 9; ++tap) {
        float* panel = workspace.packed + ptrdiff_t{tap} * (panel_stride_ + kGrain);
        filters_.pack_right(microkernel_, launch, 0, {columns.first + first, std::min(width, columns.count - first)},
                            {int64_t{tap} * stencil_.channels + channels.first, channels.count}, workspace.tables,
                            panel, 0);
        taps[stencil_.is_flipped ? 8 - tap : tap] = panel;
      }
      simd_.winograd.from_filters(taps, taps_.at(out, first / width).data(), channels.count * width);
    }
  }

  /// Applies the output transform and the epilogue to one row of tiles. `local_tile_row` is its index within the task's
  /// block.
  void finish(int64_t tile_row, int local_tile_row, Range columns, const Workspace& workspace,
              Epilogue::Run& epilogue) const {
    const int width = stencil_.width, unused = kOutputTile * width;
    for (int tile = 0; tile < stencil_.tiles_per_row; ++tile) {
      float* results[kOutputTile * kOutputTile];
      for (int i = 0; i < kOutputTile * kOutputTile; ++i) {
        const int x = tile * kOutputTile + i % kOutputTile;
        results[i] = workspace.results + ptrdiff_t{x < width ? i / kOutputTile * width + x : unused} * sums_.row_stride;
      }
      simd_.winograd.to_outputs(sums_.at(workspace.sums, local_tile_row * stencil_.tiles_per_row + tile).data(),
                                results, columns.count);
    }
    epilogue.finish(stencil_.windows_of(tile_row), columns.first, workspace.results);
  }

  const Simd& simd_;
  GemmOperand images_, filters_;
  Stencil stencil_;
  bool shares_filters_;
  Partition channels_, tile_rows_, columns_;
  const MicroKernel& microkernel_;
  Epilogue epilogue_;
  int panel_stride_;
  MatrixStack pixels_, taps_, sums_;
};

/// Computes the gradient of the filters: [filters, tiles] times [tiles, channels] at each position. Each task
/// transforms its own blocks of both operands.
class FilterGradient : public CompiledKernel {
 public:
  FilterGradient(const Simd& simd, const Kernel& kernel, const Stencil& stencil)
      : simd_(simd),
        outputs_(kernel, 0),
        images_(kernel, 1),
        stencil_(stencil),
        parts_(kernel.parts),
        filters_(kernel.extent(Role::row), kBlockChannels, kGrain),
        channels_(stencil.channels, kBlockChannels, kGrain),
        epilogue_(simd, kernel, channels_),
        gradients_(kBlockTiles, filters_.block_size + kGrain),
        pixels_(kBlockTiles, channels_.block_size + kGrain),
        sums_(round_up(filters_.block_size, simd.microkernel.rows), epilogue_.stride()) {}

  /// Splits the sum over tiles until there are tasks for many cores.
  static int64_t parts(const Kernel& kernel, const Stencil& stencil) {
    const int64_t blocks =
        ceil_div(kernel.extent(Role::row), kBlockChannels) * ceil_div(stencil.channels, kBlockChannels);
    return std::max<int64_t>(1, std::min(16 / blocks, stencil.tiles() / kBlockTiles));
  }

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used()};
  }

  void run(const Launch& launch) const override {
    for_each_task(launch, true, parts_ * filters_.blocks * channels_.blocks, [&](int64_t task, BumpAllocator& scratch) {
      const Range channels = channels_[task % channels_.blocks],
                  filters = filters_[task / channels_.blocks % filters_.blocks];
      const int64_t part = task / channels_.blocks / filters_.blocks, first = stencil_.tiles() * part / parts_;
      const Partition tiles(stencil_.tiles() * (part + 1) / parts_ - first, kBlockTiles, 1);
      const Workspace workspace(*this, scratch);
      for (int64_t block = 0; block < tiles.blocks; ++block) {
        transform(launch, {first + tiles[block].first, tiles[block].count}, filters, channels, workspace);
        for (ptrdiff_t position = 0; position < kPositions; ++position) {
          multiply_rows(simd_.microkernel,
                        {.left_step = gradients_.row_stride,
                         .right = workspace.pixels + position * pixels_.stride,
                         .right_step = pixels_.row_stride,
                         .panel_stride = simd_.microkernel.columns,
                         .result = workspace.sums + position * sums_.stride,
                         .result_stride = sums_.row_stride,
                         .columns = channels.count,
                         .depth = tiles[block].count,
                         .accumulate = block > 0},
                        workspace.gradients + position * gradients_.stride, 1, filters.count);
        }
      }
      Epilogue::Run epilogue(epilogue_, launch, 0, part, channels.count, scratch);
      finish(filters, channels, workspace, epilogue);
    });
  }

 private:
  /// How many tiles are transformed at once, and how many filters go to the epilogue at once.
  static constexpr int kBlockTiles = 32, kFiltersPerEpilogue = 8;

  struct Workspace {
    Workspace(const FilterGradient& self, BumpAllocator& scratch)
        : gradients(scratch.take<float>(self.gradients_.size())),
          pixels(scratch.take<float>(self.pixels_.size())),
          sums(scratch.take<float>(self.sums_.size())),
          results(scratch.take<float>(size_t{9} * kFiltersPerEpilogue * self.sums_.row_stride + kChunk)),
          widened(scratch.take<float>(PixelReader::kScratchFloats)) {}
    float *gradients, *pixels, *sums, *results, *widened;
  };

  void transform(const Launch& launch, Range tiles, Range filters, Range channels, const Workspace& workspace) const {
    const Point origin = images_.origin(launch, 0);
    const int32_t first_output = outputs_.origin(launch, 0).address;
    const PixelReader images(simd_, images_.elements(launch), channels, workspace.widened);
    const PixelReader outputs(simd_, outputs_.elements(launch), filters, workspace.widened);
    const float* from[kPositions];
    for (int i = 0; i < tiles.count; ++i) {
      const int tile = static_cast<int>(tiles.first) + i, left = tile % stencil_.tiles_per_row * kOutputTile;
      stencil_.input_tile(images, images_.limits(), origin, tile, from);
      simd_.winograd.from_images(from, pixels_.at(workspace.pixels, i).data(), channels.count);
      const Range windows = stencil_.windows_of(tile / stencil_.tiles_per_row);
      for (int j = 0; j < kOutputTile * kOutputTile; ++j) {
        const int x = left + j % kOutputTile, window = j / kOutputTile * stencil_.width + x;
        const bool exists = x < stencil_.width && window < windows.count;
        const int64_t address = first_output + (windows.first + window) * outputs_.plain_stride();
        from[j] = exists ? outputs.read(address, j) : PixelReader::kZeros;
      }
      simd_.winograd.from_outputs(from, gradients_.at(workspace.gradients, i).data(), filters.count);
    }
  }

  void finish(Range filters, Range channels, const Workspace& workspace, Epilogue::Run& epilogue) const {
    const auto result = [&](int tap, int filter) {
      return workspace.results + ptrdiff_t{tap * kFiltersPerEpilogue + filter} * sums_.row_stride;
    };
    for (int first = 0; first < filters.count; first += kFiltersPerEpilogue) {
      const int count = std::min(kFiltersPerEpilogue, filters.count - first);
      for (int filter = 0; filter < count; ++filter) {
        float* taps[9];
        for (int tap = 0; tap < 9; ++tap) taps[stencil_.is_flipped ? 8 - tap : tap] = result(tap, filter);
        simd_.winograd.to_filters(sums_.at(workspace.sums, first + filter).data(), taps, channels.count);
      }
      for (int tap = 0; tap < 9; ++tap) {
        epilogue.finish({filters.first + first, count}, int64_t{tap} * stencil_.channels + channels.first,
                        result(tap, 0));
      }
    }
  }

  const Simd& simd_;
  GemmOperand outputs_, images_;
  Stencil stencil_;
  int64_t parts_;
  Partition filters_, channels_;
  Epilogue epilogue_;
  MatrixStack gradients_, pixels_, sums_;
};

/// Finds 3x3 windows in a GEMM's left operand (side 0) or, for the filters' gradient, in its right one. Returns nothing
/// unless Winograd's algorithm should be clearly faster.
std::optional<Stencil> find_stencil(const Kernel& kernel, int side) {
  if (kernel.extent(Role::kept) > 1 || kernel.triangle != Triangle::none) return std::nullopt;
  const GemmOperand factor(kernel, side);
  if (side == 1 && GemmOperand(kernel, 0).plain_stride() == 0) return std::nullopt;
  const std::optional<Stencil> stencil =
      side == 0 ? Stencil::find(factor.outer(), factor.depth()) : Stencil::find(factor.depth(), factor.outer());
  if (!stencil) return std::nullopt;
  // The cost is in multiply-adds. Transforming one channel of a tile, or one 3x3 filter, costs about 250.
  const int64_t filters = kernel.extent(side == 0 ? Role::column : Role::row), pairs = filters * stencil->channels;
  const int64_t cost = stencil->tiles() * (kPositions * pairs + 250 * (filters + stencil->channels)) + 250 * pairs;
  const bool is_faster = std::min<int64_t>(filters, stencil->channels) >= kGrain &&
                         4 * cost < 3 * kernel.rows() * kernel.extent(Role::reduced);
  return is_faster ? stencil : std::nullopt;
}

}  // namespace

std::unique_ptr<CompiledKernel> compile_winograd(const Simd& simd, const Kernel& kernel, int threads) {
  if (const auto stencil = find_stencil(kernel, 0))
    return std::make_unique<Convolution>(simd, kernel, *stencil, threads);
  if (const auto stencil = find_stencil(kernel, 1)) return std::make_unique<FilterGradient>(simd, kernel, *stencil);
  return nullptr;
}

std::optional<int64_t> winograd_parts(const Kernel& kernel) {
  if (find_stencil(kernel, 0)) return 1;
  const std::optional<Stencil> stencil = find_stencil(kernel, 1);
  return stencil ? std::optional(FilterGradient::parts(kernel, *stencil)) : std::nullopt;
}

}  // namespace everygrad::cpu
