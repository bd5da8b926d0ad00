#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace everygrad {

/// The type of a tensor's elements. Where PyTorch says int64, read int32.
enum class DType : uint8_t { float32, int32, uint8, boolean, float16, bfloat16 };

/// "float32", "int32", "uint8", "bool", "float16" or "bfloat16".
std::string_view to_string(DType dtype);

/// The bytes that one element takes in host memory.
constexpr size_t element_size(DType dtype) {
  if (dtype == DType::float16 || dtype == DType::bfloat16) return 2;
  return dtype == DType::float32 || dtype == DType::int32 ? 4 : 1;
}

/// A host number that remembers whether it was written as a bool, an integer or a real number.
class Scalar {
 public:
  template <std::floating_point T>
  Scalar(T value) : value_(static_cast<double>(value)), dtype_(DType::float32) {}
  template <std::integral T>
  Scalar(T value) : value_(static_cast<double>(value)), dtype_(std::same_as<T, bool> ? DType::boolean : DType::int32) {}

  double value() const { return value_; }
  DType dtype() const { return dtype_; }

 private:
  double value_;
  DType dtype_;
};

}  // namespace everygrad
