// A wgpu-native device with its queue: creates WebGPU objects, captures the errors of calls, and remembers a loss.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "backends/webgpu/native/errors.h"

namespace everygrad::webgpu {

class NativeDevice {
 public:
  /// With `single_threaded`, errors are captured by error scopes, so only one thread may call the device. Otherwise the
  /// device must have been opened with `install_error_callbacks`.
  NativeDevice(Owned<WGPUDevice> device, bool single_threaded);

  WGPUDevice handle() const { return device_.get(); }
  WGPUQueue queue() const { return queue_.get(); }
  bool is_single_threaded() const { return single_threaded_; }
  void set_single_threaded() { single_threaded_ = true; }

  /// Runs `calls` and returns their first error. On a lost device it returns the loss, and runs nothing.
  MaybeError attempt(const std::function<void()>& calls) const;
  /// Why the device is lost, if it is known to be.
  const MaybeError& loss() const { return loss_; }
  void mark_lost(const Error& reason) { loss_ = reason; }
  /// Asks wgpu-native whether the device is lost, and updates `loss`.
  bool check_lost() const;
  /// Leaks the device and its queue, because releasing either would wait for a GPU that hangs.
  void abandon();

  // These may raise errors, so call them inside `attempt` or `capture_error`.

  Owned<WGPUBuffer> new_buffer(uint64_t bytes, WGPUBufferUsage usage) const;
  /// A layout whose binding i is a buffer of `types[i]`.
  Owned<WGPUBindGroupLayout> new_layout(const std::vector<WGPUBufferBindingType>& types) const;
  Owned<WGPUBindGroup> new_bind_group(WGPUBindGroupLayout layout, const std::vector<WGPUBindGroupEntry>& entries) const;
  /// Compiles `wgsl`, whose entry point is `main`. It blocks, and may run on any thread unless `is_single_threaded`.
  Owned<WGPUComputePipeline> new_pipeline(const std::string& wgsl, WGPUBindGroupLayout layout) const;

 private:
  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
  bool single_threaded_;
  mutable MaybeError loss_;
};

}  // namespace everygrad::webgpu
