// Reads numbers as files store them: in any width, byte order and alignment. Every tensor format uses this.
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

/// Throws a format Error if `condition` is false.
template <class... Parts>
void check_format(bool condition, const Parts&... parts) {
  if (!condition) fail(ErrorKind::format, parts...);
}

/// Reads an unsigned integer of up to eight bytes.
uint64_t read_unsigned(std::span<const std::byte> bytes, std::endian order);

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

/// Reads little-endian fields from the front of some bytes. Throws if the bytes run out.
struct Cursor {
  std::span<const std::byte> rest;
  /// The name of the bytes in error messages.
  const char* what = "the file";

  std::span<const std::byte> take(uint64_t count);
  uint64_t number(size_t width) { return read_unsigned(take(width), std::endian::little); }
};

void append(Bytes& file, std::span<const std::byte> bytes);
/// Appends `number` as `width` little-endian bytes. Throws if it does not fit.
void append_number(Bytes& file, uint64_t number, size_t width);

/// Returns a hint to append to an error, such as "; it looks like a PDF", or "" if the file type is not recognised.
std::string_view likely_content(std::string_view file);

struct StoredType {
  enum class Kind : uint8_t { real, bfloat, signed_integer, unsigned_integer, boolean };
  Kind kind;
  /// In bytes.
  size_t size;
  std::endian order = std::endian::little;

  /// Returns a name such as "float16".
  std::string name() const;
  /// Returns float16 or bfloat16 for those two types, and nothing for any other.
  std::optional<DType> half_dtype() const;
  /// Returns the number that an element's bits stand for.
  double value_of(uint64_t bits) const;
  bool operator==(const StoredType&) const = default;
};

/// A tensor as a file describes it. Do not trust any field until `check_size` has passed.
struct StoredTensor {
  /// The name used in error messages.
  std::string label;
  StoredType type;
  Shape shape;
  std::span<const std::byte> bytes;
  /// Whether the first dimension is innermost.
  bool is_column_major = false;

  /// Returns the number of bytes that the elements need. Throws if the shape is invalid.
  uint64_t needed_bytes() const;
  /// Throws unless the shape is valid and `bytes` has exactly the size that it needs.
  void check_size() const { check_size(bytes.size()); }
  /// The same for `size` bytes that have not been read.
  void check_size(uint64_t size) const;
  /// Throws if there are more elements than a Tensor can hold. Such a file can be inspected but not loaded.
  void check_count() const;
  /// Creates the tensor. Floats get the dtype `floats`, uint8 and bool are kept, and other integers become int32 with a
  /// range check.
  Tensor decode(const TensorOptions& options, DType floats = DType::float32) const;
};

/// A file whose header has been checked.
struct StoredFile {
  const char* format;
  std::vector<std::pair<std::string, StoredTensor>> tensors = {};
  Metadata metadata = {};
  /// Owns decompressed data, for tensors that do not point into the file's own bytes.
  std::vector<Bytes> buffers = {};

  TensorFile decode(const LoadOptions& options) const;
};

/// Returns ONNX's number for a dtype, which DistML.js also uses.
int onnx_number(DType dtype);

/// The name given to the only tensor of a .npy or IDX file.
inline constexpr const char* kLoneName = "default";

StoredFile parse_safetensors(std::span<const std::byte> bytes);
StoredFile parse_npy(std::span<const std::byte> bytes);
/// The result owns a copy of the data.
Future<StoredFile> parse_npz(std::span<const std::byte> bytes);
StoredFile parse_distml(std::span<const std::byte> bytes);
StoredFile parse_idx(std::span<const std::byte> bytes);
bool looks_like_pytorch(std::span<const std::byte> bytes);
StoredFile parse_pytorch(std::span<const std::byte> bytes);

/// How many bytes of a compressed file are decompressed first, to validate its header.
inline constexpr size_t kStartBytes = size_t{1} << 20;
/// These return the size of a whole file according to the header in `start`. They throw if the header is invalid.
uint64_t stated_npy_size(std::span<const std::byte> start);
uint64_t stated_idx_size(std::span<const std::byte> start);
/// Returns none if the header is longer than `start`.
std::optional<uint64_t> stated_safetensors_size(std::span<const std::byte> start);

/// Starts reading every tensor now, so that training can continue while the file is written.
std::vector<Future<Bytes>> start_reads(const std::vector<Tensor>& tensors);

}  // namespace everygrad::io
