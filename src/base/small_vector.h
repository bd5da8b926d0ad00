#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

namespace everygrad {

/// A list that keeps up to `N` elements inside itself, and moves them to the heap only when it grows beyond that.
/// The unused places hold default-constructed elements.
template <class T, size_t N>
class SmallVector {
 public:
  SmallVector() = default;
  SmallVector(std::initializer_list<T> elements) {
    for (const T& element : elements) emplace_back() = element;
  }

  size_t size() const { return heap_.empty() ? inline_size_ : heap_.size(); }
  bool empty() const { return size() == 0; }
  T* begin() { return heap_.empty() ? inline_.data() : heap_.data(); }
  const T* begin() const { return heap_.empty() ? inline_.data() : heap_.data(); }
  T* end() { return begin() + size(); }
  const T* end() const { return begin() + size(); }
  T& operator[](size_t i) { return begin()[i]; }
  const T& operator[](size_t i) const { return begin()[i]; }

  /// Appends a default-constructed element, and returns it.
  T& emplace_back() { return inline_size_ < N ? inline_[inline_size_++] : emplace_on_heap(); }

  void clear() {
    for (size_t i = 0; i < inline_size_; ++i) inline_[i] = T{};
    inline_size_ = 0;
    heap_.clear();
  }

 private:
  [[gnu::noinline]] T& emplace_on_heap() {
    if (heap_.empty()) {
      heap_.reserve(2 * N);
      for (T& element : inline_) heap_.emplace_back() = std::move(element);
    }
    return heap_.emplace_back();
  }

  std::array<T, N> inline_{};
  /// Stays at `N` while the elements are on the heap.
  size_t inline_size_ = 0;
  std::vector<T> heap_;
};

}  // namespace everygrad
