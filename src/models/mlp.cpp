// A multi-layer perceptron.
#include "everygrad/models.h"

namespace everygrad::models {

MLP::MLP(const MLPOptions& options) {
  int64_t width = options.in_features;
  for (const int64_t hidden : options.hidden_features) {
    layers.emplace(width, hidden);
    width = hidden;
  }
  layers.emplace(width, options.num_classes);
  register_module("layers", layers);
}

Tensor MLP::forward(const Tensor& input) {
  Tensor output = layers[0].forward(input.flatten(1));
  for (size_t i = 1; i < layers.size(); ++i) output = layers[i].forward(output.relu());
  return output;
}

}  // namespace everygrad::models
