// PyTorch's `torch.nn.init`. Each fills `tensor` without recording anything, and returns it.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad::nn::init {

/// The factor that keeps a signal's variance through a nonlinearity, such as "relu". `param` is a leaky ReLU's slope.
double calculate_gain(std::string_view nonlinearity, std::optional<double> param = {});

/// One number everywhere.
Tensor constant_(const Tensor& tensor, Scalar val);
/// Zeros.
Tensor zeros_(const Tensor& tensor);
/// Ones.
Tensor ones_(const Tensor& tensor);
/// The identity matrix.
Tensor eye_(const Tensor& tensor);
/// Filters that pass each channel through unchanged.
Tensor dirac_(const Tensor& tensor, int64_t groups = 1);
/// Uniform in [a, b).
Tensor uniform_(const Tensor& tensor, double a = 0, double b = 1);
/// Normal.
Tensor normal_(const Tensor& tensor, double mean = 0, double std = 1);
/// Normal, but only within [a, b].
Tensor trunc_normal_(const Tensor& tensor, double mean = 0, double std = 1, double a = -2, double b = 2);
/// Glorot's uniform initialisation.
Tensor xavier_uniform_(const Tensor& tensor, double gain = 1);
/// Glorot's normal initialisation.
Tensor xavier_normal_(const Tensor& tensor, double gain = 1);
/// He's uniform initialisation. `mode` is "fan_in" or "fan_out".
Tensor kaiming_uniform_(const Tensor& tensor, double a = 0, std::string_view mode = "fan_in",
                        std::string_view nonlinearity = "leaky_relu");
/// He's normal initialisation. `mode` is "fan_in" or "fan_out".
Tensor kaiming_normal_(const Tensor& tensor, double a = 0, std::string_view mode = "fan_in",
                       std::string_view nonlinearity = "leaky_relu");
/// A random matrix with orthonormal rows or columns, whichever are fewer. Later dimensions count as columns.
Tensor orthogonal_(const Tensor& tensor, double gain = 1);

}  // namespace everygrad::nn::init
