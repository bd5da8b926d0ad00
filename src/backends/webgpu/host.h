// The interface between the WebGPU backend and an implementation of WebGPU. The backend writes the shaders and the list
// of dispatches. A host only passes them on: to wgpu-native in a native program, or to `navigator.gpu` in browsers and
// Node.
//
// Calls take effect in the order in which they are made. No call throws. Instead a future rejects, with an Error of
// kind `device` or `out_of_memory` that holds the implementation's message. Once the device is lost, every future
// rejects.
//
// Futures become ready on the thread that uses everygrad: natively only inside `wait`, and in JavaScript from the event
// loop. The code that a future resumes may destroy the host immediately.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "everygrad/device.h"
#include "everygrad/future.h"

// The handles that an application passes in and out. In JavaScript they are numbers that stand for a GPUDevice and a
// GPUBuffer.
struct WGPUDeviceImpl;
struct WGPUBufferImpl;

namespace everygrad::webgpu {

/// Names a buffer, a pipeline or a bind group. An id is never 0, and is never reused.
using Id = uint32_t;

/// The features and limits of the open device. The initial values are WebGPU's default limits.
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
  /// The optional features that the device has, as in `Features`.
  bool f16 = false;
  uint32_t min_subgroup_size = 0, max_subgroup_size = 0, matrix_size = 0;
};

/// An object whose creation has started. The id can be used at once, and `outcome` tells later whether creation
/// succeeded.
struct Created {
  Id id;
  Future<> outcome;
};

/// The range of a buffer that holds one shader's uniforms. The offset is a multiple of 256.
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

/// One dispatch of x * y * z workgroups. JavaScript reads it straight from memory, as six 32-bit words.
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
  /// Starts compiling `wgsl`, whose entry point is `main`. It does not wait, so pipelines compile in parallel.
  ///
  /// In group 0, binding 0 holds the uniforms, and bindings 1 to `buffers` are storage buffers. Binding i is read-only
  /// unless bit i - 1 of `writable` is set.
  virtual Created create_pipeline(const std::string& wgsl, uint32_t buffers, uint32_t writable) = 0;
  /// The pipeline must have compiled. Each of `buffers` is bound whole. If creation fails, the submits that use the
  /// bind group reject.
  virtual Id create_bind_group(Id pipeline, const Uniforms& uniforms, std::span<const Id> buffers) = 0;
  /// Destroys an object. Submitted work that uses it still completes.
  virtual void destroy(Id id) = 0;

  /// Copies a multiple of four bytes to the start of `buffer`.
  virtual void write(Id buffer, std::span<const std::byte> bytes) = 0;
  /// Copies a multiple of four bytes from the start of `buffer`. A failure never reads as zeros.
  virtual Future<std::vector<std::byte>> read(Id buffer, uint64_t bytes) = 0;
  /// Submits the dispatches in one compute pass, except that each timed dispatch gets its own. Once the GPU has
  /// finished, the future gives the seconds that each timed dispatch took.
  virtual Future<std::vector<double>> submit(std::span<const Dispatch> dispatches) = 0;
  /// As `Backend::wait`.
  virtual bool wait() = 0;

  /// The handles of the device and of a buffer, for the application. Each is valid for as long as its object lives.
  virtual WGPUDeviceImpl* export_device() = 0;
  virtual WGPUBufferImpl* export_buffer(Id buffer) = 0;
  /// Takes a reference to an application's buffer. `destroy` drops the reference, and leaves the buffer intact.
  virtual Imported import_buffer(WGPUBufferImpl* buffer) = 0;

  /// `load_tuning` returns what `save_tuning` last stored in `DeviceOptions::cache`, or an empty string. Neither fails,
  /// and neither waits for slow storage. Without storage, tuning starts afresh each time.
  virtual std::string load_tuning() = 0;
  virtual void save_tuning(const std::string& text) = 0;
};

/// Opens the best adapter that `options` allow, or rejects with the reason why there is none.
Future<std::unique_ptr<Host>> open_host(DeviceOptions options);
/// A host on the application's device, which the host never destroys. Only the options `default_limits` and `cache`
/// apply.
Future<std::unique_ptr<Host>> adopt_host(WGPUDeviceImpl* device, DeviceOptions options);
/// As `everygrad::list_adapters`.
Future<std::vector<AdapterInfo>> find_adapters();

}  // namespace everygrad::webgpu
