#pragma once

#include <vector>

#include "graph/value.h"

namespace everygrad::graph {

/// Records a user's shader as one opaque step. `inputs` are dense and row-major, and none is empty. `outputs` come from
/// `Engine::make`, and the nodes that are returned hold what the shader writes to them.
std::vector<NodeRef> record_custom(std::shared_ptr<const plan::Launch> launch, const std::vector<NodeRef>& inputs,
                                   const std::vector<NodeRef>& outputs);

}  // namespace everygrad::graph
