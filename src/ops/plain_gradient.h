// Second derivatives of fused ops. A fused op computes its gradients by means that cannot be differentiated. So when
// `backward` has `create_graph`, the op runs its plain form, which is composed of other ops, and differentiates that.
#pragma once

#include <functional>

#include "ops/common.h"

namespace everygrad::ops {

/// Returns the gradients of the function that `context` describes, by differentiating `plain`. The function's inputs
/// must be its first saved tensors, and `plain` takes them.
Tensors gradients_of_plain_form(const Context& context, const std::function<Tensor(const Tensors&)>& plain);

}  // namespace everygrad::ops
