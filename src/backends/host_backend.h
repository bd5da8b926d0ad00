// Buffers and transfers for the backends that compute in host memory.
#pragma once

#include "backends/backend.h"

namespace everygrad::backend {

/// Aligned host memory. Vector loads may read `kSlack` bytes past its end.
class HostBuffer : public Buffer {
 public:
  static constexpr size_t kAlignment = 64;
  static constexpr size_t kSlack = 256;

  /// Returns null if there is no memory.
  static std::unique_ptr<HostBuffer> allocate(uint64_t bytes);
  ~HostBuffer() override;

  std::byte* data() const { return data_; }

 private:
  void* allocation_ = nullptr;
  std::byte* data_ = nullptr;
};

inline std::byte* host_data(Buffer& buffer) { return static_cast<HostBuffer&>(buffer).data(); }

class HostBackend : public Backend {
 public:
  DeviceKind kind() const override { return DeviceKind::cpu; }
  std::unique_ptr<Buffer> allocate(uint64_t bytes) override { return HostBuffer::allocate(bytes); }
  void write(Buffer& buffer, DType dtype, std::span<const std::byte> elements) override;
  Future<std::vector<std::byte>> read(Buffer& buffer, DType dtype, int64_t count) override;
};

}  // namespace everygrad::backend
