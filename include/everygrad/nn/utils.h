// PyTorch's `torch.nn.utils`. Clipping runs on the device, and reads nothing back.
#pragma once

#include "everygrad/autograd.h"

namespace everygrad::nn::utils {

/// Scales the gradients so that their joint norm is at most `max_norm`, and returns the norm they had. With
/// `error_if_nonfinite`, a norm that is not finite makes it, and the gradients, fail to read.
Tensor clip_grad_norm_(const TensorList& parameters, double max_norm, double norm_type = 2,
                       bool error_if_nonfinite = false);
/// Limits every element of the gradients to [-clip_value, clip_value].
void clip_grad_value_(const TensorList& parameters, double clip_value);

}  // namespace everygrad::nn::utils
