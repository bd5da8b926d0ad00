// A node has three inputs and one result, and a user's shader any number of each. So the shader's own node is its first
// output, and all its other arrays hang from it in a chain of parts, which no kernel computes.
#include "graph/custom.h"

#include "graph/engine.h"

namespace everygrad::graph {

std::vector<NodeRef> record_custom(std::shared_ptr<const plan::Launch> launch, const std::vector<NodeRef>& inputs,
                                   const std::vector<NodeRef>& outputs) {
  const NodeRef& first = outputs[0];
  Engine& engine = *first->engine;
  const auto record = [&](const NodeRef& node, plan::Operation operation, NodeRef a = {}, NodeRef b = {}) {
    node->operation = std::move(operation);
    node->inputs = {std::move(a), std::move(b), {}};
    engine.record(node);
    return node;
  };
  NodeRef chain;
  const auto hang = [&](const NodeRef& array) {
    chain = record(engine.make(DType::int32, 1), {.primitive = plan::Primitive::part, .arity = 2}, array, chain);
  };
  const std::span others = std::span(outputs).subspan(1);
  for (const NodeRef& input : inputs) hang(input);
  for (const NodeRef& output : others) hang(record(output, {.primitive = plan::Primitive::part}));

  std::vector<NodeRef> results = {
      record(first, {.primitive = plan::Primitive::custom, .arity = 1, .launch = std::move(launch)},
             std::exchange(chain, {}))};
  // Another output is seen through a copy, which usually fuses away, and whose spare input makes the shader run first.
  for (const NodeRef& output : others) {
    plan::Operation copy{.arity = 1, .dims = output->size};
    copy.operands[0].strides = 1;
    results.push_back(record(engine.make(output->dtype, output->size), std::move(copy), output, first));
  }
  return results;
}

}  // namespace everygrad::graph
