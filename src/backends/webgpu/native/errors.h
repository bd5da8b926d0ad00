// Attributes each WebGPU error to the call that raised it. wgpu-native aborts the process on an uncaptured error, and
// on a submit of anything invalid. So every call that can fail runs inside `capture_error`.
//
// There are two mechanisms. On a device that we opened, errors go to a callback on the calling thread, so several
// threads can use the device. On an application's device there are only error scopes. Those are one stack for the whole
// device, so they work for only one thread.
#pragma once

#include <functional>

#include "backends/webgpu/native/library.h"

namespace everygrad::webgpu {

using MaybeError = std::optional<Error>;

/// Sets the callbacks that send a new device's errors to `capture_error`.
void install_error_callbacks(WGPUDeviceDescriptor& descriptor);

/// Runs `calls`, and returns their first error. `scoped` is the device to push error scopes on, or null for a device
/// that has the error callbacks.
MaybeError capture_error(WGPUDevice scoped, const std::function<void()>& calls);

/// Whether `error` says that the device is lost.
bool is_device_loss(const Error& error);

}  // namespace everygrad::webgpu
