// Devices, which store tensors and run ops. Call everygrad from one thread at a time. It starts its own worker threads.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/future.h"

namespace everygrad {

namespace graph {
class Engine;
}

enum class DeviceKind : uint8_t { cpu, webgpu, webgl };
/// The native API that WebGPU runs on. A browser makes this choice itself.
enum class GraphicsApi : uint8_t { vulkan, metal, d3d12, opengl };
enum class PowerPreference : uint8_t { high_performance, low_power };

/// Returns "cpu", "webgpu" or "webgl".
std::string_view to_string(DeviceKind kind);
/// Returns "vulkan", "metal", "d3d12" or "opengl".
std::string_view to_string(GraphicsApi api);

/// A GPU that WebGPU can use.
struct AdapterInfo {
  /// The name that `DeviceOptions::adapter` is matched against.
  std::string name;
  /// Unset in a browser, which does not report it.
  std::optional<GraphicsApi> api;
  /// Whether this is a software renderer that runs on the CPU.
  bool is_software = false;
};

/// Lists this machine's adapters, fastest first. Fails with the reason if WebGPU is not available.
Future<std::vector<AdapterInfo>> list_adapters();

struct DeviceOptions {
  /// If set, opening fails unless this kind is available. The default tries WebGPU on a hardware GPU, then WebGL2 on a
  /// hardware GPU, then the CPU.
  std::optional<DeviceKind> kind;
  /// Defaults to any API except OpenGL.
  std::optional<GraphicsApi> api;
  /// A case-insensitive substring of the GPU's name. Defaults to the GPU that best matches `power_preference`.
  std::string adapter;
  PowerPreference power_preference = PowerPreference::high_performance;
  /// The number of CPU threads, including the caller's. 0 means one per core.
  int threads = 0;
  /// The maximum number of bytes that tensors may use. 0 means all of the device's memory.
  uint64_t memory_budget = 0;
  /// Uses the limits that every GPU supports instead of this GPU's own, to test that a program is portable.
  bool default_limits = false;
  /// Whether WebGPU benchmarks variants of its matrix kernels during training and keeps the fastest. Results do not
  /// change.
  bool autotune = true;
  /// Where to save autotuning results: a folder, or an IndexedDB database name in a browser. Not saved by default.
  std::string cache;
  /// Optional GPU features not to use, by their names in `Device::features`.
  std::vector<std::string> disabled_features;

  bool operator==(const DeviceOptions&) const = default;
};

/// A device's memory use, and counters that show whether a training loop has stopped allocating and compiling.
struct MemoryStats {
  uint64_t bytes = 0;         ///< Memory held by computed tensors.
  uint64_t peak_bytes = 0;    ///< The peak memory held by tensors and running kernels together.
  uint64_t cached_bytes = 0;  ///< Free memory that is kept for reuse.
  uint64_t allocations = 0;   ///< Buffers allocated from the system so far.
  uint64_t plans_built = 0;   ///< Graphs that were compiled into a new plan (a list of fused kernels).
  uint64_t plans_reused = 0;  ///< Graphs whose plan was found in the cache.
};

/// A handle to an open device. The device closes when its last handle and last tensor are destroyed.
class Device {
 public:
  /// Opens a device. Calls with equal options, even concurrent ones, return the same device until it is closed or lost.
  static Future<Device> open_async(DeviceOptions options = {});
  /// Like `open_async`, but blocks. In a browser it throws unless the options select the CPU.
  static Device open(const DeviceOptions& options = {});

  DeviceKind kind() const;
  /// Returns a description, such as "CPU (AVX2, 8 threads)".
  std::string name() const;
  /// Returns the optional GPU features that the kernels use: any of "shader-f16", "subgroups" and "subgroup-matrix".
  /// The last means that float16 products run on tensor cores.
  std::vector<std::string> features() const;
  /// Explains why no faster device was chosen. Empty if `DeviceOptions::kind` was set.
  std::string reason() const;
  /// Returns true if the GPU is known to be lost. Reads from it then fail, and opening it again creates a new device.
  bool is_lost() const;

  /// Computes every live tensor on the device. The future is ready once the device is idle.
  Future<> synchronize() const;
  /// Returns the current memory statistics.
  MemoryStats memory() const;
  /// Releases cached memory to the system.
  void empty_cache() const;

  bool operator==(const Device&) const = default;

  /// Internal.
  explicit Device(std::shared_ptr<graph::Engine> engine) : engine_(std::move(engine)) {}
  graph::Engine& engine() const { return *engine_; }  ///< Internal.

 private:
  std::shared_ptr<graph::Engine> engine_;
};

/// Returns the device for new tensors that do not specify one. As in PyTorch, this is initially the CPU.
Device default_device();
/// Sets the device for new tensors that do not specify one.
void set_default_device(const Device& device);

/// Computes every live tensor on every open device. The future is ready once they are all idle.
Future<> synchronize();

/// Enables or disables debug mode, in which each op runs immediately and unfused. The first op to produce a NaN throws
/// an error with its name.
void set_debug_mode(bool enabled);

}  // namespace everygrad
