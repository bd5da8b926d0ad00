#include "io/onnx/import/operator.h"

#include <algorithm>

#include "io/onnx/import/program.h"
#include "ops/common.h"

namespace everygrad::io::onnx {

int64_t Node::opset() const { return step_.opset; }
size_t Node::num_outputs() const { return step_.outputs.size(); }
bool Node::wants(size_t output) const { return output < step_.outputs.size() && step_.outputs[output] != kAbsent; }
nn::Layer* Node::layer() const { return step_.layer; }

const Value& Node::value(size_t input) const {
  check_format(has(input), "its input ", input, " is missing");
  return inputs_[input];
}

const Tensor& Node::operator[](size_t input) const {
  check_format(value(input).tensor.defined(), "its input ", input, " is a sequence");
  return inputs_[input].tensor;
}

std::vector<Tensor> Node::all() const {
  std::vector<Tensor> tensors{(*this)[0]};
  while (tensors.size() < inputs_.size()) tensors.push_back((*this)[tensors.size()]);
  return tensors;
}

const std::vector<Tensor>& Node::sequence(size_t input) const {
  const std::optional<std::vector<Tensor>>& items = value(input).sequence;
  check_format(items.has_value(), "its input ", input, " is no sequence");
  return *items;
}

const std::vector<double>& Node::numbers(size_t input) const {
  check_format(value(input).known != nullptr, "its input ", input, " is a sequence");
  return inputs_[input].known->numbers();
}

IntList Node::integers(size_t input) const {
  // This leaves room to add a size to the largest, which stands for "no bound".
  constexpr double kLargest = 0x1p53;
  check_format(!is_floating((*this)[input].dtype()), "its input ", input, " must hold integers");
  IntList list;
  for (const double own : numbers(input)) list.push_back(static_cast<int64_t>(std::clamp(own, -kLargest, kLargest)));
  return list;
}

double Node::number(size_t input) const {
  check_format(numbers(input).size() == 1, "its input ", input, " must be one number");
  return numbers(input)[0];
}

const AttributeProto* Node::find(std::string_view attribute) const {
  const auto found = std::ranges::find(step_.attributes, attribute, &AttributeProto::name);
  return found != step_.attributes.end() ? &*found : nullptr;
}

int64_t Node::integer(std::string_view attribute, std::optional<int64_t> fallback) const {
  const IntList given = has(attribute) || !fallback ? list(attribute) : *fallback;
  check_format(given.size() == 1, "its attribute ", attribute, " must be one integer");
  return given[0];
}

double Node::real(std::string_view attribute, std::optional<double> fallback) const {
  const AttributeProto* own = find(attribute);
  check_format(own != nullptr ? own->reals.size() == 1 : fallback.has_value(), "its attribute ", attribute,
               " must be one float");
  return own != nullptr ? own->reals[0] : *fallback;
}

std::string_view Node::text(std::string_view attribute, std::string_view fallback) const {
  const AttributeProto* own = find(attribute);
  check_format(own == nullptr || own->texts.size() == 1, "its attribute ", attribute, " must be one text");
  return own != nullptr ? own->texts[0] : fallback;
}

IntList Node::list(std::string_view attribute, std::optional<size_t> input) const {
  const AttributeProto* own = find(attribute);
  if (own == nullptr) return input && has(*input) ? integers(*input) : IntList();
  IntList sizes = own->integers;
  for (int64_t& size : sizes) size = std::clamp<int64_t>(size, INT32_MIN, INT32_MAX);
  return sizes;
}

int64_t Node::axis(const Tensor& tensor, std::optional<int64_t> fallback) const {
  const int64_t dim = integer("axis", fallback);
  check_format(dim >= -tensor.dim() && dim < tensor.dim(), "the axis ", dim, " is not in ", tensor.shape());
  return dim < 0 ? dim + tensor.dim() : dim;
}

char Operator::kind_of(size_t input) const {
  if (inputs.ends_with('*')) return inputs[std::min(input, inputs.size() - 2)];
  return input < inputs.size() ? inputs[input] : '\0';
}

const Operator* find_operator(std::string_view name) {
  static const std::map<std::string_view, Operator> table = [] {
    std::map<std::string_view, Operator> all;
    for (const auto part : {elementwise_operators, reduction_operators, shape_operators, indexing_operators,
                            layer_operators, window_operators, resizing_operators, sequence_operators,
                            recurrent_operators, attention_operators, quantized_operators}) {
      for (const Operator& entry : part()) all.emplace(entry.name, entry);
    }
    return all;
  }();
  const auto found = table.find(name);
  return found != table.end() ? &found->second : nullptr;
}

Tensor within_int32(const Tensor& result, const std::function<Tensor()>& in_floats) {
  if (result.dtype() != DType::int32) return result;
  const Call call("an ONNX operator");
  const Tensor estimate = in_floats();
  return ops::require(result, logical_and(ge(estimate, -0x1p31), lt(estimate, 0x1p31)), "an integer is beyond int32");
}

Shape line_along(const Tensor& tensor, int64_t dim, int64_t size) {
  check_format(dim >= 0 && dim < tensor.dim(), "it needs a dimension ", dim, ", and its input is ", tensor.shape());
  Shape line = IntList::filled(tensor.dim(), 1);
  line[dim] = size;
  return line;
}

DType dtype_in(const Node& node, std::string_view name, DType fallback) {
  return node.has(name) ? dtype_for(node.integer(name)).value_or(fallback) : fallback;
}

}  // namespace everygrad::io::onnx
