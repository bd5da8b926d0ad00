// All plans and uploads of a device take their buffers from one pool. A steady training step returns exactly the
// buffers that the next one takes, so it allocates nothing.
#pragma once

#include <map>
#include <memory>
#include <utility>

#include "backends/backend.h"

namespace everygrad::graph {

class Pool;

/// Owns a buffer, and returns it to its pool when destroyed. It may be empty.
class PooledBuffer {
 public:
  PooledBuffer() = default;
  PooledBuffer(PooledBuffer&&) noexcept = default;
  PooledBuffer& operator=(PooledBuffer&& other) noexcept;
  ~PooledBuffer();

  /// Wraps an application's buffer, which belongs to no pool and must not be written.
  static PooledBuffer borrow(std::shared_ptr<backend::Buffer> buffer);

  backend::Buffer* get() const { return buffer_.get(); }
  bool is_borrowed() const { return buffer_ && pool_ == nullptr; }

 private:
  friend class Pool;
  Pool* pool_ = nullptr;
  uint64_t bytes_ = 0;
  /// Buffers are numbered as they are allocated.
  uint64_t number_ = 0;
  std::shared_ptr<backend::Buffer> buffer_;
};

class Pool {
 public:
  Pool(backend::Backend& backend, const backend::Traits& traits) : backend_(backend), traits_(traits) {}

  /// Returns a buffer of at least `bytes`. Throws an out_of_memory Error that names the size.
  PooledBuffer take(uint64_t bytes);
  void empty_cache();
  /// Fills in everything but the plan counters.
  const MemoryStats& stats() const { return stats_; }

 private:
  friend class PooledBuffer;
  struct Idle {
    std::shared_ptr<backend::Buffer> buffer;
    uint64_t since;
  };

  std::unique_ptr<backend::Buffer> allocate(uint64_t bytes);
  void give_back(PooledBuffer& pooled);
  void free_oldest();

  backend::Backend& backend_;
  backend::Traits traits_;
  /// The free buffers, by size and then by number. Taking the lowest number gives each step the same buffers as the
  /// last, so a GPU can reuse its bind groups.
  std::map<std::pair<uint64_t, uint64_t>, Idle> idle_;
  /// The keys of `idle_`, oldest first.
  std::map<uint64_t, std::pair<uint64_t, uint64_t>> by_age_;
  uint64_t clock_ = 0;
  MemoryStats stats_;
};

}  // namespace everygrad::graph
