// Quantizing replaces the value in each weight's cell, so modules, ties and state dicts all see the new one.
#include "everygrad/nn/quantize.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "autograd/variable.h"
#include "autograd/views.h"
#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/nn/layers.h"
#include "everygrad/ops.h"
#include "graph/quantized.h"
#include "nn/quantized_state.h"

namespace everygrad::nn {
namespace {

using autograd::value_of;
using backend::Quantization;

/// Whether the parameter `key` is inside a module whose name is `name`, or ends in those components.
bool is_inside(std::string_view key, std::string_view name) {
  return concat(".", key).find(concat(".", name, ".")) != std::string::npos;
}

Tensor quantized(const Tensor& values, Quantization quantization, std::string_view key) {
  return autograd::wrap(graph::quantize(value_of(values), quantization, concat("\"", key, "\"")));
}

/// Returns the cells of the weights to leave as they are.
std::unordered_set<const void*> skipped_cells(const StateDict& weights, const std::vector<std::string>& skip_modules) {
  std::unordered_set<const void*> cells;
  const auto skip = [&](std::string_view name) {
    bool occurs = false;
    for (const auto& [key, weight] : weights) {
      if (!is_inside(key, name)) continue;
      cells.insert(weight.variable().cell.get());
      occurs = true;
    }
    return occurs;
  };
  for (const std::string& name : skip_modules) {
    check(skip(name), "skip_modules has \"", name,
          "\", but no Linear or Embedding layer is in a module of that name; one is \"", weights.begin()->first, "\"");
  }
  // An adapter's matrices are Linear layers too, and they must go on training.
  skip("lora_A");
  skip("lora_B");
  return cells;
}

}  // namespace

Tensor quantized_like(const Tensor& values, const Tensor& weight, std::string_view key) {
  Tensor converted = snapshot(type_as(values, weight));
  if (graph::is_whole_quantized(value_of(converted))) return converted;
  return quantized(converted, value_of(weight).node->quantization, key);
}

void replace_weight(const Tensor& weight, const Tensor& source) {
  autograd::unlink_view(weight);
  weight.requires_grad_(false).set_grad({});
  *weight.variable().cell = {value_of(source)};
}

Tensor snapshot(const Tensor& tensor) {
  return quantized_bits(tensor) != 0 ? autograd::wrap(value_of(tensor)) : tensor.detach().clone();
}

void quantize(const StateDict& weights, const QuantizeOptions& options) {
  const Call call("quantize");
  check(options.bits == 8 || options.bits == 4, "bits must be 8 or 4, not ", options.bits);
  check(!weights.empty(), "the model has no Linear or Embedding layer");
  const Quantization quantization = options.bits == 4 ? Quantization::nf4 : Quantization::int8;
  std::unordered_set<const void*> done = skipped_cells(weights, options.skip_modules);

  // Every weight is quantized before any is replaced, so that an error leaves the model as it was.
  StateDict results;
  for (const auto& [key, weight] : weights) {
    const bool is_new = done.insert(weight.variable().cell.get()).second;
    if (!is_new || weight.numel() == 0 || quantized_bits(weight) == options.bits) continue;
    check(is_floating(weight.dtype()), "\"", key, "\" must be floating-point, not ", weight.dtype());
    check(weight.is_leaf(), "\"", key, "\" is the result of an op that records gradients; detach it first");
    results.set(key, quantized(weight, quantization, key));
  }
  for (const auto& [key, result] : results) replace_weight(weights.at(key), result);
  // Two tensors may share a cell, as when a weight is tied to a detached one.
  for (const auto& [key, weight] : weights) {
    if (quantized_bits(weight) != 0) weight.requires_grad_(false).set_grad({});
  }
}

void quantize(Module& model, const QuantizeOptions& options) {
  StateDict weights;
  for (const auto& [name, module] : model.named_modules()) {
    Tensor weight;
    if (const auto* linear = dynamic_cast<const Linear*>(module)) weight = linear->weight;
    if (const auto* embedding = dynamic_cast<const Embedding*>(module)) weight = embedding->weight;
    if (weight.defined()) weights.set(concat(name, name.empty() ? "" : ".", "weight"), weight);
  }
  quantize(weights, options);
}

void dequantize(const StateDict& weights) {
  const Call call("dequantize");
  for (const auto& [key, weight] : weights) {
    if (quantized_bits(weight) != 0) replace_weight(weight, weight.clone());
  }
}

void dequantize(Module& model) { dequantize(model.named_parameters()); }

int64_t quantized_bits(const Tensor& tensor) {
  const graph::Node& node = *value_of(tensor).node;
  return node.is_quantized() ? backend::code_bits(node.quantization) : 0;
}

}  // namespace everygrad::nn
