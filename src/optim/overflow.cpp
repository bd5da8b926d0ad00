// A reduction is a kernel of its own, and a model may have hundreds of small gradients. So tensors of one size are
// first combined elementwise, which fuses a dozen of them into one kernel, and only each size's result is reduced.
#include "optim/overflow.h"

#include <algorithm>

#include "ops/common.h"

namespace everygrad::optim {

using backend::ScalarOp;
using graph::Value;

std::vector<Tensor> gradients_of(const Optimizer& optimizer) {
  std::vector<Tensor> grads;
  for (const ParamGroup& group : optimizer.param_groups()) {
    for (const Tensor& parameter : group.params) {
      if (parameter.grad().defined()) grads.push_back(parameter.grad());
    }
  }
  return grads;
}

Tensor has_non_finite(const std::vector<Tensor>& tensors) {
  // The elementwise maximum of the magnitudes, for each size and device. A maximum with NaN is NaN.
  std::vector<Value> maxima;
  for (const Tensor& tensor : tensors) {
    if (tensor.numel() == 0) continue;
    const Value& value = ops::value_of(tensor);
    const Value flat = graph::reshape(graph::permute(value, graph::memory_order(value)), {tensor.numel()});
    const Value magnitudes = graph::map(ScalarOp::abs, {flat}, DType::float32);
    const auto alike = std::ranges::find_if(
        maxima, [&](const Value& other) { return other.shape == flat.shape && &other.engine() == &flat.engine(); });
    if (alike == maxima.end()) {
      maxima.push_back(magnitudes);
    } else {
      *alike = graph::map(ScalarOp::max, {*alike, magnitudes});
    }
  }
  Tensor largest = tensors[0].new_zeros({}, {DType::float32});
  for (const Value& magnitudes : maxima) {
    const Value reduced = graph::reshape(graph::reduce(ScalarOp::max, magnitudes, {0}), {});
    largest = maximum(largest, ops::wrap(reduced).to(largest.device()));
  }
  return logical_not(isfinite(largest));
}

}  // namespace everygrad::optim
