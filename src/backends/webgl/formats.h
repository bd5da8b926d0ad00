// How a shader unpacks and packs the elements of a buffer.
//
// A texture holds the same little-endian words as the buffer does on the host, four in a texel. So a texel has 4
// elements of 32 bits, 8 of 16 bits, or 16 or 32 quantized codes. Only the one-byte dtypes differ: each takes a word.
#pragma once

#include <string>

#include "backends/kernel.h"

namespace everygrad::webgl {

/// Defines three functions that read the texture `t[unit]`. Their names end in `unit`, they take an element's address,
/// and they give the bits of float32s or int32s.
///  - `I one` reads that element.
///  - `ivec4 group` reads its group, which is the four elements from the multiple of 4 at or before the address.
///  - `ivec4 four` reads four elements from the address, aligned or not.
/// `log_width` and `first_scale` are expressions. Only a quantized buffer needs the latter.
std::string define_reads(const backend::Binding& binding, size_t unit, const std::string& log_width,
                         const std::string& first_scale);

/// Defines `ivec4 pack(I texel)`, which gives the words of one texel of a buffer of `dtype`. It calls
/// `ivec4 compute(I first)` for each group in the texel. A 16-bit float must already be rounded.
std::string define_packing(DType dtype);

}  // namespace everygrad::webgl
