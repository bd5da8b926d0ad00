#include "backends/host_backend.h"

#include <cstdlib>
#include <cstring>

namespace everygrad::backend {

std::unique_ptr<HostBuffer> HostBuffer::allocate(uint64_t bytes) {
  if (bytes > SIZE_MAX - kAlignment - kSlack) return nullptr;
  const auto used = static_cast<size_t>(bytes);
  size_t space = used + kAlignment + kSlack;
  auto buffer = std::make_unique<HostBuffer>();
  void* start = buffer->allocation_ = std::malloc(space);
  if (start == nullptr) return nullptr;
  buffer->data_ = static_cast<std::byte*>(std::align(kAlignment, used + kSlack, start, space));
  std::memset(buffer->data_ + used, 0, kSlack);
  return buffer;
}

HostBuffer::~HostBuffer() { std::free(allocation_); }

void HostBackend::write(Buffer& buffer, DType /*dtype*/, std::span<const std::byte> elements) {
  std::memcpy(host_data(buffer), elements.data(), elements.size());
}

Future<std::vector<std::byte>> HostBackend::read(Buffer& buffer, DType dtype, int64_t count) {
  const std::byte* data = host_data(buffer);
  co_return std::vector<std::byte>(data, data + static_cast<size_t>(count) * element_size(dtype));
}

}  // namespace everygrad::backend
