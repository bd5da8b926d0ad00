#include "backends/webgpu/native/errors.h"

#include <cstdio>
#include <utility>

namespace everygrad::webgpu {
namespace {

constexpr std::string_view kLost = "device is lost";

/// Where this thread's errors go, while it is inside `capture_error`.
thread_local MaybeError* current_error = nullptr;

/// Removes the headings that every message of wgpu begins with, and trailing whitespace.
std::string strip_headings(std::string message) {
  if (const size_t call = message.find("In wgpu"); call != std::string::npos) {
    message.erase(0, message.find_first_not_of(" \n", message.find('\n', call)));
  }
  return message.erase(message.find_last_not_of(" \n") + 1);
}

void report(WGPUErrorType type, const std::string& message) {
  if (type == WGPUErrorType_NoError) return;
  if (current_error == nullptr) {
    // The application made this call, on a device that we exported to it.
    std::fprintf(stderr, "everygrad: uncaptured WebGPU error: %s\n", message.c_str());
  } else if (message.find(kLost) != std::string::npos) {
    current_error->emplace(ErrorKind::device, "the GPU " + std::string(kLost));
  } else if (!*current_error) {
    const bool no_memory = type == WGPUErrorType_OutOfMemory || message.find("Not enough memory") != std::string::npos;
    current_error->emplace(no_memory ? ErrorKind::out_of_memory : ErrorKind::device,
                           no_memory ? "out of memory: the GPU has none left" : strip_headings(message));
  }
}

}  // namespace

void install_error_callbacks(WGPUDeviceDescriptor& descriptor) {
  descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message,
                                                       void*, void*) { report(type, text_of(message)); };
  descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void*,
                                                  void*) { report(WGPUErrorType_Unknown, std::string(kLost)); };
}

MaybeError capture_error(WGPUDevice scoped, const std::function<void()>& calls) {
  struct Capture {
    explicit Capture(WGPUDevice scoped, MaybeError& error) : device(scoped) {
      current_error = &error;
      if (device == nullptr) return;
      wgpu().DevicePushErrorScope(device, WGPUErrorFilter_Validation);
      wgpu().DevicePushErrorScope(device, WGPUErrorFilter_OutOfMemory);
    }
    // wgpu-native calls back before it returns.
    ~Capture() {
      const auto popped = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void*, void*) {
        report(type, text_of(message));
      };
      for (int i = 0; device != nullptr && i < 2; ++i) {
        wgpu().DevicePopErrorScope(device, {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = popped});
      }
      current_error = nullptr;
    }
    WGPUDevice device;
  };
  MaybeError error;
  {
    const Capture capture(scoped, error);
    calls();
  }
  return error;
}

bool is_device_loss(const Error& error) { return std::string_view(error.what()).ends_with(kLost); }

}  // namespace everygrad::webgpu
