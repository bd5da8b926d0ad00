// The arithmetic of the recurrent layers: one time step, and a whole sequence with its gradient.
#pragma once

#include <array>
#include <cstdint>

#include "everygrad/tensor.h"

namespace everygrad::nn::recurrence {

enum class Cell : uint8_t { tanh, relu, gru, lstm };

/// The parameters of one layer in one direction. The biases and the projection may be undefined.
struct Weights {
  Tensor input, hidden, input_bias, hidden_bias, projection;
};

/// The hidden state, and for an LSTM the cell state.
using State = std::array<Tensor, 2>;

/// Returns the state after one time step. `from_input` is the step's input, after its weight and bias.
State step(Cell cell, const Weights& weights, const Tensor& from_input, const State& state);

struct Direction {
  Cell cell;
  /// The dimension of the sequence that is time.
  int64_t time;
  /// Whether to start with the last time step.
  bool is_reversed;
};

struct Result {
  /// The hidden state at every time step.
  Tensor output;
  State last;
};

/// Runs one layer in one direction over a sequence of two or three dimensions. Autocast does not apply inside, so the
/// caller converts the operands.
Result run(const Direction& direction, const Weights& weights, const Tensor& sequence, const State& first);

}  // namespace everygrad::nn::recurrence
