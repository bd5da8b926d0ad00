#include "graph/pool.h"

#include <algorithm>
#include <bit>

#include "base/check.h"

namespace everygrad::graph {
namespace {

/// Rounds up to one of sixteen sizes for each power of two, so that a slightly smaller batch reuses the buffers of a
/// full one.
uint64_t size_class(uint64_t bytes) {
  const uint64_t grain = std::max<uint64_t>(std::bit_floor(bytes) / 16, 256);
  return (bytes + grain - 1) / grain * grain;
}

}  // namespace

PooledBuffer& PooledBuffer::operator=(PooledBuffer&& other) noexcept {
  std::swap(pool_, other.pool_);
  std::swap(bytes_, other.bytes_);
  std::swap(number_, other.number_);
  std::swap(buffer_, other.buffer_);
  return *this;
}

PooledBuffer::~PooledBuffer() {
  if (buffer_ && pool_ != nullptr) pool_->give_back(*this);
}

PooledBuffer PooledBuffer::borrow(std::shared_ptr<backend::Buffer> buffer) {
  PooledBuffer pooled;
  pooled.buffer_ = std::move(buffer);
  return pooled;
}

PooledBuffer Pool::take(uint64_t bytes) {
  if (bytes > traits_.max_buffer_bytes) {
    fail(ErrorKind::out_of_memory, "out of memory: a tensor of ", format_bytes(bytes), " (", bytes,
         " bytes) is over this device's limit of ", format_bytes(traits_.max_buffer_bytes), " for one buffer");
  }
  PooledBuffer pooled;
  pooled.pool_ = this;
  pooled.bytes_ = std::min(size_class(bytes), traits_.max_buffer_bytes);
  while (!pooled.buffer_) {
    const auto found = idle_.lower_bound({pooled.bytes_, 0});
    if (found == idle_.end() || found->first.first != pooled.bytes_) break;
    pooled.number_ = found->first.second;
    if (found->second.buffer->is_usable()) pooled.buffer_ = std::move(found->second.buffer);
    by_age_.erase(found->second.since);
    idle_.erase(found);
    stats_.cached_bytes -= pooled.bytes_;
  }
  if (!pooled.buffer_) {
    pooled.buffer_ = allocate(pooled.bytes_);
    pooled.number_ = stats_.allocations;
  }
  if (!pooled.buffer_) {
    const bool known = traits_.memory != UINT64_MAX;
    fail(ErrorKind::out_of_memory, "out of memory: cannot reserve ", format_bytes(bytes), " (", bytes, " bytes) with ",
         format_bytes(stats_.bytes), known ? concat(" of ", format_bytes(traits_.memory)) : "", " in use");
  }
  stats_.bytes += pooled.bytes_;
  stats_.peak_bytes = std::max(stats_.peak_bytes, stats_.bytes);
  return pooled;
}

std::unique_ptr<backend::Buffer> Pool::allocate(uint64_t bytes) {
  if (stats_.bytes + bytes > traits_.memory) return nullptr;
  // Buffers of sizes that are no longer used must not pile up, so the cache is limited to the peak of memory in use.
  const uint64_t allowed = std::min(stats_.peak_bytes, traits_.memory - stats_.bytes - bytes);
  while (stats_.cached_bytes > allowed) free_oldest();
  std::unique_ptr<backend::Buffer> buffer = backend_.allocate(bytes);
  if (!buffer) {
    empty_cache();
    buffer = backend_.allocate(bytes);
  }
  stats_.allocations += buffer ? 1 : 0;
  return buffer;
}

void Pool::give_back(PooledBuffer& pooled) {
  idle_[{pooled.bytes_, pooled.number_}] = {std::move(pooled.buffer_), ++clock_};
  by_age_.emplace_hint(by_age_.end(), clock_, std::pair(pooled.bytes_, pooled.number_));
  stats_.bytes -= pooled.bytes_;
  stats_.cached_bytes += pooled.bytes_;
}

void Pool::free_oldest() {
  const auto oldest = by_age_.extract(by_age_.begin());
  stats_.cached_bytes -= oldest.mapped().first;
  idle_.erase(oldest.mapped());
}

void Pool::empty_cache() {
  idle_.clear();
  by_age_.clear();
  stats_.cached_bytes = 0;
}

}  // namespace everygrad::graph
