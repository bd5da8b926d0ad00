// Only the product with the hidden state must run once for each time step. So a layer projects its whole input in one
// product, and its gradient, backpropagation through time, is written by hand. That collects the gates' gradients, and
// gives each weight its gradient in one product over all time steps.
//
// The gates are computed in float32, and the state is rounded to the layer's dtype.
#include "nn/recurrence.h"

#include <algorithm>
#include <vector>

#include "ops/common.h"

namespace everygrad::nn::recurrence {
namespace {

using namespace ops;

/// One time step's new state, and the values that its gradient needs. `gates` holds, for a GRU, the reset gate, the
/// update gate, the candidate, and the hidden state's term of the candidate. For an LSTM it holds the input, forget,
/// candidate and output gates, and the tanh of the cell state.
struct Step {
  State state;
  std::array<Tensor, 5> gates = {};
};

/// The tensors of a `Step`.
constexpr size_t kStepTensors = 7;

Step take_step(Cell cell, const Weights& weights, const Tensor& from_input, const State& state) {
  const Tensor from_state = linear(state[0], weights.hidden, weights.hidden_bias);
  const DType dtype = from_state.dtype();
  if (cell == Cell::tanh) return {{to(tanh(upcast(from_input) + upcast(from_state)), dtype)}};
  if (cell == Cell::relu) return {{relu(from_input + from_state)}};
  const int64_t count = cell == Cell::gru ? 3 : 4;
  const Tensors x = chunk(from_input, count, -1), h = chunk(from_state, count, -1);
  const auto total = [&](size_t gate) { return upcast(x[gate]) + upcast(h[gate]); };
  if (cell == Cell::gru) {
    const Tensor reset_gate = sigmoid(total(0));
    const Tensor update_gate = sigmoid(total(1));
    const Tensor candidate = tanh(upcast(x[2]) + reset_gate * upcast(h[2]));
    const Tensor hidden = candidate + update_gate * (upcast(state[0]) - candidate);
    return {{to(hidden, dtype)}, {reset_gate, update_gate, candidate, h[2]}};
  }
  const Tensor input_gate = sigmoid(total(0));
  const Tensor forget_gate = sigmoid(total(1));
  const Tensor candidate = tanh(total(2));
  const Tensor output_gate = sigmoid(total(3));
  const Tensor retained = forget_gate * upcast(state[1]);
  const Tensor cell_state = to(retained + input_gate * candidate, dtype);
  const Tensor squashed = tanh(upcast(cell_state));
  const Tensor hidden = to(output_gate * squashed, dtype);
  return {{weights.projection.defined() ? linear(hidden, weights.projection) : hidden, cell_state},
          {input_gate, forget_gate, candidate, output_gate, squashed}};
}

/// The operands of `run`, as the inputs of its autograd function.
struct Operands {
  enum Number : uint8_t {
    kSequence,
    kInput,
    kHidden,
    kInputBias,
    kHiddenBias,
    kProjection,
    kFirst,
    kCount = kFirst + 2
  };

  static Operands from_list(const Tensors& list) {
    return {list[kSequence],
            {list[kInput], list[kHidden], list[kInputBias], list[kHiddenBias], list[kProjection]},
            {list[kFirst], list[kFirst + 1]}};
  }
  Tensors list() const {
    return {sequence,           weights.input, weights.hidden, weights.input_bias, weights.hidden_bias,
            weights.projection, first[0],      first[1]};
  }

  Tensor sequence;
  Weights weights;
  State first;
};

/// Reorders a list from the order of time to the order in which the steps run, or back.
Tensors in_direction(const Direction& direction, Tensors list) {
  if (direction.is_reversed) std::ranges::reverse(list);
  return list;
}

/// Returns the steps in the order in which they ran. They have their gates only with `keeps_gates`.
std::vector<Step> take_steps(const Direction& direction, const Operands& operands, bool keeps_gates) {
  const Weights& weights = operands.weights;
  const Tensors from_inputs =
      in_direction(direction, unbind(linear(operands.sequence, weights.input, weights.input_bias), 0));
  std::vector<Step> steps;
  steps.reserve(from_inputs.size());
  for (const Tensor& from_input : from_inputs) {
    steps.push_back(
        take_step(direction.cell, weights, from_input, steps.empty() ? operands.first : steps.back().state));
    if (!keeps_gates) steps.back().gates = {};
  }
  return steps;
}

/// Multiplies two matrices, and leaves the sums in float32.
Tensor product(const Tensor& left, const Tensor& right) {
  return batched_product(left, right, backend::Triangle::none, DType::float32);
}

Tensor sigmoid_slope(const Tensor& gate) { return (1 - gate) * gate; }
Tensor tanh_slope(const Tensor& gate) { return 1 - gate * gate; }

/// Backpropagation through time. It is made of ops, so it can be differentiated in turn.
class Backward {
 public:
  Backward(const Direction& direction, const Context& c)
      : direction_(direction), c_(c), operands_(Operands::from_list(c.saved)), dtype_(operands_.sequence.dtype()) {}

  Tensors gradients() {
    const std::vector<Step> steps = saved_steps();
    const Tensors from_outputs =
        c_.grad.defined() ? in_direction(direction_, unbind(c_.grad, direction_.time)) : Tensors();
    for (size_t i = 0; i < carried_.size() && operands_.first[i].defined(); ++i) {
      const Tensor& from_last = c_.grads[i + 1];
      carried_[i] = from_last.defined() ? upcast(from_last) : zeros_like(operands_.first[i], {DType::float32});
    }
    for (size_t t = steps.size(); t-- > 0;) {
      if (!from_outputs.empty()) carried_[0] = carried_[0] + upcast(from_outputs[t]);
      step_back(steps[t], t > 0 ? steps[t - 1].state : operands_.first);
    }

    Tensors grads(Operands::kCount);
    std::ranges::copy(carried_, grads.begin() + Operands::kFirst);
    const Tensor gates = over_time(gate_grads_);
    if (c_.needs(Operands::kHidden)) grads[Operands::kHidden] = product(t(gates), over_time(previous_states_));
    if (c_.needs(Operands::kHiddenBias)) grads[Operands::kHiddenBias] = sum(upcast(gates), 0);
    if (c_.needs(Operands::kProjection)) {
      grads[Operands::kProjection] = product(t(over_time(projected_grads_)), over_time(unprojected_));
    }
    // The input's gates have the same gradients as the state's, but for a GRU's candidate.
    if (direction_.cell == Cell::gru) {
      add_input_gradients({narrow(gates, 1, 0, gates.size(1) / 3 * 2), over_time(candidate_grads_)}, grads);
    } else {
      add_input_gradients({gates}, grads);
    }
    return grads;
  }

 private:
  /// The saved steps have no history. So if this gradient will be differentiated, the steps are taken again.
  std::vector<Step> saved_steps() const {
    if (is_grad_enabled()) return take_steps(direction_, operands_, true);
    std::vector<Step> steps((c_.saved.size() - Operands::kCount) / kStepTensors);
    auto saved = c_.saved.begin() + Operands::kCount;
    for (Step& step : steps) {
      for (Tensor& tensor : step.state) tensor = *saved++;
      for (Tensor& tensor : step.gates) tensor = *saved++;
    }
    return steps;
  }

  /// Moves `carried_` from the state after a step to the state before it, and collects the gradients of its gates.
  void step_back(const Step& step, const State& before) {
    const Tensor grad = carried_[0];
    Tensor gates;
    switch (direction_.cell) {
      case Cell::tanh: gates = to(grad * tanh_slope(upcast(step.state[0])), dtype_); break;
      case Cell::relu: gates = to(where(le(step.state[0], 0), 0, grad), dtype_); break;
      case Cell::gru: gates = gru_gates(step, before); break;
      case Cell::lstm: gates = lstm_gates(step, before); break;
    }
    gate_grads_.push_back(gates);
    previous_states_.push_back(before[0]);
    carried_[0] = product(gates, operands_.weights.hidden);
    if (direction_.cell == Cell::gru) carried_[0] = carried_[0] + grad * step.gates[1];
  }

  Tensor gru_gates(const Step& step, const State& before) {
    const auto& [reset_gate, update_gate, candidate, from_state, unused] = step.gates;
    const Tensor& grad = carried_[0];
    const Tensor for_candidate = grad * (1 - update_gate) * tanh_slope(candidate);
    candidate_grads_.push_back(to(for_candidate, dtype_));
    const Tensor for_reset = for_candidate * upcast(from_state) * sigmoid_slope(reset_gate);
    const Tensor for_update = grad * (upcast(before[0]) - candidate) * sigmoid_slope(update_gate);
    return cat({to(for_reset, dtype_), to(for_update, dtype_), to(for_candidate * reset_gate, dtype_)}, 1);
  }

  /// Also moves the gradient of the cell state.
  Tensor lstm_gates(const Step& step, const State& before) {
    const auto& [input_gate, forget_gate, candidate, output_gate, squashed] = step.gates;
    Tensor grad = carried_[0];
    if (operands_.weights.projection.defined()) {
      projected_grads_.push_back(to(grad, dtype_));
      unprojected_.push_back(to(output_gate * squashed, dtype_));
      grad = product(projected_grads_.back(), operands_.weights.projection);
    }
    const Tensor for_cell = carried_[1] + grad * output_gate * tanh_slope(squashed);
    carried_[1] = for_cell * forget_gate;
    const Tensor for_input = for_cell * candidate * sigmoid_slope(input_gate);
    const Tensor for_forget = for_cell * upcast(before[1]) * sigmoid_slope(forget_gate);
    const Tensor for_candidate = for_cell * input_gate * tanh_slope(candidate);
    const Tensor for_output = grad * squashed * sigmoid_slope(output_gate);
    return cat({to(for_input, dtype_), to(for_forget, dtype_), to(for_candidate, dtype_), to(for_output, dtype_)}, 1);
  }

  /// Joins one matrix from each `step_back` into one, whose rows are in the order of the sequence's.
  Tensor over_time(Tensors collected) const {
    std::ranges::reverse(collected);
    return flatten(stack(in_direction(direction_, std::move(collected))), 0, 1);
  }

  /// Sets the gradients of the sequence, and of its weight and bias. `parts` are the gradients of consecutive gates.
  void add_input_gradients(const Tensors& parts, Tensors& grads) const {
    const Tensor rows = flatten(operands_.sequence, 0, 1);
    Tensors for_weight, for_bias;
    Tensor for_rows;
    int64_t first = 0;
    for (const Tensor& part : parts) {
      if (c_.needs(Operands::kInput)) for_weight.push_back(product(t(part), rows));
      if (c_.needs(Operands::kInputBias)) for_bias.push_back(sum(upcast(part), 0));
      if (c_.needs(Operands::kSequence)) {
        const Tensor term = product(part, narrow(operands_.weights.input, 0, first, part.size(1)));
        for_rows = for_rows.defined() ? for_rows + term : term;
      }
      first += part.size(1);
    }
    if (!for_weight.empty()) grads[Operands::kInput] = cat(for_weight);
    if (!for_bias.empty()) grads[Operands::kInputBias] = cat(for_bias);
    if (for_rows.defined()) grads[Operands::kSequence] = reshape(for_rows, operands_.sequence.shape());
  }

  Direction direction_;
  const Context& c_;
  Operands operands_;
  DType dtype_;
  /// The gradient of the state at the present step, in float32.
  State carried_;
  /// One entry for each step so far. Only a GRU has `candidate_grads_`, and only a projection has the last two.
  Tensors gate_grads_, previous_states_, candidate_grads_, projected_grads_, unprojected_;
};

/// Reports a whole layer to an export as one op, so that the exported model takes sequences of any length. An export
/// needs only the shapes of the results, so they hold zeros.
Result traced_layer(const Direction& direction, const Operands& operands) {
  const Weights& weights = operands.weights;
  const Tensor& sequence = operands.sequence;
  const bool is_lstm = direction.cell == Cell::lstm;
  const int64_t gates = is_lstm ? 4 : direction.cell == Cell::gru ? 3 : 1;
  // ONNX's operators give all hidden states, the last one, and an LSTM's last cell state.
  const auto result = [&](int64_t number, const Shape& shape) {
    const TraceScope trace_scope(
        TracedOp::recurrence, number, gates, direction.cell == Cell::relu, direction.is_reversed, value_of(sequence),
        value_of(weights.input), value_of(weights.hidden), value_if_any(weights.input_bias),
        value_if_any(weights.hidden_bias), value_of(operands.first[0]), value_if_any(operands.first[1]));
    return traced(trace_scope, new_zeros(sequence, shape));
  };
  const Shape& state = operands.first[0].shape();
  const Tensor states = result(0, {sequence.size(0), state[0], state[1]});
  return {transpose(states, 0, direction.time), {result(1, state), is_lstm ? result(2, state) : Tensor()}};
}

/// As `run`, for a sequence [time, batch, features]. Only the output follows `direction.time`.
Result run_batch(const Direction& direction, const Operands& operands) {
  // ONNX's LSTM has no projection.
  if (graph::ExportTracer::active != nullptr && !operands.weights.projection.defined()) {
    return traced_layer(direction, operands);
  }
  Tensors saved = operands.list();
  const bool is_recorded = autograd::is_recorded(saved);
  const GradModeGuard no_history(false);
  const std::vector<Step> steps = take_steps(direction, operands, is_recorded);
  Tensors hidden_states;
  hidden_states.reserve(steps.size());
  for (const Step& step : steps) hidden_states.push_back(step.state[0]);
  Tensors outputs = {stack(in_direction(direction, std::move(hidden_states)), direction.time)};
  for (const Tensor& last : steps.back().state) {
    if (last.defined()) outputs.push_back(wrap(value_of(last)));
  }

  if (is_recorded) {
    for (const Step& step : steps) {
      saved.insert(saved.end(), step.state.begin(), step.state.end());
      saved.insert(saved.end(), step.gates.begin(), step.gates.end());
    }
    autograd::attach(outputs, operands.list(), saved,
                     [direction](const Context& c) { return Backward(direction, c).gradients(); });
  }
  outputs.resize(3);
  return {outputs[0], {outputs[1], outputs[2]}};
}

}  // namespace

State step(Cell cell, const Weights& weights, const Tensor& from_input, const State& state) {
  return take_step(cell, weights, from_input, state).state;
}

Result run(const Direction& direction, const Weights& weights, const Tensor& sequence, const State& first) {
  const Call call("recurrence");
  // With time outermost, the rows of one step are adjacent in memory.
  if (sequence.dim() == 3) return run_batch(direction, {transpose(sequence, 0, direction.time), weights, first});
  State batched;
  for (size_t i = 0; i < first.size() && first[i].defined(); ++i) batched[i] = unsqueeze(first[i], 0);
  Result result = run_batch(direction, {unsqueeze(sequence, 1), weights, batched});
  result.output = squeeze(result.output, 1);
  for (Tensor& last : result.last) {
    if (last.defined()) last = squeeze(last, 0);
  }
  return result;
}

}  // namespace everygrad::nn::recurrence
