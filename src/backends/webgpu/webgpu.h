#pragma once

#include "backends/backend.h"
#include "backends/pace.h"
#include "backends/webgpu/host.h"

namespace everygrad::webgpu {

std::unique_ptr<backend::Backend> make_backend(std::unique_ptr<Host> host, bool autotune,
                                               const backend::Pace& pace = backend::Pace());

/// For a backend that `make_backend` made: the application's names for its device, and for one of its buffers.
WGPUDeviceImpl* export_device(backend::Backend& backend);
WGPUBufferImpl* export_buffer(backend::Backend& backend, backend::Buffer& buffer);
/// An application's buffer. Throws unless `bytes` of it can be read.
std::unique_ptr<backend::Buffer> import_buffer(backend::Backend& backend, WGPUBufferImpl* buffer, uint64_t bytes);

}  // namespace everygrad::webgpu
