// The WebGPU backend. It turns each kernel into a compute shader (shaders.h), and runs it through a `Host` (host.h).
#pragma once

#include "backends/backend.h"
#include "backends/pace.h"
#include "backends/webgpu/features.h"
#include "backends/webgpu/host.h"

namespace everygrad::webgpu {

std::unique_ptr<backend::Backend> make_backend(std::unique_ptr<Host> host, const Features& features, bool autotune,
                                               const backend::Pace& pace = backend::Pace());

/// The handles of the device and of a buffer, for the application. `backend` must come from `make_backend`.
WGPUDeviceImpl* export_device(backend::Backend& backend);
WGPUBufferImpl* export_buffer(backend::Backend& backend, backend::Buffer& buffer);
/// Wraps an application's buffer without copying it. Throws unless its first `bytes` can be read.
std::unique_ptr<backend::Buffer> import_buffer(backend::Backend& backend, WGPUBufferImpl* buffer, uint64_t bytes);

}  // namespace everygrad::webgpu
