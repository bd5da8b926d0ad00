// Stores a model's frozen weights in 8 or 4 bits each, as bitsandbytes does. With LoRA on top, that is QLoRA.
//
// A quantized weight keeps its shape and dtype, and every op takes it. Matrix products and embeddings unpack only the
// elements that they are reading. Views, `to` and state dicts keep it packed, and `clone` unpacks it. It cannot require
// a gradient, and no op changes it in place.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "everygrad/module.h"

namespace everygrad::nn {

struct QuantizeOptions {
  /// 8 for signed bytes in blocks of 32, or 4 for NF4 codes in blocks of 64. Each block also has a float32 scale.
  int64_t bits = 8;
  /// The modules to leave as they are, with everything inside them, by the ends of their names. A weight that is tied
  /// to one of theirs is left too.
  std::vector<std::string> skip_modules = {};
};

/// Freezes and quantizes the weights of a model's Linear and Embedding layers, in place. Tied weights stay tied. A NaN
/// or infinite weight is an error.
void quantize(Module& model, const QuantizeOptions& options = {});
/// For layers that belong to no C++ module, such as those of a binding's model. It takes their weights, under keys such
/// as "fc1.weight".
void quantize(const StateDict& weights, const QuantizeOptions& options = {});

/// Unpacks a model's quantized weights to their dtype, in place. They stay frozen.
void dequantize(Module& model);
/// For parameters that belong to no C++ module, such as those of a binding's model.
void dequantize(const StateDict& weights);

/// Returns 8 or 4 for a quantized tensor, and 0 for any other.
int64_t quantized_bits(const Tensor& tensor);

}  // namespace everygrad::nn
