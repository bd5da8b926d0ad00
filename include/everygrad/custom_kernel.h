// An op of the user's own: WGSL for WebGPU, ordinary ops for the other devices, and one backward for all.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad {

/// A result that a kernel is to fill.
struct KernelOutput {
  Shape shape;
  DType dtype = DType::float32;
};

/// What may differ from one call of a kernel to the next. New numbers need no new plan.
struct KernelLaunch {
  std::vector<KernelOutput> outputs;
  /// How many workgroups run along x, and perhaps y and z: from 1 to 65,535 each.
  IntList workgroups;
  /// The shader's uniforms: these as i32, and then `floats` as f32.
  std::vector<int64_t> ints;
  std::vector<double> floats;
};

/// One call of a kernel, as its fallback and its backward see it.
struct KernelContext {
  std::vector<Tensor> inputs;
  std::vector<int64_t> ints;
  std::vector<double> floats;
  /// For the backward alone: the results, and the gradient of each, which is zeros if nothing used it.
  std::vector<Tensor> outputs;
  std::vector<Tensor> grads;
};

struct CustomKernel {
  /// What errors call it.
  std::string name;
  /// Its entry point is `main`. In group 0, binding 0 is the uniforms; then come the inputs, as `read` storage, and the
  /// outputs, as `read_write`. Each is row-major, and may be longer than its tensor. It must write every output whole.
  std::string wgsl;
  /// The same outputs from ordinary ops: for other devices, and for empty tensors, which WebGPU cannot bind.
  std::function<std::vector<Tensor>(const KernelContext&)> fallback;
  /// A gradient for each input, or `{}` for one that has none. It may run further kernels.
  std::function<std::vector<Tensor>(const KernelContext&)> backward;
};

/// Runs `kernel` on the device of its inputs, as lazily as any op. A shader that does not compile fails the next read.
std::vector<Tensor> run_kernel(const CustomKernel& kernel, const std::vector<Tensor>& inputs,
                               const KernelLaunch& launch);

}  // namespace everygrad
