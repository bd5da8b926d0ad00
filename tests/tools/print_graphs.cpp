// Prints random graphs as fixtures, with the reference's results, for other hosts to replay.
//
// usage: everygrad-print-graphs COUNT
#include <iostream>

#include "support/random_graph.h"
#include "support/replay.h"

namespace eg = everygrad;
using eg::testing::Json;

namespace {

Json with_results(Json graph) {
  const eg::testing::Oracle oracle;
  const std::vector<eg::Tensor> tensors = eg::testing::replay(graph, eg::testing::make_inputs(graph));
  eg::testing::backward(graph, tensors);
  for (Json& output : graph["outputs"]) {
    const eg::Tensor& tensor = tensors[output["tensor"]];
    output.update(eg::testing::summarize(tensor));
    output["requires_grad"] = tensor.requires_grad();
  }
  for (Json& leaf : std::exchange(graph["grads"], Json::array())) {
    const eg::Tensor grad = tensors[leaf["tensor"]].grad();
    if (!grad.defined()) continue;
    leaf.update(eg::testing::summarize(grad));
    graph["grads"].push_back(leaf);
  }
  return graph;
}

}  // namespace

int main(int argc, char** argv) {
  const int count = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (count <= 0) {
    std::cerr << "usage: everygrad-print-graphs COUNT\n";
    return 2;
  }
  for (int seed = 0; seed < count; ++seed) {
    for (Json& variant : eg::testing::random_graph(seed, 12)) {
      variant["name"] = "graph " + std::to_string(seed);
      std::cout << with_results(variant) << '\n';
    }
  }
}
