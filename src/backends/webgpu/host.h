// What the WebGPU backend needs of WebGPU. C++ writes the shaders and the command list; a host only passes them on,
// to `webgpu.h` natively and to `navigator.gpu` in browsers and Node.
//
// Calls take effect in their order. Nothing throws: a future rejects with an Error of kind `device`, or
// `out_of_memory`, that gives the implementation's message. Once the device is lost, every future rejects. Futures
// become ready on the thread that uses everygrad: natively only inside `wait`, in JavaScript from the event
// loop. Whoever waits on one may destroy the host there and then.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "everygrad/device.h"
#include "everygrad/future.h"

// Handles that an application knows. In JavaScript they are numbers that the host gives its GPUDevice and GPUBuffer.
struct WGPUDeviceImpl;
struct WGPUBufferImpl;

namespace everygrad::webgpu {

/// A buffer, pipeline or bind group. Never 0, and never given out twice.
using Id = uint32_t;

/// The open device. The defaults are WebGPU's.
struct Capabilities {
  /// Such as "NVIDIA H100 (Vulkan)". It also names the adapter in the tuning cache.
  std::string name;
  bool is_software = false;
  /// Whether `Dispatch::timed` works.
  bool timestamps = false;
  uint32_t max_storage_buffers = 8;
  /// The smaller of the limits on a buffer and on a storage binding.
  uint64_t max_buffer_bytes = uint64_t{128} << 20;
  uint32_t max_workgroup_bytes = 16384;
};

/// Something that can be named at once, and turns out later to have been made or not.
struct Created {
  Id id;
  Future<> outcome;
};

/// A stretch of a buffer. Its offset is a multiple of 256.
struct Uniforms {
  Id buffer;
  uint32_t offset;
  uint32_t bytes;
};

/// An application's buffer.
struct Imported {
  Id id;
  uint64_t bytes;
  /// Whether its usage has both STORAGE and COPY_SRC.
  bool is_readable;
};

/// Six words, which JavaScript reads straight from memory.
struct Dispatch {
  Id pipeline;
  Id bind_group;
  uint32_t x, y;
  /// 1 to run in a compute pass of its own, between two timestamps.
  uint32_t timed;
  uint32_t z = 1;
};

/// The most timed dispatches in one submit.
inline constexpr size_t kMaxTimed = 1024;

class Host {
 public:
  virtual ~Host() = default;

  virtual const Capabilities& capabilities() const = 0;
  virtual bool is_lost() const = 0;

  /// A buffer for storage, uniforms, vertices and copies both ways. `bytes` is a multiple of 256.
  virtual Created create_buffer(uint64_t bytes) = 0;
  /// Starts compiling `wgsl`, whose entry point is `main`, and does not wait: pipelines compile side by side. In group
  /// 0, binding 0 is uniforms, and bindings 1 to `buffers` are storage, read-only unless bit i - 1 of `writable` is
  /// set.
  virtual Created create_pipeline(const std::string& wgsl, uint32_t buffers, uint32_t writable) = 0;
  /// For a pipeline that has compiled. Each of `buffers` is bound whole. A fault rejects the submits that use it.
  virtual Id create_bind_group(Id pipeline, const Uniforms& uniforms, std::span<const Id> buffers) = 0;
  /// Work that has been submitted is not harmed.
  virtual void destroy(Id id) = 0;

  /// Copies a multiple of four bytes to the start of `buffer`.
  virtual void write(Id buffer, std::span<const std::byte> bytes) = 0;
  /// Copies a multiple of four bytes from the start of `buffer`. A failure never reads as zeros.
  virtual Future<std::vector<std::byte>> read(Id buffer, uint64_t bytes) = 0;
  /// Submits one compute pass, cut only by timed dispatches. Once the GPU has finished, gives the seconds that each of
  /// those took.
  virtual Future<std::vector<double>> submit(std::span<const Dispatch> dispatches) = 0;
  /// As `Backend::wait`.
  virtual bool wait() = 0;

  /// The application's names for the device and for a buffer, good for as long as those live.
  virtual WGPUDeviceImpl* export_device() = 0;
  virtual WGPUBufferImpl* export_buffer(Id buffer) = 0;
  /// Keeps an application's buffer alive. `destroy` only lets go of it.
  virtual Imported import_buffer(WGPUBufferImpl* buffer) = 0;

  /// What `save_tuning` last stored in `DeviceOptions::cache`, or nothing. Neither ever fails or waits for storage that
  /// is slow: with nowhere to keep it, tuning starts afresh.
  virtual std::string load_tuning() = 0;
  virtual void save_tuning(const std::string& text) = 0;
};

/// Opens the best adapter that `options` allow, or rejects with the reason why there is none.
Future<std::unique_ptr<Host>> open_host(DeviceOptions options);
/// A host on the application's device, which it never destroys. Of the options, `default_limits` and `cache` count.
Future<std::unique_ptr<Host>> adopt_host(WGPUDeviceImpl* device, DeviceOptions options);
/// As `everygrad::list_adapters`.
Future<std::vector<AdapterInfo>> find_adapters();

}  // namespace everygrad::webgpu
