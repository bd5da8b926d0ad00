#include "everygrad/shape.h"

#include <algorithm>
#include <cstring>

namespace everygrad {

IntList::IntList(const IntList& other) : size_(other.size_) {
  std::memcpy(local_, other.local_, sizeof local_);
  if (other.heap_ == nullptr) return;
  size_ = 0;
  assign(other.begin(), other.size());
}

IntList& IntList::operator=(const IntList& other) {
  if (this == &other) return *this;
  if (heap_ == nullptr && other.heap_ == nullptr) {
    size_ = other.size_;
    std::memcpy(local_, other.local_, sizeof local_);
  } else {
    assign(other.begin(), other.size());
  }
  return *this;
}

IntList::~IntList() { delete[] heap_; }

IntList IntList::filled(size_t count, int64_t value) {
  IntList list;
  list.reserve(count);
  list.size_ = static_cast<uint32_t>(count);
  for (int64_t& entry : list) entry = value;
  return list;
}

void IntList::push_back(int64_t value) {
  reserve(size_ + 1);
  begin()[size_++] = value;
}

void IntList::insert(size_t position, int64_t value) {
  push_back(value);
  std::rotate(begin() + position, end() - 1, end());
}

void IntList::erase(size_t position) {
  std::copy(begin() + position + 1, end(), begin() + position);
  --size_;
}

IntList IntList::slice(size_t first, size_t last) const { return std::span(begin() + first, last - first); }

int64_t IntList::product() const {
  int64_t product = 1;
  for (const int64_t entry : *this) product *= entry;
  return product;
}

bool IntList::operator==(const IntList& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

void IntList::assign(const int64_t* values, size_t count) {
  reserve(count);
  size_ = static_cast<uint32_t>(count);
  std::copy_n(values, count, begin());
}

void IntList::reserve(size_t count) {
  if (count <= capacity_) return;
  auto* larger = new int64_t[2 * count];
  std::copy(begin(), end(), larger);
  delete[] heap_;
  heap_ = larger;
  capacity_ = static_cast<uint32_t>(2 * count);
}

std::string to_string(const IntList& list) {
  std::string text = "[";
  for (const int64_t entry : list) text.append(text.size() > 1 ? ", " : "").append(std::to_string(entry));
  return text + "]";
}

}  // namespace everygrad
