// Makes and reads quantized nodes (see backends/quantization.h). Such a node has a floating-point dtype and its logical
// size, so views and primitives take it as they take any other.
#pragma once

#include "graph/value.h"

namespace everygrad::graph {

using backend::Quantization;

/// Quantizes the elements of `value` in row-major order. The result has the same shape and dtype, and is not empty.
Value quantize(const Value& value, Quantization quantization);

/// Returns the row-major quantized value whose buffer is a copy of `words`, which are int32.
Value from_quantized_words(const Value& words, Quantization quantization, DType dtype, const Shape& shape);

}  // namespace everygrad::graph
