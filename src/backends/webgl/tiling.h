// How a kernel's work is divided among fragments, each of which computes one texel of each of its outputs.
#pragma once

#include <optional>

#include "backends/kernel.h"

namespace everygrad::webgl {

/// The 32-bit words in a texel. A shader also works on this many elements at a time, which are its "lanes".
inline constexpr int kLanes = 4;
inline constexpr int64_t kTexelBytes = int64_t{4} * kLanes;
/// The most outputs that a shader is given. No common GPU offers more.
inline constexpr int kMaxLayers = 8;

/// A kernel with fewer points takes less time than its draw call does. It gets the plain shader, which compiles fastest
/// and suits the most kernels.
inline constexpr int64_t kFewPoints = 1 << 14;

/// The base-2 logarithm of the width of a texture for `texels`. A texture is roughly square, which fills the blocks
/// that a GPU renders in, and wastes less than one row.
int log_width_for(int64_t texels);

/// The number of parts for the reductions of a kernel that runs as a Loop.
int64_t loop_parts(const backend::Kernel& kernel);

/// How a large Gemm is divided among fragments.
///
/// A fragment computes one tile of sums: 4 neighbouring results in each of `layers` neighbouring lines. It draws each
/// line into another layer of a working texture. Fragments are numbered by [part, batch, tile down, tile across].
struct Tiling {
  /// The role of the dimensions along a line, and of those that number the lines. One is `row` and the other `column`.
  backend::Role across, down;
  int layers;
  int64_t batches, tiles_down, tiles_across;
  /// The number of ranges that each sum is split into.
  int64_t parts;

  int64_t tiles() const { return batches * tiles_down * tiles_across; }
  int64_t fragments() const { return parts * tiles(); }
};

/// Returns nothing if `kernel` should run as a Loop. `layers` is a power of two, and a layer holds at most
/// `max_texels`.
std::optional<Tiling> tiling_of(const backend::Kernel& kernel, int layers, int64_t max_texels);

}  // namespace everygrad::webgl
