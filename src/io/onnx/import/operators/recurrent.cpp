// RNN, GRU and LSTM. ONNX's order of gates, peepholes and reset gate differ from PyTorch's, so each cell is written
// out.
#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

/// The hidden state, and for an LSTM the cell state.
using State = std::array<Tensor, 2>;

/// One direction of a node.
struct Direction {
  const Node& node;
  int64_t index;
  /// The recurrent weight, and its bias if there is one.
  Tensor weight, bias;

  /// Applies activation `which` of the `count` that each direction has.
  Tensor activate(const Tensor& x, size_t which, size_t count, std::string_view usual) const {
    const AttributeProto* given = node.find("activations");
    const size_t place = index * count + which;
    check_format(given == nullptr || place < given->texts.size(), "it has too few activations");
    const std::string_view name = given != nullptr ? given->texts[place] : usual;
    return name == "Relu" ? relu(x) : name == "Tanh" ? tanh(x) : sigmoid(x);
  }
};

/// Each cell takes the input after its weight and bias.
using Cell = State (*)(const Direction&, const Tensor&, const State&);

State plain_cell(const Direction& d, const Tensor& input, const State& state) {
  return {d.activate(input + linear(state[0], d.weight, d.bias), 0, 1, "Tanh")};
}

State gru_cell(const Direction& d, const Tensor& input, const State& state) {
  const int64_t size = state[0].size(1);
  const auto gate = [&](const Tensor& x, int64_t dim, int64_t i) {
    return x.defined() ? narrow(x, dim, i * size, size) : x;
  };
  const Tensor hidden = linear(state[0], d.weight, d.bias);
  const Tensor update = d.activate(gate(input, 1, 0) + gate(hidden, 1, 0), 0, 2, "Sigmoid"),
               reset = d.activate(gate(input, 1, 1) + gate(hidden, 1, 1), 0, 2, "Sigmoid");
  const Tensor recalled = d.node.flag("linear_before_reset")
                              ? reset * gate(hidden, 1, 2)
                              : linear(reset * state[0], gate(d.weight, 0, 2), gate(d.bias, 0, 2));
  return {(1 - update) * d.activate(gate(input, 1, 2) + recalled, 1, 2, "Tanh") + update * state[0]};
}

/// The gates are in the order input, output, forget, cell.
State lstm_cell(const Direction& d, const Tensor& input, const State& state) {
  const Tensor gates = unflatten(input + linear(state[0], d.weight, d.bias), 1, {4, state[0].size(1)});
  const auto gate = [&](int64_t i, const Tensor& cell) {
    const Tensor own = select(gates, 1, i);
    return d.activate(d.node.has(7) ? own + unflatten(d.node[7][d.index], 0, {3, -1})[i] * cell : own, 0, 3, "Sigmoid");
  };
  const Tensor cell = gate(2, state[1]) * state[1] + gate(0, state[1]) * d.activate(select(gates, 1, 3), 1, 3, "Tanh");
  return {gate(1, cell) * d.activate(cell, 2, 3, "Tanh"), cell};
}

/// Returns one direction's outputs [T, N, hidden], its last hidden state, and its last cell state.
std::array<Tensor, 3> run_direction(const Node& n, Cell cell, int64_t index) {
  const bool batch_first = n.flag("layout"), is_reversed = index == 1 || n.text("direction") == "reverse";
  const Tensor biases = n.has(3) ? unflatten(n[3][index], 0, {2, -1}) : Tensor();
  const Direction direction{n, index, n[2][index], n.has(3) ? biases[1] : biases};
  std::vector<Tensor> steps = unbind(linear(n[0], n[1][index], n.has(3) ? biases[0] : biases), batch_first ? 1 : 0);
  check(n[0].dim() == 3 && !steps.empty(), "it needs a sequence of three dimensions, not ", n[0].shape());
  State state;
  for (size_t i = 0; i < state.size(); ++i)
    state[i] = n.has(5 + i) ? select(n[5 + i], batch_first ? 1 : 0, index)
                            : new_zeros(steps[0], {steps[0].size(0), n[2].size(2)});
  for (int64_t i = 0; i < std::ssize(steps); ++i) {
    const int64_t time = is_reversed ? std::ssize(steps) - 1 - i : i;
    const State next = cell(direction, steps[time], state);
    // Beyond its length, a sequence keeps its state and gives zeros.
    const auto if_running = [&](const Tensor& x, const Operand& otherwise) {
      return n.has(4) ? where(unsqueeze(n[4], 1) > time, x, otherwise) : x;
    };
    steps[time] = if_running(next[0], 0);
    state = {if_running(next[0], state[0]), next[1].defined() ? if_running(next[1], state[1]) : state[1]};
  }
  return {stack(steps), state[0], state[1]};
}

template <Cell cell>
Outputs recurrent(const Node& n) {
  std::array<std::vector<Tensor>, 3> parts;
  for (int64_t index = 0; index < (n.text("direction") == "bidirectional" ? 2 : 1); ++index) {
    const std::array<Tensor, 3> own = run_direction(n, cell, index);
    for (size_t i = 0; i < parts.size(); ++i) parts[i].push_back(own[i]);
  }
  const int64_t dim = n.flag("layout") ? 1 : 0;
  return {movedim(stack(parts[0], 1), 2, n.flag("layout") ? 0 : 2), stack(parts[1], dim), stack(parts[2], dim)};
}

}  // namespace

#define EVERYGRAD_RECURRENT "activations=Sigmoid|Tanh|Relu direction=forward|reverse|bidirectional hidden_size layout "

std::vector<Operator> recurrent_operators() {
  return {
      {"GRU", "xwwwxx", EVERYGRAD_RECURRENT "linear_before_reset", recurrent<gru_cell>},
      {"LSTM", "xwwwxxxw", EVERYGRAD_RECURRENT "input_forget=0", recurrent<lstm_cell>},
      {"RNN", "xwwwxx", EVERYGRAD_RECURRENT, recurrent<plain_cell>},
  };
}

}  // namespace everygrad::io::onnx
