// What loading and merging need in order to replace a quantized weight, which no in-place op may change.
#pragma once

#include <string_view>

#include "everygrad/tensor.h"

namespace everygrad::nn {

/// Returns `values` as the quantized `weight` can hold them: quantized, in its dtype and on its device. Values that are
/// already quantized keep their codes. Others get the weight's format. Errors name them by `key`.
Tensor quantized_like(const Tensor& values, const Tensor& weight, std::string_view key);

/// Gives `weight` the value of `source`, quantized or not, and freezes it. The weight keeps its cell, and so its ties.
void replace_weight(const Tensor& weight, const Tensor& source);

/// Returns a tensor with the current value of `tensor` and no history. Unlike `clone`, it keeps a quantized one packed.
Tensor snapshot(const Tensor& tensor);

}  // namespace everygrad::nn
