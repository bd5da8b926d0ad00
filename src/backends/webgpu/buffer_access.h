// Declares a storage buffer in WGSL, with the functions that read and write its elements. They widen and narrow the
// elements, so the rest of a shader sees only f32 and i32.
//
// 16-bit floats are stored as pairs in a u32 on every GPU, so `shader-f16` changes neither a layout nor a result. Two
// threads may then share a word, so a store of a single element is atomic.
#pragma once

#include <string>

#include "backends/kernel.h"

namespace everygrad::webgpu {

/// How a shader's code accesses one buffer. Buffer N gets the functions that are named here, with N at the end.
struct BufferUsage {
  /// `get_four(address)` and `put_four(address, value)`. `get(address)` is always there.
  bool vectors = false;
  /// `get_eight(address)`: eight float16s, as the bits of a vec4<u32>. The buffer is float16 or quantized.
  bool eights = false;
  /// Whether the address of a load of four or eight may not be a multiple of that number.
  bool misaligned = false;
  /// `put(address, value)`.
  bool scalar_stores = false;
};

/// Returns the binding and the functions of buffer `number`. `first_scale` is an i32 expression for the position of a
/// quantized buffer's first scale.
std::string declare_buffer(size_t number, const backend::Binding& binding, const BufferUsage& usage,
                           const std::string& first_scale);

/// A shader that reads an NF4 buffer needs this table in workgroup memory, and must start with `fill_nf4_levels`.
/// Indexing a constant array instead would serialize the threads of a subgroup.
inline constexpr const char* kNf4Table = "var<workgroup> nf4_levels: array<f32, 16>;\n";
inline constexpr uint32_t kNf4TableBytes = 64;
std::string fill_nf4_levels();

}  // namespace everygrad::webgpu
