// Sharing a WebGPU device, and its buffers, with an application's renderer. Nothing is copied.
//
// Handles are those of `webgpu.h`, which need not be included. A buffer holds a tensor's elements in row-major order,
// four bytes each: uint8 and bool take a whole u32.
#pragma once

#include <cstdint>
#include <memory>

#include "everygrad/tensor.h"

struct WGPUDeviceImpl;
struct WGPUBufferImpl;

namespace everygrad {

/// Works on the application's WGPUDevice, and never destroys it. The options that choose an adapter must be left
/// alone. Equal arguments give the same device.
Future<Device> adopt_device(WGPUDeviceImpl* device, DeviceOptions options = {});

/// The WGPUDevice behind a WebGPU device, good for as long as that is open.
WGPUDeviceImpl* webgpu_device(const Device& device);

/// A tensor's value in a buffer, which is neither reused nor updated while any copy of this lives.
struct SharedBuffer {
  /// For storage, uniforms, vertices and copies. It must not be written or destroyed.
  WGPUBufferImpl* buffer = nullptr;
  /// How much of the buffer, from its start, the elements take.
  uint64_t bytes = 0;
  /// Internal.
  std::shared_ptr<const void> hold;
};

/// Computes a tensor on a WebGPU device, and lends out its buffer. It fails as a read would.
Future<SharedBuffer> share_buffer(const Tensor& tensor);

/// The start of an application's buffer as a tensor, by default float32. Its usage needs STORAGE and COPY_SRC.
/// everygrad never writes it. Ops run late, so the application may write it again only after a `synchronize`.
Tensor from_buffer(WGPUBufferImpl* buffer, const Shape& shape, const TensorOptions& options = {});

}  // namespace everygrad
