// Numbers as files store them: of any width and byte order, and at any address. Every format reads through this.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/io/tensors.h"

namespace everygrad::io {

/// Throws a format Error unless `condition` holds.
template <class... Parts>
void check_format(bool condition, const Parts&... parts) {
  if (!condition) fail(ErrorKind::format, parts...);
}

/// The unsigned integer in up to eight bytes.
uint64_t read_unsigned(std::span<const std::byte> bytes, std::endian order);

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

/// Takes little-endian fields off the front of some bytes, and throws where they end too soon.
struct Cursor {
  std::span<const std::byte> rest;
  /// What the error calls them.
  const char* what = "the file";

  std::span<const std::byte> take(uint64_t count);
  uint64_t number(size_t width) { return read_unsigned(take(width), std::endian::little); }
};

void append(Bytes& file, std::span<const std::byte> bytes);
/// Little-endian. Throws if it does not fit.
void append_number(Bytes& file, uint64_t number, size_t width);

/// What people often have in place of the file that they meant, as the end of a message.
std::string_view likely_content(std::string_view file);

struct StoredType {
  enum class Kind : uint8_t { real, bfloat, signed_integer, unsigned_integer, boolean };
  Kind kind;
  /// In bytes.
  size_t size;
  std::endian order = std::endian::little;

  /// Such as "float16".
  std::string name() const;
  bool operator==(const StoredType&) const = default;
};

/// A tensor as a file describes it. Nothing in it is trusted until `check_size` has passed.
struct StoredTensor {
  /// What messages call it.
  std::string label;
  StoredType type;
  Shape shape;
  std::span<const std::byte> bytes;
  /// Whether the first dimension is innermost.
  bool is_column_major = false;

  /// The bytes that its elements take. Throws if the shape is impossible.
  uint64_t needed_bytes() const;
  /// Throws unless the shape is possible, and `bytes` holds exactly its elements.
  void check_size() const;
  /// Throws if it has more elements than a tensor can. Such a file can be inspected, but not loaded.
  void check_count() const;
  /// Reals become float32, unsigned bytes uint8, and other integers int32, with a range check.
  Tensor decode(const TensorOptions& options) const;
};

/// A file whose header has been checked.
struct StoredFile {
  const char* format;
  std::vector<std::pair<std::string, StoredTensor>> tensors = {};
  Metadata metadata = {};
  /// What was decompressed, for the tensors that do not lie in the file's own bytes.
  std::vector<Bytes> buffers = {};

  TensorFile decode(const LoadOptions& options) const;
};

/// The number of a dtype in ONNX, and in DistML.js.
int onnx_number(DType dtype);

/// The name of a tensor that is alone in its file.
inline constexpr const char* kLoneName = "default";

StoredFile parse_safetensors(std::span<const std::byte> bytes);
StoredFile parse_npy(std::span<const std::byte> bytes);
/// It keeps its own copy of the bytes.
Future<StoredFile> parse_npz(std::span<const std::byte> bytes);
StoredFile parse_distml(std::span<const std::byte> bytes);
StoredFile parse_idx(std::span<const std::byte> bytes);

/// How much of a compressed file is unpacked to check its header, before the rest is.
inline constexpr size_t kStartBytes = size_t{1} << 20;
/// The size of a whole file, by the header at its `start`. These throw if the header is bad.
uint64_t stated_npy_size(std::span<const std::byte> start);
uint64_t stated_idx_size(std::span<const std::byte> start);
/// None if the header is longer than `start`.
std::optional<uint64_t> stated_safetensors_size(std::span<const std::byte> start);

/// Starts to read every tensor, so that training may go on meanwhile.
std::vector<Future<Bytes>> start_reads(const std::vector<Tensor>& tensors);

}  // namespace everygrad::io
