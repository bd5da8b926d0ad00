// Catches bugs in the planner: runs random graphs on every backend, and compares them with the unfused reference.
#include "support/random_graph.h"

#include "autograd/state.h"
#include "base/dtype.h"
#include "everygrad/autograd.h"
#include "everygrad/operators.h"
#include "support/replay.h"

namespace everygrad::testing {
namespace {

/// EVERYGRAD_GRAPHS asks for more than the usual number.
int graph_count() {
  const char* count = std::getenv("EVERYGRAD_GRAPHS");
  return count != nullptr ? std::stoi(count) : 800;
}

/// A GPU gets only the first graphs, since compiling its shaders takes longer than all the rest.
bool suits_gpu(uint32_t seed, DType dtype) { return (is_half(dtype) ? 64 : 4) * int64_t{seed} < graph_count(); }

/// Gives every float of a graph the dtype `dtype`.
Json with_dtype(Json graph, DType dtype) {
  for (Json& input : graph["inputs"]) {
    if (input["dtype"] == "float32") input["dtype"] = to_string(dtype);
  }
  for (Json& call : graph["calls"]) {
    if (call["op"] == "full") call["named"] = {{"dtype", to_string(dtype)}};
  }
  return graph;
}

/// Backends differ in the last bits of a float32, which now and then moves a 16-bit result to its neighbour.
double tolerance_for(DType dtype) {
  if (!is_half(dtype)) return kGraphTolerance;
  return dtype == DType::float16 ? 0x1p-7 : 0x1p-4;
}

/// An update that is not always elementwise. Running such a one in place would overwrite elements before they are read.
Tensor next_value(const Tensor& parameter, uint32_t kind) {
  Tensor stepped = parameter - parameter.grad() * 0.25;
  switch (parameter.dim() == 0 ? 0 : kind % 4) {
    case 1: return stepped + parameter.flip(-1);
    case 2: return stepped - parameter.sum(0, true);
    case 3: return parameter.flip(0);
    default: return stepped;
  }
}

/// Returns the outputs, then each gradient and its parameter. With `update`, the parameters are overwritten before
/// anything is read.
std::vector<Tensor> run(const Json& graph, bool update) {
  const std::vector<Tensor> tensors = replay(graph, make_inputs(graph));
  backward(graph, tensors);
  std::vector<Tensor> results;
  for (const Json& output : graph["outputs"]) results.push_back(tensors[output["tensor"]]);
  const NoGradGuard no_grad;
  for (const Json& leaf : graph["grads"]) {
    const Tensor& parameter = tensors[leaf["tensor"]];
    if (!parameter.grad().defined()) continue;
    results.insert(results.end(), {parameter.grad(), parameter});
    if (update) autograd::update_state(parameter, next_value(parameter, leaf["tensor"]));
  }
  if (update) autograd::end_step([] {});
  return results;
}

std::vector<Json> expected_results(const Json& graph, bool update) {
  const Oracle oracle;
  std::vector<Json> summaries;
  for (const Tensor& result : run(graph, update)) summaries.push_back(summarize(result));
  return summaries;
}

::testing::AssertionResult agrees(const Json& graph, bool update, const std::vector<Json>& expected,
                                  double tolerance) try {
  const std::vector<Tensor> results = run(graph, update);
  for (size_t i = 0; i < expected.size(); ++i) {
    auto result = matches(results.at(i), expected[i], tolerance);
    if (!result) return result << ", in result " << i;
  }
  return ::testing::AssertionSuccess();
} catch (const Error& error) {
  return ::testing::AssertionFailure() << error.what();
}

/// Runs both variants of a graph on every backend. They differ only in host numbers, so the second must reuse the first
/// one's plans.
::testing::AssertionResult agrees_everywhere(uint32_t seed, int steps, DType dtype) {
  std::array<Json, 2> variants = random_graph(seed, steps);
  for (Json& variant : variants) variant = with_dtype(std::move(variant), dtype);
  const bool update = seed % 3 == 0;
  const std::array expected = {expected_results(variants[0], update), expected_results(variants[1], update)};
  for (const Backend& backend : all_backends()) {
    const DefaultDevice use(shared_device(backend.name));
    if (default_device().kind() != DeviceKind::cpu && !suits_gpu(seed, dtype)) continue;
    for (size_t variant : {0, 1}) {
      const uint64_t plans = default_device().memory().plans_built;
      auto result = agrees(variants[variant], update, expected[variant], tolerance_for(dtype));
      if (result && variant == 1 && default_device().memory().plans_built != plans) {
        result = ::testing::AssertionFailure() << "other numbers needed another plan";
      }
      if (!result)
        return result << ", on " << backend.name << ", variant " << variant << ":\n" << variants[variant].dump();
    }
  }
  return ::testing::AssertionSuccess();
}

void expect_agreement(int seed, DType dtype) {
  const int steps = 3 + seed % 19;
  if (agrees_everywhere(seed, steps, dtype)) return;
  // Report the shortest prefix of the graph that fails.
  for (int fewer = 1; fewer <= steps; ++fewer) ASSERT_TRUE(agrees_everywhere(seed, fewer, dtype)) << fewer << " steps";
  FAIL() << "it failed once, and passed when it was run again";
}

using RandomGraph = ::testing::TestWithParam<int>;
using RandomHalfGraph = ::testing::TestWithParam<int>;

TEST_P(RandomGraph, AgreesWithTheReference) { expect_agreement(GetParam(), DType::float32); }

TEST_P(RandomHalfGraph, AgreesWithTheReference) {
  expect_agreement(GetParam(), GetParam() % 2 == 0 ? DType::float16 : DType::bfloat16);
}

INSTANTIATE_TEST_SUITE_P(, RandomGraph, ::testing::Range(0, graph_count()));
INSTANTIATE_TEST_SUITE_P(, RandomHalfGraph, ::testing::Range(0, graph_count() / 8));

}  // namespace
}  // namespace everygrad::testing
