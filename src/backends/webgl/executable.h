// A plan on WebGL2: one draw call for each step, with the uniforms of all steps in one buffer.
#pragma once

#include <memory>
#include <vector>

#include "backends/pace.h"
#include "backends/webgl/objects.h"

namespace everygrad::webgl {

/// A step with its shader, and the program that is being compiled from that.
struct CompiledStep {
  backend::Step step;
  Shader shader;
  std::shared_ptr<Program> program;
};

std::unique_ptr<backend::Executable> make_executable(std::shared_ptr<Host> host, std::shared_ptr<backend::Pace> pace,
                                                     std::vector<CompiledStep> steps);

}  // namespace everygrad::webgl
