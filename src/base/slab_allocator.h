// A step allocates and frees thousands of nodes and tensors. With malloc, that is a fifth of the time to record it.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace everygrad {

/// An allocator for single objects that keeps freed memory for reuse.
template <class T>
class FreeList {
 public:
  using value_type = T;

  FreeList() = default;
  template <class Other>
  FreeList(const FreeList<Other>& /*other*/) {}
  bool operator==(const FreeList&) const = default;

  static T* allocate(size_t /*one*/) {
    if (first_ == nullptr) return static_cast<T*>(::operator new(sizeof(T)));
    --count_;
    return reinterpret_cast<T*>(std::exchange(first_, first_->next));
  }

  static void deallocate(T* object, size_t /*one*/) {
    if (count_ == kMaxCached) return ::operator delete(object);
    ++count_;
    first_ = new (object) Free{first_};
  }

 private:
  struct Free {
    Free* next;
  };
  static constexpr size_t kMaxCached = 16384;
  static inline Free* first_ = nullptr;
  static inline size_t count_ = 0;
};

}  // namespace everygrad
