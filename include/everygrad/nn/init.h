// PyTorch's `torch.nn.init`. Each function fills `tensor` in place without recording gradients, and returns it.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad::nn::init {

/// Returns the recommended gain for a nonlinearity, such as "relu". `param` is the negative slope of a leaky ReLU.
double calculate_gain(std::string_view nonlinearity, std::optional<double> param = {});

/// Fills `tensor` with `val`.
Tensor constant_(const Tensor& tensor, Scalar val);
/// Fills `tensor` with zeros.
Tensor zeros_(const Tensor& tensor);
/// Fills `tensor` with ones.
Tensor ones_(const Tensor& tensor);
/// Fills a 2-D `tensor` with the identity matrix.
Tensor eye_(const Tensor& tensor);
/// Fills a convolution weight with the Dirac delta, so that each channel passes through unchanged.
Tensor dirac_(const Tensor& tensor, int64_t groups = 1);
/// Fills `tensor` with uniform random numbers in [a, b).
Tensor uniform_(const Tensor& tensor, double a = 0, double b = 1);
/// Fills `tensor` with normal random numbers.
Tensor normal_(const Tensor& tensor, double mean = 0, double std = 1);
/// Fills `tensor` from a normal distribution truncated to [a, b].
Tensor trunc_normal_(const Tensor& tensor, double mean = 0, double std = 1, double a = -2, double b = 2);
/// Applies Xavier (Glorot) uniform initialisation.
Tensor xavier_uniform_(const Tensor& tensor, double gain = 1);
/// Applies Xavier (Glorot) normal initialisation.
Tensor xavier_normal_(const Tensor& tensor, double gain = 1);
/// Applies Kaiming (He) uniform initialisation. `mode` is "fan_in" or "fan_out".
Tensor kaiming_uniform_(const Tensor& tensor, double a = 0, std::string_view mode = "fan_in",
                        std::string_view nonlinearity = "leaky_relu");
/// Applies Kaiming (He) normal initialisation. `mode` is "fan_in" or "fan_out".
Tensor kaiming_normal_(const Tensor& tensor, double a = 0, std::string_view mode = "fan_in",
                       std::string_view nonlinearity = "leaky_relu");
/// Fills `tensor` with a random matrix that has orthonormal rows or columns, whichever are fewer. Dimensions after the
/// first are flattened into columns.
Tensor orthogonal_(const Tensor& tensor, double gain = 1);

}  // namespace everygrad::nn::init
