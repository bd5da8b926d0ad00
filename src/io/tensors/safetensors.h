// The header of a safetensors file, for code that reads or writes the tensors one at a time.
#pragma once

#include "io/tensors/stored.h"

namespace everygrad::io {

struct SafetensorsEntry {
  std::string name;
  /// Its `bytes` are empty.
  StoredTensor tensor;
  /// Where its bytes are in the file.
  int64_t offset, size;
};

struct SafetensorsHeader {
  /// In the order of their bytes.
  std::vector<SafetensorsEntry> entries;
  Metadata metadata;
};

/// Returns where the header ends. `start` has at least the file's first eight bytes, if the file does.
uint64_t safetensors_data_offset(std::span<const std::byte> start);
/// Checks the whole header against the file's size. `start` is the file up to the header's end, or else all of it.
SafetensorsHeader parse_safetensors_header(std::span<const std::byte> start, uint64_t file_size);

/// A tensor that will be written.
struct SafetensorsSlot {
  std::string name;
  /// The dtype's name in safetensors, and its size in bytes.
  std::string_view dtype;
  size_t element_size;
  Shape shape;
};

/// Returns all that comes before the tensors' bytes, padded so that those are 8-byte aligned.
Bytes write_safetensors_header(const std::vector<SafetensorsSlot>& entries, const Metadata& metadata);

}  // namespace everygrad::io
