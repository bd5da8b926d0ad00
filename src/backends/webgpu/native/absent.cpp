// Replaces this folder in a build without wgpu-native's headers. Every entry point rejects with that reason.
#include "backends/webgpu/host.h"
#include "everygrad/error.h"

namespace everygrad::webgpu {
namespace {

template <class T>
Future<T> absent() {
  const Promise<T> promise;
  promise.reject(
      std::make_exception_ptr(Error(ErrorKind::device, "this build was made without wgpu-native's headers")));
  return promise.future();
}

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param)
Future<std::unique_ptr<Host>> open_host(DeviceOptions /*options*/) { return absent<std::unique_ptr<Host>>(); }

Future<std::unique_ptr<Host>> adopt_host(WGPUDeviceImpl* /*device*/, DeviceOptions /*options*/) {
  return absent<std::unique_ptr<Host>>();
}
// NOLINTEND(performance-unnecessary-value-param)

Future<std::vector<AdapterInfo>> find_adapters() { return absent<std::vector<AdapterInfo>>(); }

}  // namespace everygrad::webgpu
