// PyTorch's `torch.nn.utils`. Clipping runs on the device, and reads nothing back to the host.
#pragma once

#include "everygrad/autograd.h"

namespace everygrad::nn::utils {

/// Scales the gradients so that their total norm is at most `max_norm`, and returns the norm before clipping. With
/// `error_if_nonfinite`, a NaN or infinite norm causes an error when the norm or the gradients are read.
Tensor clip_grad_norm_(const TensorList& parameters, double max_norm, double norm_type = 2,
                       bool error_if_nonfinite = false);
/// Clamps every gradient element to [-clip_value, clip_value].
void clip_grad_value_(const TensorList& parameters, double clip_value);

}  // namespace everygrad::nn::utils
