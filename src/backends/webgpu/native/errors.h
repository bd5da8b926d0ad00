// Which call went wrong. wgpu-native aborts the process on an error that nobody catches, and on a submit of anything
// invalid, so every call that can fail runs inside `catch_fault`.
//
// Error scopes are one stack for the whole device, and so cannot tell threads apart. On a device of our own, errors go
// to a callback on the thread that made the call, which can. On an application's device there are only scopes.
#pragma once

#include <functional>

#include "backends/webgpu/native/library.h"

namespace everygrad::webgpu {

using MaybeError = std::optional<Error>;

/// Sends a new device's errors to `catch_fault`.
void install_error_callbacks(WGPUDeviceDescriptor& descriptor);

/// The first error of `calls`. `scoped` is the device to push error scopes on, or null if its faults are routed.
MaybeError capture_error(WGPUDevice scoped, const std::function<void()>& calls);

/// Whether the device is gone for good.
bool is_device_loss(const Error& error);

}  // namespace everygrad::webgpu
