// Replays a test case: creates its inputs, then calls each op by name. docs/testing.md describes the format.
#pragma once

#include <vector>

#include "support/fixtures.h"

namespace everygrad::testing {

/// Runs one call, and appends its results to `tensors`.
void apply_call(const Json& call, std::vector<Tensor>& tensors);

/// Creates a case's inputs on the default device.
std::vector<Tensor> make_inputs(const Json& a_case);

/// Runs a case's calls, and returns its tensors by id. A tensor that is in neither "outputs" nor "grads" is released
/// after its last use, like a temporary in a real program, so that the planner can fuse it away.
std::vector<Tensor> replay(const Json& a_case, std::vector<Tensor> tensors);

/// Backpropagates from a weighted sum of the case's outputs.
void backward(const Json& a_case, const std::vector<Tensor>& tensors);

/// Succeeds if the outputs and gradients match the case's expected values.
::testing::AssertionResult results_match(const Json& a_case, const std::vector<Tensor>& tensors, double tolerance);

/// The seed of the weights for a case's first output.
inline constexpr uint32_t kOutputSeed = 1000;

}  // namespace everygrad::testing
