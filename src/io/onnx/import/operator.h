// The table of ONNX's operators. An entry says what an operator takes, and has a function that composes public ops.
// Each file of the folder `operators` holds a part of the table.
#pragma once

#include <functional>

#include "everygrad/module.h"
#include "everygrad/ops.h"
#include "io/onnx/import/value.h"

namespace everygrad::io::onnx {

/// The newest version of ONNX's operators that the table follows.
inline constexpr int64_t kNewestOpset = 29;

struct Step;

/// What an operator's function sees of its node. It throws for what is missing, or of the wrong kind.
class Node {
 public:
  Node(const Step& step, const Values& inputs, const Device& device, bool is_training)
      : step_(step), inputs_(inputs), device_(device), is_training_(is_training) {}

  int64_t opset() const;
  size_t num_inputs() const { return inputs_.size(); }
  size_t num_outputs() const;
  /// Whether anything uses an output.
  bool wants(size_t output) const;
  const Device& device() const { return device_; }
  /// The options of a new tensor.
  TensorOptions options(std::optional<DType> dtype = {}) const { return {dtype, device_}; }
  /// Whether the module is in training mode.
  bool is_training() const { return is_training_; }
  /// The Linear or Conv2d that holds the node's weight and bias, if there is one. Those inputs are then absent.
  nn::Layer* layer() const;

  bool has(size_t input) const { return input < inputs_.size() && inputs_[input].is_present(); }
  const Value& value(size_t input) const;
  /// Returns an input that must be a tensor.
  const Tensor& operator[](size_t input) const;
  /// Returns an input, or an undefined tensor if it is absent.
  Tensor optional(size_t input) const { return has(input) ? (*this)[input] : Tensor(); }
  std::vector<Tensor> all() const;
  const std::vector<Tensor>& sequence(size_t input) const;
  /// These three read an input that the signature has marked with "h".
  const std::vector<double>& numbers(size_t input) const;
  IntList integers(size_t input) const;
  double number(size_t input) const;

  const AttributeProto* find(std::string_view attribute) const;
  bool has(std::string_view attribute) const { return find(attribute) != nullptr; }
  int64_t integer(std::string_view attribute, std::optional<int64_t> fallback = {}) const;
  bool flag(std::string_view attribute, bool fallback = false) const {
    return integer(attribute, fallback ? 1 : 0) != 0;
  }
  double real(std::string_view attribute, std::optional<double> fallback = {}) const;
  std::string_view text(std::string_view attribute, std::string_view fallback = "") const;
  /// Returns an attribute, or else the input that has taken its place in later opsets, or else an empty list.
  IntList list(std::string_view attribute, std::optional<size_t> input = {}) const;
  /// Returns the attribute "axis" as a dimension of `tensor`, from 0 on.
  int64_t axis(const Tensor& tensor, std::optional<int64_t> fallback) const;

 private:
  const Step& step_;
  const Values& inputs_;
  Device device_;
  bool is_training_;
};

/// What an operator's function returns: one output, or several.
struct Outputs : Values {
  Outputs(const Tensor& tensor) : Values{tensor} {}
  Outputs(const Value& value) : Values{value} {}
  Outputs(const std::vector<Tensor>& tensors) : Values(tensors.begin(), tensors.end()) {}
  Outputs(std::initializer_list<Tensor> tensors) : Values(tensors.begin(), tensors.end()) {}
};

struct Operator {
  std::string_view name;
  /// A letter for each input. A last "*" repeats the one before it.
  /// - "w": a weight. A float initializer here is a parameter.
  /// - "a": an addend or a factor. An initializer here is a parameter, unless it looks like a constant.
  /// - "p": data that passes through. An initializer here is what the output's uses make it.
  /// - "x": other data. An initializer here is a constant.
  /// - "s": a running statistic.
  /// - "h": numbers that the host must know.
  /// - "b": a bound, which may be an int64 beyond int32. "B" is one that the host must know.
  /// - "q": quantized data, which may be int8.
  std::string_view inputs;
  /// The attributes that it implements, between spaces. "mode=a|b" implements only those values.
  std::string_view attributes;
  /// It is null for Constant, and for the operators that run subgraphs.
  Outputs (*run)(const Node&);

  char kind_of(size_t input) const;
};

/// Returns the entry for an operator of ONNX's own domain, or null.
const Operator* find_operator(std::string_view name);

std::vector<Operator> elementwise_operators();
std::vector<Operator> reduction_operators();
std::vector<Operator> shape_operators();
std::vector<Operator> indexing_operators();
std::vector<Operator> layer_operators();
std::vector<Operator> window_operators();
std::vector<Operator> resizing_operators();
std::vector<Operator> sequence_operators();
std::vector<Operator> recurrent_operators();
std::vector<Operator> attention_operators();
std::vector<Operator> quantized_operators();

/// Returns `result`. If that is int32, which also stands for int64, reading it fails unless all of `in_floats()`, the
/// same computation in float32, is within int32's range.
Tensor within_int32(const Tensor& result, const std::function<Tensor()>& in_floats);
/// Returns a list with a value for each of `tensor`'s dimensions: 1, except for `size` along `dim`.
Shape line_along(const Tensor& tensor, int64_t dim, int64_t size = -1);
/// Returns the dtype of the attribute `name`, which the table has limited to the types that have one.
DType dtype_in(const Node& node, std::string_view name, DType fallback);

}  // namespace everygrad::io::onnx
