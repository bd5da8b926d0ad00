#pragma once

#include "backends/webgpu/host.h"
#include "backends/webgpu/native/library.h"

namespace everygrad::webgpu {

/// The host for `device`. With `one_thread` it uses error scopes, and compiles on the calling thread; otherwise the
/// device's faults must be routed.
std::unique_ptr<Host> make_host(Owned<WGPUDevice> device, const std::string& name, bool is_software, bool one_thread,
                                const DeviceOptions& options);

}  // namespace everygrad::webgpu
