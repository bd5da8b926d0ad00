// A traced forward pass: a list of ops whose sizes and arguments may depend on the batch size and the length.
#pragma once

#include "everygrad/io/onnx.h"
#include "graph/export_tracer.h"
#include "io/onnx/number.h"

namespace everygrad::io::onnx {

/// One argument of a traced op: tensors, numbers or both.
struct Operand {
  /// The indices of the earlier entries that give this operand's tensors.
  std::vector<size_t> entries;
  Numbers numbers;
};

/// One tensor in a trace, and how it was made.
struct Entry {
  /// A `step` is the result of a traced op. An `opaque` tensor was computed by an op that the tracer cannot see.
  enum class Kind : uint8_t { step, input, constant, opaque };
  Kind kind = Kind::step;
  graph::TracedOp step = graph::TracedOp::parts;
  /// The op that the user called.
  const char* caller = nullptr;
  std::vector<Operand> operands = {};
  DType dtype = DType::float32;
  Numbers shape = {};
  /// A constant's values, and its name if it has one.
  Tensor constant = {};
  std::string name = {};
};

/// The entries begin with the inputs. After those come only the entries that the outputs depend on.
struct Trace {
  std::vector<Entry> entries;
  std::vector<size_t> outputs;
};

/// True if two constants are equal.
bool have_same_values(const Tensor& a, const Tensor& b);

/// For each input, its dimension that has the batch size and the one that has the length, if it has them.
struct DynamicDims {
  std::vector<std::optional<int64_t>> batch, length;
};

/// Runs `forward` at several sizes, and infers each number as a function of them.
Trace trace(const OnnxFunction& forward, const TensorList& inputs, const DynamicDims& dims, const StateDict& names);

}  // namespace everygrad::io::onnx
