// PyTorch's `torch.nn.utils`. Clipping runs on the device, and reads nothing back to the host.
#pragma once

#include "everygrad/autograd.h"
#include "everygrad/module.h"

namespace everygrad::nn::utils {

/// Scales the gradients so that their total norm is at most `max_norm`, and returns the norm before clipping. With
/// `error_if_nonfinite`, a NaN or infinite norm causes an error when the norm or the gradients are read.
Tensor clip_grad_norm_(const TensorList& parameters, double max_norm, double norm_type = 2,
                       bool error_if_nonfinite = false);
/// Clamps every gradient element to [-clip_value, clip_value].
void clip_grad_value_(const TensorList& parameters, double clip_value);

/// Replaces a layer's parameter by its length, NAME_g, and its direction, NAME_v. There is one length for each index
/// along `dim`, or with none a single one.
void weight_norm(HookableLayer& module, const std::string& name = "weight", std::optional<int64_t> dim = 0);
/// Has a layer divide a parameter, now NAME_orig, by its largest singular value. Each call in training mode improves
/// the estimate, whose vectors are NAME_u and NAME_v. `dim` is that of the outputs: 0, or 1 in a transposed
/// convolution.
void spectral_norm(HookableLayer& module, const std::string& name = "weight", int64_t n_power_iterations = 1,
                   double eps = 1e-12, std::optional<int64_t> dim = {});
/// Makes the weight that `weight_norm` computes a plain parameter.
void remove_weight_norm(HookableLayer& module, const std::string& name = "weight");
/// Makes the weight that `spectral_norm` computes a plain parameter.
void remove_spectral_norm(HookableLayer& module, const std::string& name = "weight");

}  // namespace everygrad::nn::utils
