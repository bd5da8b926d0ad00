// GGUF, version 3: a header with typed metadata and a description of each tensor, and then the tensors' bytes. Those
// begin at multiples of 32.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "everygrad/io/files.h"
#include "everygrad/tensor.h"

namespace everygrad::pretrained::gguf {

inline constexpr int64_t kAlignment = 32;
/// The number of elements in a quantized block. It must divide a row.
inline constexpr int64_t kBlock = 32;

/// The values are those of the format.
enum class Type : uint8_t { f32 = 0, f16 = 1, q4_0 = 2, q8_0 = 8 };

/// A single integer is stored as a uint32, and a real number as a float32.
using Value = std::variant<int64_t, double, bool, std::string, std::vector<std::string>, std::vector<int32_t>,
                           std::vector<float>>;
using Metadata = std::vector<std::pair<std::string, Value>>;

struct TensorInfo {
  std::string name;
  Shape shape;
  Type type;

  int64_t byte_size() const;
};

/// Returns all that comes before the first tensor.
io::Bytes write_header(const Metadata& metadata, const std::vector<TensorInfo>& tensors);
/// Converts whole rows of a tensor. Throws if a value is not finite, or is too large for the type.
io::Bytes encode(std::span<const float> values, const TensorInfo& tensor);

}  // namespace everygrad::pretrained::gguf
