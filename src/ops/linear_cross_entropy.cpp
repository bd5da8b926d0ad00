#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad {

Tensor linear_cross_entropy(const Tensor& input, const Tensor& linear_weight, const Tensor& target,
                            const LinearCrossEntropyOptions& options) {
  const ops::AutocastCall call("linear_cross_entropy");
  // Under autocast the product takes 16-bit factors, and the loss is float32.
  const Tensor logits = linear(call(input), call(linear_weight), call(options.linear_bias));
  return cross_entropy(call.is_active() ? ops::upcast(logits) : logits, target,
                       {.weight = options.weight,
                        .ignore_index = options.ignore_index,
                        .reduction = options.reduction,
                        .label_smoothing = options.label_smoothing});
}

}  // namespace everygrad
