// Numbers as files store them: of any width and byte order, and at any address. Every format reads through this.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <string>

#include "base/check.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

/// Throws a format Error unless `condition` holds.
template <class... Parts>
void check_format(bool condition, const Parts&... parts) {
  if (!condition) fail(ErrorKind::format, parts...);
}

/// The unsigned integer in up to eight bytes.
uint64_t read_unsigned(std::span<const std::byte> bytes, std::endian order);

struct StoredType {
  enum class Kind : uint8_t { real, bfloat, signed_integer, unsigned_integer, boolean };
  Kind kind;
  /// In bytes.
  size_t size;
  std::endian order = std::endian::little;
};

/// A tensor as a file describes it. Nothing in it is trusted until `check_size` has passed.
struct StoredTensor {
  /// What messages call it.
  std::string label;
  StoredType type;
  Shape shape;
  std::span<const std::byte> bytes;

  /// Throws unless a tensor can have this shape, and `bytes` holds exactly its elements.
  void check_size() const;
  /// Reals become float32, unsigned bytes uint8, and other integers int32, with a range check.
  Tensor decode(const TensorOptions& options) const;
};

}  // namespace everygrad::io
