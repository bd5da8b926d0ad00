// Lists wgpu-native's adapters, chooses one, and opens a device on it.
#include <algorithm>
#include <cctype>

#include "backends/webgpu/native/errors.h"
#include "backends/webgpu/native/native_host.h"
#include "base/check.h"
#include "base/text.h"

namespace everygrad::webgpu {
namespace {

struct Api {
  GraphicsApi api;
  const char* title;
  WGPUInstanceBackend backend;
};

/// In order of preference.
const Api kApis[] = {{GraphicsApi::metal, "Metal", WGPUInstanceBackend_Metal},
                     {GraphicsApi::vulkan, "Vulkan", WGPUInstanceBackend_Vulkan},
                     {GraphicsApi::d3d12, "D3D12", WGPUInstanceBackend_DX12},
                     {GraphicsApi::opengl, "OpenGL", WGPUInstanceBackend_GL}};

struct Adapter {
  Owned<WGPUAdapter> handle;
  AdapterInfo info;
  const Api* api;
  WGPUAdapterType type;
};

void enumerate(const Api& api, std::vector<Adapter>& adapters) {
  const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                  .backends = api.backend,
                                  // With no flag set, wgpu-native uses its default flags, which are slow in a debug
                                  // build.
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  const auto instance = own(wgpu().CreateInstance(&descriptor));
  if (!instance) return;
  std::vector<WGPUAdapter> handles(wgpu().InstanceEnumerateAdapters(instance.get(), nullptr, nullptr));
  if (handles.empty()) return;
  handles.resize(wgpu().InstanceEnumerateAdapters(instance.get(), nullptr, handles.data()));
  for (WGPUAdapter handle : handles) {
    WGPUAdapterInfo info{};
    wgpu().AdapterGetInfo(handle, &info);
    adapters.push_back({own(handle),
                        {text_of(info.device), api.api, info.adapterType == WGPUAdapterType_CPU},
                        &api,
                        info.adapterType});
    wgpu().AdapterInfoFreeMembers(info);
  }
}

void sort_best_first(std::vector<Adapter>& adapters, PowerPreference power) {
  const WGPUAdapterType wanted =
      power == PowerPreference::low_power ? WGPUAdapterType_IntegratedGPU : WGPUAdapterType_DiscreteGPU;
  std::ranges::stable_sort(adapters, {}, [&](const Adapter& adapter) {
    return std::tuple(adapter.info.is_software, adapter.type == WGPUAdapterType_Unknown, adapter.type != wanted);
  });
}

std::string title_of(const Adapter& adapter) { return concat(adapter.info.name, " (", adapter.api->title, ")"); }

Adapter choose(const DeviceOptions& options) {
  std::vector<Adapter> adapters;
  for (const Api& api : kApis) {
    // Even listing OpenGL's adapters connects to the display, so OpenGL is used only if the options ask for it.
    if (options.api ? options.api == api.api : api.api != GraphicsApi::opengl) enumerate(api, adapters);
  }
  sort_best_first(adapters, options.power_preference);
  std::string others;
  for (Adapter& adapter : adapters) {
    if (mentions(title_of(adapter), options.adapter)) return std::move(adapter);
    others += (others.empty() ? ", only " : ", ") + title_of(adapter);
  }
  throw Error(ErrorKind::device,
              concat("there is no adapter", options.api ? concat(" for ", to_string(*options.api)) : "",
                     options.adapter.empty() ? "" : concat(" named \"", options.adapter, "\""), others));
}

Owned<WGPUDevice> request_device(const Adapter& adapter, bool default_limits) {
  WGPULimits limits{};
  wgpu().AdapterGetLimits(adapter.handle.get(), &limits);
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = wgpu().AdapterHasFeature(adapter.handle.get(), timestamps) != 0 ? 1U : 0U,
      .requiredFeatures = &timestamps,
      .requiredLimits = default_limits ? nullptr : &limits};
  install_error_callbacks(descriptor);

  // wgpu-native calls back before it returns.
  struct Reply {
    Owned<WGPUDevice> device;
    std::string message;
  } reply;
  const auto on_reply = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* to, void*) {
    *static_cast<Reply*>(to) = {own(device), text_of(message)};
  };
  wgpu().AdapterRequestDevice(adapter.handle.get(), &descriptor,
                              {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_reply, .userdata1 = &reply});
  if (!reply.device) throw Error(ErrorKind::device, concat("cannot open ", title_of(adapter), ": ", reply.message));
  return std::move(reply.device);
}

}  // namespace

Future<std::unique_ptr<Host>> open_host(DeviceOptions options) {
  const Adapter adapter = choose(options);
  // An OpenGL context serves one thread at a time, and wgpu aborts if another thread waits long for it.
  co_return make_host(request_device(adapter, options.default_limits), title_of(adapter), adapter.info.is_software,
                      adapter.info.api == GraphicsApi::opengl, options);
}

// wgpu-native cannot say which adapter a device is on.
Future<std::unique_ptr<Host>> adopt_host(WGPUDeviceImpl* device, DeviceOptions options) {
  wgpu().DeviceAddRef(device);
  co_return make_host(own(device), "the application's GPU", false, true, options);
}

Future<std::vector<AdapterInfo>> find_adapters() {
  std::vector<Adapter> adapters;
  for (const Api& api : kApis) enumerate(api, adapters);
  sort_best_first(adapters, PowerPreference::high_performance);
  std::vector<AdapterInfo> found;
  found.reserve(adapters.size());
  for (const Adapter& adapter : adapters) found.push_back(adapter.info);
  co_return found;
}

}  // namespace everygrad::webgpu
