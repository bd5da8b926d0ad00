// A custom kernel: relu(x @ weight + bias) in one pass, for x [M, K], weight [K, N] and bias [N].
#pragma once

#include <everygrad/everygrad.h>

namespace example {

namespace eg = everygrad;

/// The text of linear_relu.wgsl, which CMake turns into a string literal.
inline constexpr const char* kLinearReluWgsl =
#include "linear_relu.wgsl.inc"
    ;

/// The same function, built from ordinary ops.
inline eg::Tensor plain_linear_relu(const eg::Tensor& x, const eg::Tensor& weight, const eg::Tensor& bias) {
  return (x.matmul(weight) + bias).relu();
}

inline eg::Tensor linear_relu(const eg::Tensor& x, const eg::Tensor& weight, const eg::Tensor& bias) {
  using Tensors = std::vector<eg::Tensor>;
  static const eg::CustomKernel kernel{
      .name = "linear_relu",
      .wgsl = kLinearReluWgsl,
      .fallback =
          [](const eg::KernelContext& c) { return Tensors{plain_linear_relu(c.inputs[0], c.inputs[1], c.inputs[2])}; },
      .backward =
          [](const eg::KernelContext& c) {
            const eg::Tensor grad = c.grads[0] * c.outputs[0].gt(0);
            return Tensors{grad.matmul(c.inputs[1].t()), c.inputs[0].t().matmul(grad), grad.sum(0)};
          },
  };
  const int64_t m = x.size(0), k = x.size(1), n = weight.size(1);
  // A shader cannot check its inputs, so its caller does.
  if (x.dim() != 2 || weight.shape() != eg::Shape{k, n} || bias.shape() != eg::Shape(n)) {
    throw eg::Error(eg::ErrorKind::invalid_argument, "linear_relu: the shapes must be [M, K], [K, N] and [N]");
  }
  return eg::run_kernel(kernel, {x, weight, bias},
                        {.outputs = {{{m, n}}}, .workgroups = {(n + 15) / 16, (m + 15) / 16}, .ints = {m, k, n}})[0];
}

}  // namespace example
