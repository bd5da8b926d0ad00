#pragma once

#include <span>

#include "graph/value.h"

namespace everygrad::graph {

/// Records a user's shader as one operation, which fuses with nothing. The shader reads `inputs` in row-major order,
/// and writes `outputs`, which are new nodes from `Engine::make`. No input or output may be empty.
void record_custom(plan::ShaderLaunch launch, std::span<const Value> inputs, std::span<const NodeRef> outputs);

}  // namespace everygrad::graph
