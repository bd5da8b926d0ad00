// Reads bytes back from the GPU through staging buffers, with a timeout.
//
// wgpu-native's blocking poll has no timeout, and on Metal it never returns once a command buffer has failed
// (https://github.com/gfx-rs/wgpu/issues/9545). So `wait` polls repeatedly without blocking.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "backends/webgpu/native/device.h"

namespace everygrad::webgpu {

/// A staging buffer that a submit fills, and that is then mapped.
class Readback {
 public:
  /// A GPU that needs longer than this for one submit is taken to be lost.
  static inline std::chrono::milliseconds longest_wait = std::chrono::minutes(5);

  Readback() = default;
  Readback(Owned<WGPUBuffer> staging, uint64_t bytes) : staging_(std::move(staging)), bytes_(bytes) {}

  /// False for an empty readback, which needs no mapping and no wait.
  explicit operator bool() const { return staging_ != nullptr; }

  /// Encodes the copy from the start of `source`.
  void copy_from(WGPUCommandEncoder encoder, WGPUBuffer source) const;
  /// Requests the mapping. Call it after the submit. It may raise an error.
  void map();
  /// Waits until the mapping has succeeded or failed. False if `longest_wait` passes first.
  bool wait(WGPUDevice device, bool may_spin) const;

  bool is_mapped() const { return status_ && *status_ == WGPUMapAsyncStatus_Success; }
  /// The mapped bytes.
  std::span<const std::byte> bytes() const;
  /// Unmaps the buffer, and returns it for reuse. It may raise an error.
  Owned<WGPUBuffer> unmap();

 private:
  using Status = std::shared_ptr<std::atomic<int>>;

  Owned<WGPUBuffer> staging_;
  uint64_t bytes_ = 0;
  /// The mapping's WGPUMapAsyncStatus, or zero until it ends. Whichever thread polls the device sets it, and that may
  /// be one of the application's.
  Status status_;
};

/// Keeps staging buffers for later reads, so that a steady training step allocates none.
class StagingPool {
 public:
  /// Sizes are rounded up to a power of two of at least `min_bytes`, so that similar reads share buffers.
  StagingPool(const NativeDevice& device, uint64_t min_bytes) : device_(device), min_bytes_(min_bytes) {}

  /// A readback of `bytes`, in a kept buffer or a new one. It may raise an error.
  Readback take(uint64_t bytes);
  /// Copies the bytes out of a mapped readback, and keeps its buffer.
  std::vector<std::byte> read_and_recycle(Readback& readback);

 private:
  const NativeDevice& device_;
  uint64_t min_bytes_;
  std::multimap<uint64_t, Owned<WGPUBuffer>> by_size_;
};

}  // namespace everygrad::webgpu
