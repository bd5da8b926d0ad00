// A custom kernel: relu(x @ weight + bias) in one pass, for x [M, K], weight [K, N] and bias [N].
#pragma once

#include <everygrad/everygrad.h>

namespace example {

namespace eg = everygrad;

inline constexpr const char* kLinearReluWgsl = R"(
struct Sizes { m: i32, k: i32, n: i32 }
@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<storage, read> weight: array<f32>;
@group(0) @binding(3) var<storage, read> bias: array<f32>;
@group(0) @binding(4) var<storage, read_write> y: array<f32>;

// A workgroup fills 16 by 16 of y, and passes the factors through these a tile at a time.
var<workgroup> x_tile: array<array<f32, 16>, 16>;
var<workgroup> weight_tile: array<array<f32, 16>, 16>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_id) here: vec3u) {
  let row = i32(at.y);
  let column = i32(at.x);
  var sum = 0.0;
  for (var start = 0; start < sizes.k; start += 16) {
    let across = start + i32(here.x);
    let down = start + i32(here.y);
    x_tile[here.y][here.x] = select(0.0, x[row * sizes.k + across], row < sizes.m && across < sizes.k);
    weight_tile[here.y][here.x] = select(0.0, weight[down * sizes.n + column], down < sizes.k && column < sizes.n);
    workgroupBarrier();
    for (var k = 0; k < 16; k++) {
      sum += x_tile[here.y][k] * weight_tile[k][here.x];
    }
    workgroupBarrier();
  }
  if (row < sizes.m && column < sizes.n) {
    y[row * sizes.n + column] = max(sum + bias[column], 0.0);
  }
}
)";

/// The same from ordinary ops.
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
