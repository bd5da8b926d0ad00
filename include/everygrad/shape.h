#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace everygrad {

/// The maximum number of dimensions of a tensor.
inline constexpr int64_t kMaxRank = 8;

/// A list of sizes, strides or dimensions. Write `{2, 3}`, or just `2` for a list of one. Up to eight entries are
/// stored without allocating.
class IntList {
 public:
  using value_type = int64_t;
  using const_iterator = const int64_t*;

  IntList() = default;
  IntList(std::initializer_list<int64_t> values) { assign(values.begin(), values.size()); }
  IntList(std::span<const int64_t> values) { assign(values.data(), values.size()); }
  IntList(const std::vector<int64_t>& values) { assign(values.data(), values.size()); }
  template <std::integral T>
  IntList(T value) : size_(1), local_{static_cast<int64_t>(value)} {}
  IntList(const IntList& other);
  IntList& operator=(const IntList& other);
  ~IntList();

  /// Returns a list of `count` copies of `value`.
  static IntList filled(size_t count, int64_t value);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int64_t* begin() { return heap_ != nullptr ? heap_ : local_; }
  const int64_t* begin() const { return heap_ != nullptr ? heap_ : local_; }
  int64_t* end() { return begin() + size_; }
  const int64_t* end() const { return begin() + size_; }
  int64_t& operator[](size_t i) { return begin()[i]; }
  int64_t operator[](size_t i) const { return begin()[i]; }
  int64_t& back() { return begin()[size_ - 1]; }
  int64_t back() const { return begin()[size_ - 1]; }

  void push_back(int64_t value);
  void insert(size_t position, int64_t value);
  void erase(size_t position);
  /// Returns the entries from `first` up to, but not including, `last`.
  IntList slice(size_t first, size_t last) const;
  /// Returns the product of the entries. For a shape, this is the number of elements.
  int64_t product() const;
  bool operator==(const IntList& other) const;

 private:
  void assign(const int64_t* values, size_t count);
  void reserve(size_t count);

  uint32_t size_ = 0;
  uint32_t capacity_ = kMaxRank;
  int64_t* heap_ = nullptr;
  int64_t local_[kMaxRank] = {};
};

using Shape = IntList;

/// Formats a list, such as "[2, 3]".
std::string to_string(const IntList& list);

}  // namespace everygrad
