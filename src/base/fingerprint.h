#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/check.h"

namespace everygrad {

/// A short FNV-1a hash of some data, as text. It detects accidental changes, but is not secure against forgery.
class Fingerprint {
 public:
  template <class T>
  Fingerprint& add(std::span<const T> values) {
    for (const std::byte byte : std::as_bytes(values)) hash_ = (hash_ ^ std::to_integer<uint32_t>(byte)) * 0x01000193;
    return *this;
  }
  Fingerprint& add(std::string_view text) { return add(std::span<const char>(text.data(), text.size())); }

  std::string text() const { return concat("#", hash_); }

 private:
  uint32_t hash_ = 0x811c9dc5;
};

}  // namespace everygrad
