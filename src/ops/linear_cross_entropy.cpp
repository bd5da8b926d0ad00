#include "ops/common.h"

namespace everygrad {

Tensor linear_cross_entropy(const Tensor& input, const Tensor& linear_weight, const Tensor& target,
                            const LinearCrossEntropyOptions& options) {
  const Call call("linear_cross_entropy");
  return cross_entropy(linear(input, linear_weight, options.linear_bias), target,
                       {.weight = options.weight,
                        .ignore_index = options.ignore_index,
                        .reduction = options.reduction,
                        .label_smoothing = options.label_smoothing});
}

}  // namespace everygrad
