// A plan on WebGL2: one draw call for each step, or two for a large Gemm, with all their uniforms in one buffer.
#pragma once

#include <memory>
#include <vector>

#include "backends/pace.h"
#include "backends/webgl/objects.h"

namespace everygrad::webgl {

/// One shader of a step, and what it draws.
struct Pass {
  /// As in the step.
  std::vector<int> slots, params;
  /// Its source has gone to `program`.
  Shader shader;
  std::shared_ptr<Program> program;
  /// The kernel's buffer that the pass draws into, or `kNone` if it draws into `tiles`.
  int target;
  int64_t texels;
  double effort;
  /// Set for both passes of a large Gemm.
  std::shared_ptr<TileStore> tiles = nullptr;
};

std::unique_ptr<backend::Executable> make_executable(std::shared_ptr<Host> host, std::shared_ptr<backend::Pace> pace,
                                                     std::vector<Pass> passes);

}  // namespace everygrad::webgl
