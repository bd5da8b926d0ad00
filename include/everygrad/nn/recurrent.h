// Recurrent layers. Declarations follow the conventions in nn.h.
#pragma once

#include <array>
#include <deque>
#include <string>

#include "everygrad/module.h"
#include "everygrad/nn/packed.h"

namespace everygrad::nn {

struct RNNOptions {
  int64_t num_layers = 1;
  /// "tanh" or "relu".
  std::string nonlinearity = "tanh";
  bool bias = true;
  bool batch_first = false;
  /// The dropout probability between layers.
  double dropout = 0;
  bool bidirectional = false;
};

struct GRUOptions {
  int64_t num_layers = 1;
  bool bias = true;
  bool batch_first = false;
  /// The dropout probability between layers.
  double dropout = 0;
  bool bidirectional = false;
};

struct LSTMOptions {
  int64_t num_layers = 1;
  bool bias = true;
  bool batch_first = false;
  /// The dropout probability between layers.
  double dropout = 0;
  bool bidirectional = false;
  /// The size that the hidden state is projected to. 0 disables the projection.
  int64_t proj_size = 0;
};

/// `output` is the last layer's hidden state at every time step. `state` is every layer's final hidden state.
struct RNNOutput {
  Tensor output;
  Tensor state;
};

/// `output` is the last layer's hidden state at every time step. `state` is every layer's final hidden and cell state.
struct LSTMOutput {
  Tensor output;
  std::array<Tensor, 2> state;
};

/// As RNNOutput, for packed sequences. A sequence's final state is that of its own last step.
struct PackedRNNOutput {
  utils::rnn::PackedSequence output;
  Tensor state;
};

/// As LSTMOutput, for packed sequences.
struct PackedLSTMOutput {
  utils::rnn::PackedSequence output;
  std::array<Tensor, 2> state;
};

/// The base class of the recurrent layers and cells. Parameters have names such as "weight_ih_l0".
class Recurrent : public Module {
 protected:
  enum class Kind : uint8_t { tanh, relu, gru, lstm };
  /// The hidden state, and for an LSTM the cell state.
  using State = std::array<Tensor, 2>;

  /// With `is_cell`, there is one layer, and parameter names have no "_l0" suffix.
  Recurrent(const char* name, Kind kind, int64_t input_size, int64_t hidden_size, const LSTMOptions& options,
            bool is_cell);
  static Kind kind_of(const char* name, std::string_view nonlinearity);

  LSTMOutput run(const Tensor& input, const State& initial);
  PackedLSTMOutput run(const utils::rnn::PackedSequence& input, const State& initial);
  State run_cell(const Tensor& input, const State& initial);

 private:
  /// The parameters of one layer in one direction.
  struct Weights {
    Tensor weight_ih, weight_hh, bias_ih, bias_hh, weight_hr;
  };

  State start(const Tensor& input, const State& given, Shape leading) const;
  LSTMOutput run_layers(Tensor sequence, const State& initial, int64_t time, const IntList& batch_sizes);
  State step(const Weights& weights, const Tensor& from_input, const State& state) const;

  const char* name_;
  Kind kind_;
  int64_t input_size_, hidden_size_;
  LSTMOptions options_;
  std::deque<Weights> weights_;
};

/// An Elman RNN over sequences [T, N, input_size] or [T, input_size].
class RNN : public Recurrent {
 public:
  RNN(int64_t input_size, int64_t hidden_size, const RNNOptions& options = {});
  /// `hx` is the initial hidden state, [layers * directions, N, hidden_size]. It defaults to zeros.
  RNNOutput forward(const Tensor& input, const OptionalTensor& hx = {});
  PackedRNNOutput forward(const utils::rnn::PackedSequence& input, const OptionalTensor& hx = {});
};

/// A gated recurrent unit (GRU) network over sequences [T, N, input_size] or [T, input_size].
class GRU : public Recurrent {
 public:
  GRU(int64_t input_size, int64_t hidden_size, const GRUOptions& options = {});
  /// `hx` is the initial hidden state, [layers * directions, N, hidden_size]. It defaults to zeros.
  RNNOutput forward(const Tensor& input, const OptionalTensor& hx = {});
  PackedRNNOutput forward(const utils::rnn::PackedSequence& input, const OptionalTensor& hx = {});
};

/// A long short-term memory (LSTM) network over sequences [T, N, input_size] or [T, input_size].
class LSTM : public Recurrent {
 public:
  LSTM(int64_t input_size, int64_t hidden_size, const LSTMOptions& options = {});
  /// `hx` is the initial hidden and cell state, each [layers * directions, N, size]. Both default to zeros.
  LSTMOutput forward(const Tensor& input, const std::array<Tensor, 2>& hx = {});
  PackedLSTMOutput forward(const utils::rnn::PackedSequence& input, const std::array<Tensor, 2>& hx = {});
};

/// One time step of `RNN`, on an input [N, input_size].
class RNNCell : public Recurrent {
 public:
  RNNCell(int64_t input_size, int64_t hidden_size, bool bias = true, std::string_view nonlinearity = "tanh");
  Tensor forward(const Tensor& input, const OptionalTensor& hx = {});
};

/// One time step of `GRU`, on an input [N, input_size].
class GRUCell : public Recurrent {
 public:
  GRUCell(int64_t input_size, int64_t hidden_size, bool bias = true);
  Tensor forward(const Tensor& input, const OptionalTensor& hx = {});
};

/// One time step of `LSTM`, on an input [N, input_size].
class LSTMCell : public Recurrent {
 public:
  LSTMCell(int64_t input_size, int64_t hidden_size, bool bias = true);
  std::array<Tensor, 2> forward(const Tensor& input, const std::array<Tensor, 2>& hx = {});
};

}  // namespace everygrad::nn
