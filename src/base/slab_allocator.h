// A step allocates thousands of nodes and tensors, and then passes over them several times. With malloc, or a plain
// free list, they end up scattered, and most of that time goes to cache misses.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace everygrad {

/// An allocator for single objects. It fills a slab of 64 at a time, in the order of their addresses.
template <class T>
class SlabAllocator {
 public:
  using value_type = T;

  SlabAllocator() = default;
  template <class Other>
  SlabAllocator(const SlabAllocator<Other>& /*other*/) {}
  bool operator==(const SlabAllocator&) const = default;

  static T* allocate(size_t /*one*/) {
    if (open_ == nullptr) link(new Slab);
    Slab* slab = open_;
    Slot& slot = slab->slots[std::countr_zero(slab->free)];
    slab->free &= slab->free - 1;
    if (slab->free == 0) unlink(slab);
    slot.slab = slab;
    return reinterpret_cast<T*>(slot.object);
  }

  static void deallocate(T* object, size_t /*one*/) {
    Slot* slot = reinterpret_cast<Slot*>(reinterpret_cast<std::byte*>(object) - offsetof(Slot, object));
    Slab* slab = slot->slab;
    if (slab->free == 0) link(slab);
    slab->free |= uint64_t{1} << (slot - slab->slots);
    if (slab->free != UINT64_MAX || open_count_ <= kMaxOpen) return;
    unlink(slab);
    delete slab;
  }

 private:
  struct Slab;
  struct Slot {
    Slab* slab;
    alignas(T) std::byte object[sizeof(T)];
  };
  struct Slab {
    /// A bit for each slot.
    uint64_t free = UINT64_MAX;
    Slab *previous, *next;
    Slot slots[64];
  };

  static void link(Slab* slab) {
    slab->previous = nullptr;
    slab->next = open_;
    if (open_ != nullptr) open_->previous = slab;
    open_ = slab;
    ++open_count_;
  }

  static void unlink(Slab* slab) {
    (slab->previous != nullptr ? slab->previous->next : open_) = slab->next;
    if (slab->next != nullptr) slab->next->previous = slab->previous;
    --open_count_;
  }

  /// An empty slab is freed if more than this many have room.
  static constexpr size_t kMaxOpen = 512;
  /// The list of the slabs that have room.
  static inline Slab* open_ = nullptr;
  static inline size_t open_count_ = 0;
};

}  // namespace everygrad
