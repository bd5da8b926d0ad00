#include "support/replay.h"

#include <map>

#include "everygrad/operators.h"

namespace everygrad::testing {
namespace {

/// Records `time` as the latest use of every tensor that `json` refers to.
void note_uses(const Json& json, size_t time, std::map<size_t, size_t>& last_use) {
  if (json.contains("tensor")) {
    last_use[json["tensor"]] = time;
  } else if (json.is_structured()) {
    for (const Json& item : json) note_uses(item, time, last_use);
  }
}

}  // namespace

std::vector<Tensor> make_inputs(const Json& a_case) {
  std::vector<Tensor> inputs;
  for (const Json& input : a_case.at("inputs")) inputs.push_back(make_input(input));
  return inputs;
}

std::vector<Tensor> replay(const Json& a_case, std::vector<Tensor> tensors) {
  const Json& calls = a_case.at("calls");
  std::map<size_t, size_t> last_use;
  for (size_t time = 0; time < calls.size(); ++time) note_uses(calls[time], time, last_use);
  for (const char* kept : {"outputs", "grads"}) {
    if (a_case.contains(kept)) note_uses(a_case[kept], calls.size(), last_use);
  }
  for (size_t time = 0; time < calls.size(); ++time) {
    apply_call(calls[time], tensors);
    const Tensor result = tensors.empty() ? Tensor() : tensors.back();
    for (size_t number = 0; number < tensors.size(); ++number) {
      if (last_use[number] <= time) tensors[number] = {};
    }
    if (calls[time].value("read", false)) result.read_bytes().get();
  }
  return tensors;
}

void backward(const Json& a_case, const std::vector<Tensor>& tensors) {
  Tensor loss;
  uint32_t seed = kOutputSeed;
  for (const Json& summary : a_case.at("outputs")) {
    const Tensor& output = tensors.at(summary.at("tensor"));
    if (output.requires_grad()) {
      const Tensor term = (output * weights(seed, output.shape())).sum();
      loss = loss.defined() ? loss + term : term;
    }
    ++seed;
  }
  if (loss.defined()) loss.backward();
}

::testing::AssertionResult results_match(const Json& a_case, const std::vector<Tensor>& tensors, double tolerance) {
  for (const std::string field : {"outputs", "grads"}) {
    for (const Json& summary : a_case.at(field)) {
      const Tensor& tensor = tensors.at(summary.at("tensor"));
      auto result = matches(field == "grads" ? tensor.grad() : tensor, summary, tolerance);
      if (!result) return result << ", in the " << field << " at tensor " << summary["tensor"].dump();
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace everygrad::testing
