// Where tensors live and work runs. everygrad is used from one thread at a time; it brings its own worker threads.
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
/// What WebGPU runs on, natively. A browser makes this choice itself.
enum class GraphicsApi : uint8_t { vulkan, metal, d3d12, opengl };
enum class PowerPreference : uint8_t { high_performance, low_power };

/// "cpu", "webgpu" or "webgl".
std::string_view to_string(DeviceKind kind);
/// "vulkan", "metal", "d3d12" or "opengl".
std::string_view to_string(GraphicsApi api);

/// A GPU that WebGPU can use.
struct AdapterInfo {
  /// What `DeviceOptions::adapter` is matched against.
  std::string name;
  /// None in a browser, which does not tell.
  std::optional<GraphicsApi> api;
  /// Whether it only imitates a GPU, on the CPU.
  bool is_software = false;
};

/// This machine's adapters, the fastest first. Rejects, with the reason, where there is no WebGPU at all.
Future<std::vector<AdapterInfo>> list_adapters();

struct DeviceOptions {
  /// A named kind opens or throws. With none: WebGPU on a real GPU, else WebGL2 on one, else the CPU.
  std::optional<DeviceKind> kind;
  /// With none, any but OpenGL.
  std::optional<GraphicsApi> api;
  /// Part of the name of the GPU to use, in any case. With none, the one that best suits `power_preference`.
  std::string adapter;
  PowerPreference power_preference = PowerPreference::high_performance;
  /// CPU threads, the calling one included; 0 is one for each core.
  int threads = 0;
  /// The most bytes that tensors may take; 0 is whatever the device has.
  uint64_t memory_budget = 0;
  /// Keeps to the limits that every GPU has, and not this one's, to show what will run elsewhere.
  bool default_limits = false;
  /// Whether WebGPU times variants of its matrix kernels during training, and keeps the fastest. Results are the same.
  bool autotune = true;
  /// Where to remember that tuning: a folder, or in a browser the name of an IndexedDB database. With none, nowhere.
  std::string cache;

  bool operator==(const DeviceOptions&) const = default;
};

/// A device's memory, and counters that show whether a training loop has reached its steady state.
struct MemoryStats {
  uint64_t bytes = 0;         ///< Held by computed tensors.
  uint64_t peak_bytes = 0;    ///< The most that tensors and running work have held at once.
  uint64_t cached_bytes = 0;  ///< Free, and kept for reuse.
  uint64_t allocations = 0;   ///< Buffers obtained from the system so far.
  uint64_t plans_built = 0;   ///< Graphs that had to be planned.
  uint64_t plans_reused = 0;  ///< Graphs found in the plan cache.
};

/// A handle to an open device. The device closes when its last handle and tensor are gone.
class Device {
 public:
  /// Opens a device. Equal options, also concurrently, give the same device while it is open and not lost.
  static Future<Device> open_async(DeviceOptions options = {});
  /// As `open_async`, but blocks. In a browser it throws, unless the options name the CPU.
  static Device open(const DeviceOptions& options = {});

  DeviceKind kind() const;
  /// What it is, such as "CPU (AVX2, 8 threads)".
  std::string name() const;
  /// Why nothing faster was chosen; empty when the kind was named.
  std::string reason() const;
  /// Whether the GPU is known to have gone away. Reads from it fail, and opening it again gives a new device.
  bool is_lost() const;

  /// Computes every live tensor on the device. The future is ready once the device is idle.
  Future<> synchronize() const;
  MemoryStats memory() const;
  /// Returns the cached bytes to the system.
  void empty_cache() const;

  bool operator==(const Device&) const = default;

  /// Internal.
  explicit Device(std::shared_ptr<graph::Engine> engine) : engine_(std::move(engine)) {}
  graph::Engine& engine() const { return *engine_; }  ///< Internal.

 private:
  std::shared_ptr<graph::Engine> engine_;
};

/// The device of new tensors that name none. As in PyTorch it is the CPU, until `set_default_device` is called.
Device default_device();
void set_default_device(const Device& device);

/// Computes every live tensor on every open device. The future is ready once they are all idle.
Future<> synchronize();

/// While on, each op runs at once and unfused, and the first one to produce a NaN throws an error that names it.
void set_debug_mode(bool enabled);

}  // namespace everygrad
