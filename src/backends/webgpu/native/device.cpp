#include "backends/webgpu/native/device.h"

#include <utility>

namespace everygrad::webgpu {

NativeDevice::NativeDevice(Owned<WGPUDevice> device, bool single_threaded)
    : device_(std::move(device)), queue_(wgpu().DeviceGetQueue(device_.get())), single_threaded_(single_threaded) {}

MaybeError NativeDevice::attempt(const std::function<void()>& calls) const {
  if (loss_) return loss_;
  MaybeError error = capture_error(single_threaded_ ? handle() : nullptr, calls);
  if (error && is_device_loss(*error)) loss_ = error;
  return error;
}

// wgpu-native does not announce a loss. Creating a buffer with no usage always fails, and on a lost device the error
// says that the device is lost.
bool NativeDevice::check_lost() const {
  attempt([&] { new_buffer(0, WGPUBufferUsage_None); });
  return loss_.has_value();
}

void NativeDevice::abandon() {
  Release::leak(queue_.release());
  Release::leak(device_.release());
}

Owned<WGPUBuffer> NativeDevice::new_buffer(uint64_t bytes, WGPUBufferUsage usage) const {
  const WGPUBufferDescriptor descriptor{.usage = usage, .size = bytes};
  return own(wgpu().DeviceCreateBuffer(handle(), &descriptor));
}

Owned<WGPUBindGroupLayout> NativeDevice::new_layout(const std::vector<WGPUBufferBindingType>& types) const {
  std::vector<WGPUBindGroupLayoutEntry> entries(types.size());
  for (uint32_t i = 0; i < types.size(); ++i) {
    entries[i] = {.binding = i, .visibility = WGPUShaderStage_Compute, .buffer = {.type = types[i]}};
  }
  const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
  return own(wgpu().DeviceCreateBindGroupLayout(handle(), &descriptor));
}

Owned<WGPUBindGroup> NativeDevice::new_bind_group(WGPUBindGroupLayout layout,
                                                  const std::vector<WGPUBindGroupEntry>& entries) const {
  const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
  return own(wgpu().DeviceCreateBindGroup(handle(), &descriptor));
}

Owned<WGPUComputePipeline> NativeDevice::new_pipeline(const std::string& wgsl, WGPUBindGroupLayout layout) const {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = view_of(wgsl)};
  const WGPUShaderModuleDescriptor module_descriptor{.nextInChain = &source.chain};
  const auto shader = own(wgpu().DeviceCreateShaderModule(handle(), &module_descriptor));
  // Each pipeline gets a pipeline layout of its own. Where pipelines share one, wgpu 27 checks each one's bindings
  // against the sizes that the first one needs.
  const WGPUPipelineLayoutDescriptor layout_descriptor{.bindGroupLayoutCount = 1, .bindGroupLayouts = &layout};
  const auto pipeline_layout = own(wgpu().DeviceCreatePipelineLayout(handle(), &layout_descriptor));
  const WGPUComputePipelineDescriptor descriptor{.layout = pipeline_layout.get(),
                                                 .compute = {.module = shader.get(), .entryPoint = view_of("main")}};
  return own(wgpu().DeviceCreateComputePipeline(handle(), &descriptor));
}

}  // namespace everygrad::webgpu
