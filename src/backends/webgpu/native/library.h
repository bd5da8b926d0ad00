// The functions of wgpu-native, and owners for its objects. The library is loaded at run time, so that a machine
// without it can still train on the CPU. A build can link it instead, which iOS requires.
#pragma once

#include <wgpu.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/error.h"

// clang-format off
#define EG_WGPU_OBJECTS(X)                                                                                            \
  X(Adapter) X(BindGroup) X(BindGroupLayout) X(Buffer) X(CommandBuffer) X(CommandEncoder) X(ComputePassEncoder)       \
  X(ComputePipeline) X(Device) X(Instance) X(PipelineLayout) X(QuerySet) X(Queue) X(ShaderModule)

#define EG_WGPU_FUNCTIONS(X)                                                                                          \
  X(AdapterGetInfo) X(AdapterGetLimits) X(AdapterHasFeature) X(AdapterInfoFreeMembers) X(AdapterRequestDevice)        \
  X(BufferAddRef) X(BufferDestroy) X(BufferGetConstMappedRange) X(BufferGetSize) X(BufferGetUsage) X(BufferMapAsync)  \
  X(BufferUnmap) X(CommandEncoderBeginComputePass) X(CommandEncoderCopyBufferToBuffer) X(CommandEncoderFinish)        \
  X(CommandEncoderResolveQuerySet) X(ComputePassEncoderDispatchWorkgroups) X(ComputePassEncoderEnd)                   \
  X(ComputePassEncoderSetBindGroup) X(ComputePassEncoderSetPipeline) X(CreateInstance) X(DeviceAddRef)                \
  X(DeviceCreateBindGroup) X(DeviceCreateBindGroupLayout) X(DeviceCreateBuffer) X(DeviceCreateCommandEncoder)         \
  X(DeviceCreateComputePipeline) X(DeviceCreatePipelineLayout) X(DeviceCreateQuerySet) X(DeviceCreateShaderModule)    \
  X(DeviceDestroy) X(DeviceGetLimits) X(DeviceGetQueue) X(DeviceHasFeature) X(DevicePoll) X(DevicePopErrorScope)      \
  X(DevicePushErrorScope) X(InstanceEnumerateAdapters) X(QueueGetTimestampPeriod) X(QueueSubmitForIndex)              \
  X(QueueWriteBuffer)
// clang-format on

namespace everygrad::webgpu {

/// The library's functions, under their names without `wgpu`.
struct Library {
#define EG_FUNCTION(name) decltype(&wgpu##name) name;  // NOLINT(bugprone-macro-parentheses)
#define EG_OBJECT(name) EG_FUNCTION(name##Release)
  EG_WGPU_FUNCTIONS(EG_FUNCTION)
  EG_WGPU_OBJECTS(EG_OBJECT)
#undef EG_OBJECT
#undef EG_FUNCTION
};

/// Loads the library the first time, or throws the reason why it cannot.
const Library& wgpu();

/// Throws unless everygrad works with the version that `wgpuGetVersion` gives.
void check_version(uint32_t version);
/// Loads the first of `paths` that is a usable wgpu-native. If none is, it throws an error that says what is wrong with
/// each.
Library load_first(const std::vector<std::string>& paths);

/// The deleter of `Owned`.
struct Release {
  /// Set when the process exits. The driver may already be unloaded then, so objects are leaked and not released.
  static inline bool is_exiting = false;
  /// Leaks an object, but keeps it reachable so that a leak checker does not report it.
  static void leak(const void* object);
#define EG_OBJECT(name) \
  void operator()(WGPU##name object) const { is_exiting ? leak(object) : wgpu().name##Release(object); }
  EG_WGPU_OBJECTS(EG_OBJECT)
#undef EG_OBJECT
};

/// One reference to an object.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

template <class Handle>
Owned<Handle> own(Handle handle) {
  return Owned<Handle>(handle);
}

inline WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }

inline std::string text_of(WGPUStringView view) {
  if (view.data == nullptr) return "";
  return view.length == WGPU_STRLEN ? std::string(view.data) : std::string(view.data, view.length);
}

}  // namespace everygrad::webgpu
