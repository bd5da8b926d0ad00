// Shares a WebGPU device and its buffers with an application's renderer, without copying.
//
// The handle types come from `webgpu.h`, which you need not include. A buffer holds a tensor's elements in row-major
// order, four bytes each, so uint8 and bool elements each take a u32.
#pragma once

#include <cstdint>
#include <memory>

#include "everygrad/tensor.h"

struct WGPUDeviceImpl;
struct WGPUBufferImpl;

namespace everygrad {

/// Wraps the application's WGPUDevice, which everygrad never destroys. The options that select an adapter must keep
/// their defaults. Calls with equal arguments return the same device.
Future<Device> adopt_device(WGPUDeviceImpl* device, DeviceOptions options = {});

/// Returns the WGPUDevice of a WebGPU device. The handle is valid while the device is open.
WGPUDeviceImpl* webgpu_device(const Device& device);

/// A buffer that holds a tensor's value. It is not reused or updated while any copy of this struct exists.
struct SharedBuffer {
  /// Usable as a storage, uniform or vertex buffer, and in copies. Do not write to it or destroy it.
  WGPUBufferImpl* buffer = nullptr;
  /// The number of bytes that the elements occupy, from the start of the buffer.
  uint64_t bytes = 0;
  /// Internal.
  std::shared_ptr<const void> hold;
};

/// Computes a tensor on a WebGPU device, and returns its buffer. Fails whenever reading the tensor would fail.
Future<SharedBuffer> share_buffer(const Tensor& tensor);

/// Wraps the start of an application's buffer as a tensor. The dtype defaults to float32. The buffer needs STORAGE and
/// COPY_SRC usage, and everygrad never writes to it. Ops run lazily, so wait for `synchronize` before writing to the
/// buffer again.
Tensor from_buffer(WGPUBufferImpl* buffer, const Shape& shape, const TensorOptions& options = {});

}  // namespace everygrad
