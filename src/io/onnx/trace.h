// A forward pass, as a list of steps whose numbers may depend on the size of the batch.
#pragma once

#include "everygrad/io/onnx.h"
#include "graph/export_tracer.h"

namespace everygrad::io::onnx {

/// base + per_sample * the size of the batch.
struct Number {
  Number(double fixed = 0, double each = 0) : base(fixed), per_sample(each) {}
  Number operator+(const Number& other) const { return {base + other.base, per_sample + other.per_sample}; }
  Number operator*(double factor) const { return {base * factor, per_sample * factor}; }
  double at(int64_t batch) const { return base + per_sample * static_cast<double>(batch); }
  bool is(double value) const { return per_sample == 0 && base == value; }

  double base, per_sample;
};
using Numbers = std::vector<Number>;

struct Operand {
  /// The earlier entries that are its values.
  std::vector<size_t> entries;
  Numbers numbers;
};

struct Entry {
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

/// The inputs come first, and then only what the outputs need.
struct Trace {
  std::vector<Entry> entries;
  std::vector<size_t> outputs;
};

/// Whether two constants are equal.
bool have_same_values(const Tensor& a, const Tensor& b);

/// Runs `forward` at several sizes of the batch, and finds how each number follows it.
Trace trace(const OnnxFunction& forward, const TensorList& inputs,
            const std::vector<std::optional<int64_t>>& batch_dims, const StateDict& names);

}  // namespace everygrad::io::onnx
