#pragma once

#include "backends/webgpu/host.h"
#include "backends/webgpu/native/library.h"

namespace everygrad::webgpu {

/// The host for `device`, whose faults are routed unless it is `adopted`. Limits and features are read from the device.
std::unique_ptr<Host> make_host(Owned<WGPUDevice> device, const std::string& name, bool is_software, bool adopted,
                                const DeviceOptions& options);

}  // namespace everygrad::webgpu
