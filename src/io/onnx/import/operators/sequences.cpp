// Sequences of tensors, optional values, and the operators that run subgraphs, which run.cpp implements.
#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

Value sequence_of(std::vector<Tensor> items) {
  Value value;
  value.sequence = std::move(items);
  return value;
}

/// Returns the position that an input gives, which may be at most `last`.
int64_t position_in(const Node& n, size_t input, int64_t last) {
  const double given = n.has(input) ? n.number(input) : static_cast<double>(last),
               place = given < 0 ? given + static_cast<double>(n.sequence(0).size()) : given;
  check(place >= 0 && place <= static_cast<double>(last), "the position ", given, " is outside a sequence of ",
        n.sequence(0).size());
  return static_cast<int64_t>(place);
}

Outputs inserted(const Node& n) {
  std::vector<Tensor> items = n.sequence(0);
  items.insert(items.begin() + position_in(n, 2, std::ssize(items)), n[1]);
  return sequence_of(items);
}

Outputs erased(const Node& n) {
  std::vector<Tensor> items = n.sequence(0);
  items.erase(items.begin() + position_in(n, 1, std::ssize(items) - 1));
  return sequence_of(items);
}

Outputs split_up(const Node& n) {
  const int64_t dim = n.axis(n[0], 0);
  if (n.has(1))
    return sequence_of(n[1].dim() == 0 ? split(n[0], n.integers(1)[0], dim) : split(n[0], n.integers(1), dim));
  return sequence_of(n.flag("keepdims", true) ? split(n[0], 1, dim) : unbind(n[0], dim));
}

Value number_of(const Node& n, size_t number, DType dtype) {
  return known_number(static_cast<double>(number), dtype, n.device());
}

}  // namespace

std::vector<Operator> sequence_operators() {
  return {
      {"ConcatFromSequence", "x", "axis new_axis",
       [](const Node& n) -> Outputs { return (n.flag("new_axis") ? stack : cat)(n.sequence(0), n.integer("axis")); }},
      {"If", "x", "then_branch else_branch", nullptr},
      {"Loop", "bxx*", "body", nullptr},
      {"OptionalGetElement", "p", "", [](const Node& n) -> Outputs { return n.value(0); }},
      {"OptionalHasElement", "q", "",
       [](const Node& n) -> Outputs { return number_of(n, n.has(0) ? 1 : 0, DType::boolean); }},
      {"Scan", "x*",
       "body num_scan_inputs scan_input_axes scan_input_directions scan_output_axes scan_output_directions", nullptr},
      {"SequenceAt", "xh", "",
       [](const Node& n) -> Outputs { return n.sequence(0)[position_in(n, 1, std::ssize(n.sequence(0)) - 1)]; }},
      {"SequenceConstruct", "a*", "", [](const Node& n) -> Outputs { return sequence_of(n.all()); }},
      {"SequenceEmpty", "", "dtype", [](const Node& /*n*/) -> Outputs { return sequence_of({}); }},
      {"SequenceErase", "xh", "", erased},
      {"SequenceInsert", "xxh", "", inserted},
      {"SequenceLength", "x", "",
       [](const Node& n) -> Outputs { return number_of(n, n.sequence(0).size(), DType::int32); }},
      {"SplitToSequence", "xh", "axis keepdims", split_up},
  };
}

}  // namespace everygrad::io::onnx
