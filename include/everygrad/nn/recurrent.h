// Recurrent layers. nn.h describes the form.
#pragma once

#include <array>
#include <deque>
#include <string>

#include "everygrad/module.h"

namespace everygrad::nn {

struct RNNOptions {
  int64_t num_layers = 1;
  /// "tanh" or "relu".
  std::string nonlinearity = "tanh";
  bool bias = true;
  bool batch_first = false;
  /// Between one layer and the next.
  double dropout = 0;
  bool bidirectional = false;
};

struct GRUOptions {
  int64_t num_layers = 1;
  bool bias = true;
  bool batch_first = false;
  /// Between one layer and the next.
  double dropout = 0;
  bool bidirectional = false;
};

struct LSTMOptions {
  int64_t num_layers = 1;
  bool bias = true;
  bool batch_first = false;
  /// Between one layer and the next.
  double dropout = 0;
  bool bidirectional = false;
  /// The size to which the hidden state is projected; 0 for none.
  int64_t proj_size = 0;
};

/// The last layer's hidden state at every step, and every layer's at the last step.
struct RNNOutput {
  Tensor output;
  Tensor state;
};

/// The last layer's hidden state at every step, and every layer's hidden and cell state at the last step.
struct LSTMOutput {
  Tensor output;
  std::array<Tensor, 2> state;
};

/// The base of the recurrent layers and cells. Their parameters have names such as "weight_ih_l0".
class Recurrent : public Module {
 protected:
  enum class Kind : uint8_t { tanh, relu, gru, lstm };
  /// The hidden state, and an LSTM's cell state.
  using State = std::array<Tensor, 2>;

  /// A cell has one layer, and its parameters no number.
  Recurrent(const char* name, Kind kind, int64_t input_size, int64_t hidden_size, const LSTMOptions& options,
            bool is_cell);
  static Kind kind_of(const char* name, std::string_view nonlinearity);

  LSTMOutput run(const Tensor& input, const State& initial);
  State run_cell(const Tensor& input, const State& initial);

 private:
  /// The parameters of one layer in one direction.
  struct Weights {
    Tensor weight_ih, weight_hh, bias_ih, bias_hh, weight_hr;
  };

  State start(const Tensor& input, const State& given, Shape leading) const;
  State step(const Weights& weights, const Tensor& from_input, const State& state) const;

  const char* name_;
  Kind kind_;
  int64_t input_size_, hidden_size_;
  LSTMOptions options_;
  std::deque<Weights> weights_;
};

/// Elman's recurrent network over sequences [T, N, input_size], or [T, input_size].
class RNN : public Recurrent {
 public:
  RNN(int64_t input_size, int64_t hidden_size, const RNNOptions& options = {});
  /// `hx` is the first state, [layers * directions, N, hidden_size]. None is zeros.
  RNNOutput forward(const Tensor& input, const OptionalTensor& hx = {});
};

/// Gated recurrent units over sequences [T, N, input_size], or [T, input_size].
class GRU : public Recurrent {
 public:
  GRU(int64_t input_size, int64_t hidden_size, const GRUOptions& options = {});
  /// `hx` is the first state, [layers * directions, N, hidden_size]. None is zeros.
  RNNOutput forward(const Tensor& input, const OptionalTensor& hx = {});
};

/// Long short-term memory over sequences [T, N, input_size], or [T, input_size].
class LSTM : public Recurrent {
 public:
  LSTM(int64_t input_size, int64_t hidden_size, const LSTMOptions& options = {});
  /// `hx` is the first hidden and cell state, each [layers * directions, N, size]. None is zeros.
  LSTMOutput forward(const Tensor& input, const std::array<Tensor, 2>& hx = {});
};

/// One step of `RNN`, on [N, input_size].
class RNNCell : public Recurrent {
 public:
  RNNCell(int64_t input_size, int64_t hidden_size, bool bias = true, std::string_view nonlinearity = "tanh");
  Tensor forward(const Tensor& input, const OptionalTensor& hx = {});
};

/// One step of `GRU`, on [N, input_size].
class GRUCell : public Recurrent {
 public:
  GRUCell(int64_t input_size, int64_t hidden_size, bool bias = true);
  Tensor forward(const Tensor& input, const OptionalTensor& hx = {});
};

/// One step of `LSTM`, on [N, input_size].
class LSTMCell : public Recurrent {
 public:
  LSTMCell(int64_t input_size, int64_t hidden_size, bool bias = true);
  std::array<Tensor, 2> forward(const Tensor& input, const std::array<Tensor, 2>& hx = {});
};

}  // namespace everygrad::nn
