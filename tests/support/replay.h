// Replays a case: its inputs, then its calls, each by the op's name. docs/testing.md describes the format.
#pragma once

#include <vector>

#include "support/fixtures.h"

namespace everygrad::testing {

/// Makes one call, and appends its results to `tensors`.
void apply_call(const Json& call, std::vector<Tensor>& tensors);

/// A case's inputs, on the default device.
std::vector<Tensor> make_inputs(const Json& a_case);

/// Makes a case's calls, and gives its tensors by number. Like a program's temporaries, those that are neither in
/// "outputs" nor in "grads" are released after their last use, so that the planner may fuse them away.
std::vector<Tensor> replay(const Json& a_case, std::vector<Tensor> tensors);

/// Differentiates the weighted sum of a case's outputs.
void backward(const Json& a_case, const std::vector<Tensor>& tensors);

/// Whether the outputs and gradients are those that the case describes.
::testing::AssertionResult results_match(const Json& a_case, const std::vector<Tensor>& tensors, double tolerance);

/// The seed of the weights of a case's first output.
inline constexpr uint32_t kOutputSeed = 1000;

}  // namespace everygrad::testing
