// Quantized weights in a safetensors file. A weight "w" is several tensors, whose names all begin with "w". One of them
// is its state: the bytes of a JSON object that gives its shape, dtype and block size.
//
// With 4 bits they are those of bitsandbytes: "w" has the codes, as uint8 [bytes, 1], "w.absmax" the scales,
// "w.quant_map" the sixteen levels, and "w.quant_state.bitsandbytes__nf4" the state.
//
// With 8 bits, "w" has the codes, as int8 in the weight's shape, "w.scales" the scales, and
// "w.quant_state.everygrad__int8" the state.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "io/tensors/stored.h"

namespace everygrad::io {

/// One tensor of a file that is being written.
struct SavedTensor {
  std::string name;
  /// The dtype's name in safetensors, and its size in bytes.
  std::string_view dtype;
  size_t element_size;
  Shape shape;
  Future<Bytes> bytes;
};

/// Starts reading `tensor`, and returns what a file holds for it. That is one tensor, unless it is a quantized weight.
std::vector<SavedTensor> saved_parts(const std::string& name, const Tensor& tensor);

/// Creates the quantized weights of `file`, with the dtype that each was saved with. The names of the other tensors
/// that belong to them are added to `consumed`.
StateDict decode_quantized(const StoredFile& file, const std::optional<Device>& device,
                           std::set<std::string, std::less<>>& consumed);

}  // namespace everygrad::io
