#pragma once

#include "backends/webgpu/host.h"
#include "backends/webgpu/native/library.h"

namespace everygrad::webgpu {

/// The host for `device`. With `single_threaded`, it captures errors with error scopes and compiles on the calling
/// thread. Otherwise the device must have been opened with `install_error_callbacks`.
std::unique_ptr<Host> make_host(Owned<WGPUDevice> device, const std::string& name, bool is_software,
                                bool single_threaded, const DeviceOptions& options);

}  // namespace everygrad::webgpu
