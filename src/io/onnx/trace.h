// A traced forward pass: a list of ops whose sizes and arguments may depend on the batch size.
#pragma once

#include "everygrad/io/onnx.h"
#include "graph/export_tracer.h"

namespace everygrad::io::onnx {

/// A number that is linear in the batch size: base + per_sample * batch.
struct Number {
  Number(double fixed = 0, double each = 0) : base(fixed), per_sample(each) {}
  Number operator+(const Number& other) const { return {base + other.base, per_sample + other.per_sample}; }
  Number operator*(double factor) const { return {base * factor, per_sample * factor}; }
  double at(int64_t batch) const { return base + per_sample * static_cast<double>(batch); }
  bool is(double value) const { return per_sample == 0 && base == value; }

  double base, per_sample;
};
using Numbers = std::vector<Number>;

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

/// Runs `forward` at several batch sizes, and infers each number as a linear function of the batch size.
Trace trace(const OnnxFunction& forward, const TensorList& inputs,
            const std::vector<std::optional<int64_t>>& batch_dims, const StateDict& names);

}  // namespace everygrad::io::onnx
