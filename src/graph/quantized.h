// Makes and reads quantized nodes (see backends/quantization.h). Such a node has a floating-point dtype and its logical
// size, so views and primitives take it as they take any other.
//
// A quantized node is never pending. It borrows the buffer of an int32 node, its "words", which ordinary primitives
// have computed. Several nodes may borrow one buffer, so changing the dtype copies nothing.
#pragma once

#include <string>

#include "graph/value.h"

namespace everygrad::graph {

using backend::Quantization;

/// Quantizes the elements of `value` in row-major order, and starts that work at once. The result has the same shape
/// and dtype, and is not empty. A NaN or an infinity is an error that calls the value `label`. Where the host cannot
/// wait for the device, that error comes from reading anything that depends on the result.
Value quantize(const Value& value, Quantization quantization, const std::string& label = "the tensor");

/// Returns the row-major quantized value whose buffer is `words`, which are int32.
Value from_quantized_words(const Value& words, Quantization quantization, DType dtype, const Shape& shape);
/// Returns the buffer of a quantized value's node, as a list of int32.
Value quantized_words_of(const Value& value);

/// Whether `value` is a whole quantized node in row-major order, so that its words alone describe it.
bool is_whole_quantized(const Value& value);

/// Returns a quantized value as another floating-point dtype. It shares the buffer, so its elements are rounded only to
/// the new dtype.
Value with_dtype(const Value& quantized, DType dtype);

}  // namespace everygrad::graph
