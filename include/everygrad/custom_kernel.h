// User-defined ops: a WGSL shader for WebGPU, a fallback for other devices, and one backward function for both.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad {

/// The shape and dtype of one output of a kernel.
struct KernelOutput {
  Shape shape;
  DType dtype = DType::float32;
};

/// The per-call arguments of a kernel. Changing the uniforms does not recompile the graph.
struct KernelLaunch {
  std::vector<KernelOutput> outputs;
  /// The number of workgroups along x, and optionally y and z. Each must be from 1 to 65,535.
  IntList workgroups;
  /// The shader's uniforms: first `ints` as i32, then `floats` as f32.
  std::vector<int64_t> ints;
  std::vector<double> floats;
};

/// The arguments of one kernel call, passed to its `fallback` and `backward`.
struct KernelContext {
  std::vector<Tensor> inputs;
  std::vector<int64_t> ints;
  std::vector<double> floats;
  /// Set only for `backward`: the outputs and their gradients. An unused output has a gradient of zeros.
  std::vector<Tensor> outputs;
  std::vector<Tensor> grads;
};

/// The definition of a user-defined op.
struct CustomKernel {
  /// The name used in error messages.
  std::string name;
  /// The shader, with entry point `main`. In group 0, binding 0 holds the uniforms. The inputs follow as `read`
  /// storage, then the outputs as `read_write`. Buffers are row-major and may be longer than their tensors. The shader
  /// must write every element of every output.
  std::string wgsl;
  /// Computes the same outputs with ordinary ops. Used on other devices, and for empty tensors, which WebGPU cannot
  /// bind.
  std::function<std::vector<Tensor>(const KernelContext&)> fallback;
  /// Returns a gradient, or `{}`, for each input. May run other kernels.
  std::function<std::vector<Tensor>(const KernelContext&)> backward;
};

/// Runs `kernel` lazily on the device of its inputs. If the shader does not compile, the next read fails.
std::vector<Tensor> run_kernel(const CustomKernel& kernel, const std::vector<Tensor>& inputs,
                               const KernelLaunch& launch);

}  // namespace everygrad
