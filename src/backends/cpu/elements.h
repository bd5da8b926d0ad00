// How a buffer stores its elements. Kernels compute on 32-bit words, so a load widens narrower elements to words, and a
// store narrows the words again. `Simd::widen` and `Simd::narrow` do that for a contiguous run.
#pragma once

#include <cstddef>
#include <cstdint>

#include "backends/kernel.h"

namespace everygrad::cpu {

enum class Encoding : uint8_t {
  word,  ///< float32 or int32.
  byte,  ///< uint8 or bool.
  float16,
  bfloat16,
  int8,  ///< Quantized; see backends/quantization.h.
  nf4,   ///< Quantized too.
};

inline Encoding encoding_of(const backend::Binding& binding) {
  if (binding.is_quantized())
    return binding.quantization == backend::Quantization::nf4 ? Encoding::nf4 : Encoding::int8;
  if (is_half(binding.dtype)) return binding.dtype == DType::float16 ? Encoding::float16 : Encoding::bfloat16;
  return element_size(binding.dtype) == 1 ? Encoding::byte : Encoding::word;
}

/// The elements of a buffer, for reading.
struct Elements {
  const std::byte* data;
  Encoding encoding;
  /// The scale of each block of a quantized buffer.
  const float* scales;

  template <class T>
  const T* as() const {
    return reinterpret_cast<const T*>(data);
  }
};

/// Describes the buffer at `data`.
inline Elements elements_of(const backend::Binding& binding, const std::byte* data) {
  Elements elements{data, encoding_of(binding), nullptr};
  if (binding.is_quantized()) elements.scales = elements.as<float>() + first_scale(binding.quantization, binding.size);
  return elements;
}

}  // namespace everygrad::cpu
