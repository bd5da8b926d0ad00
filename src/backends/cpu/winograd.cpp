// A transformed block is 36 matrices, one for each position. As in the plain Gemm, each sum is taken in the order of
// its k, so that block sizes change no result.
#include "backends/cpu/winograd.h"

#include "backends/cpu/epilogue.h"
#include "backends/cpu/stencil.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// The most channels that are transformed at once, and a grain for them that is whole vectors.
constexpr int64_t kChannels = 64, kGrain = 16;
/// Zeros, for pixels outside the image.
alignas(64) constexpr float kZeros[kChannels] = {};

/// 36 matrices. An odd number of lines between them keeps them out of each other's cache sets.
struct Stack {
  Stack(int64_t rows, int64_t row_stride)
      : row_stride(static_cast<int>(row_stride)), stride(static_cast<int>(round_up(rows * row_stride, 32) + 16)) {}

  int64_t size() const { return int64_t{kPositions} * stride; }
  /// The same place in each.
  std::array<float*, kPositions> at(float* data, int64_t row) const {
    std::array<float*, kPositions> places;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    data += row * row_stride;
    for (float*& place : places) place = std::exchange(data, data + stride);
    return places;
  }

  int row_stride, stride;
};

/// Runs `strip` over `rows` rows of a left factor, which are `left_stride` apart.
void multiply_rows(const Tiles& tiles, Strip strip, const float* left, ptrdiff_t left_stride, int rows) {
  for (int row = 0; row < rows; row += tiles.rows, strip.result += ptrdiff_t{tiles.rows} * strip.result_stride) {
    for (int i = 0; i < tiles.rows; ++i) strip.left[i] = left + std::min(row + i, rows - 1) * left_stride;
    tiles.multiply(strip);
  }
}

/// The outputs, or the images' gradient: [squares, channels] times [channels, columns]. The smaller factor is
/// transformed once for all tasks, and the larger by the task that needs it, so that it never leaves the cache.
class Convolution : public CompiledKernel {
 public:
  Convolution(const Simd& simd, const Kernel& kernel, const Stencil& stencil, int threads)
      : simd_(simd),
        images_(kernel, 0),
        filters_(kernel, 1),
        stencil_(stencil),
        shares_filters_(stencil.squares() >= kernel.extent(Role::column)),
        channels_(stencil.channels, shares_filters_ ? kChannels : kChannels / 2, kGrain),
        bands_(shares_filters_ ? cut_for(stencil.bands(), ceil_div(kSquares, stencil.squares_a_band), 1, threads)
                               : Cut(stencil.bands(), ceil_div(kWidest, stencil.squares_a_band), 1)),
        columns_(shares_filters_
                     ? Cut(kernel.extent(Role::column), kWidest, kGrain)
                     : cut_for(kernel.extent(Role::column), round_up(kColumns, simd.tiles.columns), kGrain, threads)),
        tiles_(2 * columns_.piece <= simd.tiles.columns ? simd.narrow_tiles : simd.tiles),
        epilogue_(simd, kernel, columns_),
        panel_stride_(static_cast<int>(channels_.piece) * tiles_.columns),
        pixels_(squares(), channels_.piece),
        taps_(ceil_div(columns_.piece, tiles_.columns), panel_stride_),
        sums_(round_up(squares(), tiles_.rows), epilogue_.stride()) {}

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used(), static_cast<size_t>(shared_blocks() * shared_stack().size()) * sizeof(float)};
  }

  void run(const Launch& launch) const override {
    const auto shared = [&](int64_t piece, int64_t channel_piece) {
      return reinterpret_cast<float*>(launch.shared_scratch) +
             (piece * channels_.pieces + channel_piece) * shared_stack().size();
    };
    // The shared factor is the small one, so its blocks are cut finer, for the threads to share.
    const int64_t slices = shares_filters_ ? ceil_div(columns_.piece, tiles_.columns) : bands_.piece;
    for_each_task(launch, true, shared_blocks() * slices, [&](int64_t task, BumpAllocator& scratch) {
      const int64_t slice = task % slices, channel = task / slices % channels_.pieces,
                    piece = task / slices / channels_.pieces;
      const Stretch whole = (shares_filters_ ? columns_ : bands_)[piece];
      const int width = shares_filters_ ? tiles_.columns : 1, first = static_cast<int>(slice) * width;
      const Stretch some{whole.first + first, std::min(width, whole.count - first)};
      if (some.count <= 0) return;
      if (shares_filters_) {
        transform_filters(launch, some, channels_[channel], Workspace(*this, scratch),
                          shared(piece, channel) + slice * panel_stride_);
      } else {
        transform_images(launch, some, channels_[channel],
                         shared(piece, channel) + slice * stencil_.squares_a_band * pixels_.row_stride);
      }
    });
    for_each_task(launch, true, bands_.pieces * columns_.pieces, [&](int64_t task, BumpAllocator& scratch) {
      const int64_t band_piece = task % bands_.pieces, column_piece = task / bands_.pieces;
      const Stretch bands = bands_[band_piece], columns = columns_[column_piece];
      const Workspace workspace(*this, scratch);
      for (int64_t piece = 0; piece < channels_.pieces; ++piece) {
        if (shares_filters_) {
          transform_images(launch, bands, channels_[piece], workspace.own);
        } else {
          transform_filters(launch, columns, channels_[piece], workspace, workspace.own);
        }
        const float* pixels = shares_filters_ ? workspace.own : shared(band_piece, piece);
        const float* taps = shares_filters_ ? shared(column_piece, piece) : workspace.own;
        for (ptrdiff_t position = 0; position < kPositions; ++position) {
          multiply_rows(tiles_,
                        {.left_step = 1,
                         .right = taps + position * taps_.stride,
                         .right_step = tiles_.columns,
                         .panel_stride = panel_stride_,
                         .result = workspace.sums + position * sums_.stride,
                         .result_stride = sums_.row_stride,
                         .columns = columns.count,
                         .depth = channels_[piece].count,
                         .accumulate = piece > 0},
                        pixels + position * pixels_.stride, pixels_.row_stride, bands.count * stencil_.squares_a_band);
        }
      }
      Epilogue::Run epilogue(epilogue_, launch, 0, 0, columns.count, scratch);
      for (int band = 0; band < bands.count; ++band) finish(bands.first + band, band, columns, workspace, epilogue);
    });
  }

 private:
  /// A task's share of the larger factor, and the most of the smaller.
  static constexpr int64_t kSquares = 24, kColumns = 48, kWidest = 256;

  struct Workspace {
    Workspace(const Convolution& self, BumpAllocator& scratch)
        : own(scratch.take<float>((self.shares_filters_ ? self.pixels_ : self.taps_).size())),
          packed(scratch.take<float>(size_t{9} * (self.panel_stride_ + kGrain))),
          sums(scratch.take<float>(self.sums_.size())),
          results(scratch.take<float>((int64_t{kSquare} * self.stencil_.width + 1) * self.sums_.row_stride + kChunk)),
          tables(scratch) {}
    float *own, *packed, *sums, *results;
    GemmOperand::Tables tables;
  };

  /// Pieces of up to `most`, or smaller ones if the threads can share those more evenly.
  static Cut cut_for(int64_t size, int64_t most, int64_t grain, int threads) {
    Cut cut(size, most, grain);
    while (!is_balanced(cut.pieces, threads) && cut.piece > grain) cut = Cut(size, cut.piece - grain, grain);
    return cut;
  }

  int64_t squares() const { return bands_.piece * stencil_.squares_a_band; }
  const Stack& shared_stack() const { return shares_filters_ ? taps_ : pixels_; }
  int64_t shared_blocks() const { return (shares_filters_ ? columns_ : bands_).pieces * channels_.pieces; }

  void transform_images(const Launch& launch, Stretch bands, Stretch channels, float* out) const {
    const Point origin = images_.origin(launch, 0);
    const float* pixels[kPositions];
    for (int square = 0; square < bands.count * stencil_.squares_a_band; ++square) {
      stencil_.cover(images_.data(launch) + channels.first, images_.limits(), origin,
                     bands.first * stencil_.squares_a_band + square, kZeros, pixels);
      simd_.winograd.from_images(pixels, pixels_.at(out, square).data(), channels.count);
    }
  }

  /// Packs each tap as the plain Gemm would, and transforms the packed panels.
  void transform_filters(const Launch& launch, Stretch columns, Stretch channels, const Workspace& workspace,
                         float* out) const {
    const int width = tiles_.columns;
    for (int first = 0; first < columns.count; first += width) {
      const float* taps[9];
      for (int tap = 0; tap < 9; ++tap) {
        float* panel = workspace.packed + ptrdiff_t{tap} * (panel_stride_ + kGrain);
        filters_.pack_right(tiles_, launch, 0, {columns.first + first, std::min(width, columns.count - first)},
                            {int64_t{tap} * stencil_.channels + channels.first, channels.count}, workspace.tables,
                            panel, 0);
        taps[stencil_.is_flipped ? 8 - tap : tap] = panel;
      }
      simd_.winograd.from_filters(taps, taps_.at(out, first / width).data(), channels.count * width);
    }
  }

  /// Turns the sums of one band, which is the task's `own_band`, into rows of the result.
  void finish(int64_t band, int own_band, Stretch columns, const Workspace& workspace, Epilogue::Run& epilogue) const {
    const int width = stencil_.width, unused = kSquare * width;
    for (int square = 0; square < stencil_.squares_a_band; ++square) {
      float* results[kSquare * kSquare];
      for (int i = 0; i < kSquare * kSquare; ++i) {
        const int x = square * kSquare + i % kSquare;
        results[i] = workspace.results + ptrdiff_t{x < width ? i / kSquare * width + x : unused} * sums_.row_stride;
      }
      simd_.winograd.to_outputs(sums_.at(workspace.sums, own_band * stencil_.squares_a_band + square).data(), results,
                                columns.count);
    }
    epilogue.finish(stencil_.windows_of(band), columns.first, workspace.results);
  }

  const Simd& simd_;
  GemmOperand images_, filters_;
  Stencil stencil_;
  bool shares_filters_;
  Cut channels_, bands_, columns_;
  const Tiles& tiles_;
  Epilogue epilogue_;
  int panel_stride_;
  Stack pixels_, taps_, sums_;
};

/// The filters' gradient: [filters, squares] times [squares, channels]. Each task transforms its share of both.
class FilterGradient : public CompiledKernel {
 public:
  FilterGradient(const Simd& simd, const Kernel& kernel, const Stencil& stencil)
      : simd_(simd),
        outputs_(kernel, 0),
        images_(kernel, 1),
        stencil_(stencil),
        parts_(kernel.parts),
        filters_(kernel.extent(Role::row), kChannels, kGrain),
        channels_(stencil.channels, kChannels, kGrain),
        epilogue_(simd, kernel, channels_),
        gradients_(kSquares, filters_.piece + kGrain),
        pixels_(kSquares, channels_.piece + kGrain),
        sums_(round_up(filters_.piece, simd.tiles.rows), epilogue_.stride()) {}

  /// Split until there are tasks for many cores.
  static int64_t parts(const Kernel& kernel, const Stencil& stencil) {
    const int64_t blocks = ceil_div(kernel.extent(Role::row), kChannels) * ceil_div(stencil.channels, kChannels);
    return std::max<int64_t>(1, std::min(16 / blocks, stencil.squares() / kSquares));
  }

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    const Workspace workspace(*this, measure);
    epilogue_.measure(measure);
    return {measure.used()};
  }

  void run(const Launch& launch) const override {
    for_each_task(launch, true, parts_ * filters_.pieces * channels_.pieces, [&](int64_t task, BumpAllocator& scratch) {
      const Stretch channels = channels_[task % channels_.pieces],
                    filters = filters_[task / channels_.pieces % filters_.pieces];
      const int64_t part = task / channels_.pieces / filters_.pieces, first = stencil_.squares() * part / parts_;
      const Cut squares(stencil_.squares() * (part + 1) / parts_ - first, kSquares, 1);
      const Workspace workspace(*this, scratch);
      for (int64_t piece = 0; piece < squares.pieces; ++piece) {
        transform(launch, {first + squares[piece].first, squares[piece].count}, filters, channels, workspace);
        for (ptrdiff_t position = 0; position < kPositions; ++position) {
          multiply_rows(simd_.tiles,
                        {.left_step = gradients_.row_stride,
                         .right = workspace.pixels + position * pixels_.stride,
                         .right_step = pixels_.row_stride,
                         .panel_stride = simd_.tiles.columns,
                         .result = workspace.sums + position * sums_.stride,
                         .result_stride = sums_.row_stride,
                         .columns = channels.count,
                         .depth = squares[piece].count,
                         .accumulate = piece > 0},
                        workspace.gradients + position * gradients_.stride, 1, filters.count);
        }
      }
      Epilogue::Run epilogue(epilogue_, launch, 0, part, channels.count, scratch);
      finish(filters, channels, workspace, epilogue);
    });
  }

 private:
  /// The squares that are transformed at once, and the filters that are finished at once.
  static constexpr int kSquares = 32, kFinished = 8;

  struct Workspace {
    Workspace(const FilterGradient& self, BumpAllocator& scratch)
        : gradients(scratch.take<float>(self.gradients_.size())),
          pixels(scratch.take<float>(self.pixels_.size())),
          sums(scratch.take<float>(self.sums_.size())),
          results(scratch.take<float>(size_t{9} * kFinished * self.sums_.row_stride + kChunk)) {}
    float *gradients, *pixels, *sums, *results;
  };

  void transform(const Launch& launch, Stretch squares, Stretch filters, Stretch channels,
                 const Workspace& workspace) const {
    const Point origin = images_.origin(launch, 0);
    const float* outputs = outputs_.plain_block(launch, 0, filters.first, 0);
    const float* from[kPositions];
    for (int i = 0; i < squares.count; ++i) {
      const int square = static_cast<int>(squares.first) + i, left = square % stencil_.squares_a_band * kSquare;
      stencil_.cover(images_.data(launch) + channels.first, images_.limits(), origin, square, kZeros, from);
      simd_.winograd.from_images(from, pixels_.at(workspace.pixels, i).data(), channels.count);
      const Stretch windows = stencil_.windows_of(square / stencil_.squares_a_band);
      for (int j = 0; j < kSquare * kSquare; ++j) {
        const int x = left + j % kSquare, window = j / kSquare * stencil_.width + x;
        const bool exists = x < stencil_.width && window < windows.count;
        from[j] = exists ? outputs + (windows.first + window) * outputs_.plain_stride() : kZeros;
      }
      simd_.winograd.from_outputs(from, gradients_.at(workspace.gradients, i).data(), filters.count);
    }
  }

  void finish(Stretch filters, Stretch channels, const Workspace& workspace, Epilogue::Run& epilogue) const {
    const auto result = [&](int tap, int filter) {
      return workspace.results + ptrdiff_t{tap * kFinished + filter} * sums_.row_stride;
    };
    for (int first = 0; first < filters.count; first += kFinished) {
      const int count = std::min(kFinished, filters.count - first);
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
  Cut filters_, channels_;
  Epilogue epilogue_;
  Stack gradients_, pixels_, sums_;
};

/// The windows in a Gemm's left factor or, for a filters' gradient, in its right one.
std::optional<Stencil> find_stencil(const Kernel& kernel, int side) {
  if (kernel.extent(Role::kept) > 1 || kernel.triangle != Triangle::none) return std::nullopt;
  const GemmOperand factor(kernel, side);
  if (side == 1 && GemmOperand(kernel, 0).plain_stride() == 0) return std::nullopt;
  const std::optional<Stencil> stencil =
      side == 0 ? Stencil::find(factor.outer(), factor.depth()) : Stencil::find(factor.depth(), factor.outer());
  if (!stencil) return std::nullopt;
  // In multiply-adds. Transforming one channel of a square, or one pair of channels of the filters, costs about 250.
  const int64_t filters = kernel.extent(side == 0 ? Role::column : Role::row), pairs = filters * stencil->channels;
  const int64_t cost = stencil->squares() * (kPositions * pairs + 250 * (filters + stencil->channels)) + 250 * pairs;
  const bool pays = std::min<int64_t>(filters, stencil->channels) >= kGrain &&
                    4 * cost < 3 * kernel.rows() * kernel.extent(Role::reduced);
  return pays ? stencil : std::nullopt;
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
