#include "pretrained/architecture.h"

#include "everygrad/autograd.h"

namespace everygrad::pretrained {

Tensor Architecture::run_layer(const std::function<Tensor(const Tensor&)>& layer, const Tensor& input) const {
  if (!checkpoints_layers || !is_grad_enabled()) return layer(input);
  return checkpoint([layer](const std::vector<Tensor>& in) { return std::vector{layer(in[0])}; }, input)[0];
}

}  // namespace everygrad::pretrained
