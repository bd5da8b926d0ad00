#include "graph/custom.h"

#include <memory>
#include <utility>

#include "graph/engine.h"

namespace everygrad::graph {

void record_custom(plan::ShaderLaunch launch, std::span<const Value> inputs, std::span<const NodeRef> outputs) {
  plan::Operation operation{.primitive = plan::Primitive::custom,
                            .launch = std::make_shared<plan::ShaderLaunch>(std::move(launch))};
  plan::InputList<NodeRef> arrays;
  for (const Value& input : inputs) {
    operation.operands.emplace_back();
    arrays.emplace_back() = row_major_node(input);
  }
  outputs[0]->engine->record(operation, arrays, outputs);
}

}  // namespace everygrad::graph
