#pragma once

#include "everygrad/device.h"

struct WGPUDeviceImpl;

namespace everygrad::graph {

inline constexpr int kMaxThreads = 1024;

/// Opens the WebGPU backend on a device that the application created.
Future<Device> open_adopted_device(WGPUDeviceImpl* device, DeviceOptions options);

}  // namespace everygrad::graph
