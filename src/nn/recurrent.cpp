// The recurrent layers' parameters, checks and stacking. recurrence.cpp has their arithmetic.
#include "everygrad/nn/recurrent.h"

#include "base/check.h"
#include "everygrad/functional.h"
#include "everygrad/ops.h"
#include "nn/draw.h"
#include "nn/recurrence.h"
#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad::nn {
namespace {

LSTMOptions as_lstm_options(const auto& options) {
  return {options.num_layers, options.bias, options.batch_first, options.dropout, options.bidirectional};
}

RNNOutput without_cell_state(const LSTMOutput& result) { return {result.output, result.state[0]}; }
PackedRNNOutput without_cell_state(const PackedLSTMOutput& result) { return {result.output, result.state[0]}; }

/// Applies `function` to the hidden state, and to the cell state if there is one.
recurrence::State map_state(const recurrence::State& state,
                            const std::function<Tensor(const Tensor&, size_t)>& function) {
  return {state[0].defined() ? function(state[0], 0) : Tensor(), state[1].defined() ? function(state[1], 1) : Tensor()};
}

/// As `recurrence::run`, over the `data` of a packed sequence. Each stretch of steps that has one batch size is an
/// ordinary batch, of the first sequences. The others keep their state meanwhile.
recurrence::Result run_packed(const recurrence::Direction& direction, const recurrence::Weights& weights,
                              const Tensor& data, recurrence::State state, const IntList& batch_sizes) {
  IntList counts, rows;
  for (const int64_t count : batch_sizes) {
    if (counts.empty() || counts.back() != count) {
      counts.push_back(count);
      rows.push_back(0);
    }
    rows.back() += count;
  }
  std::vector<Tensor> stretches = split(data, rows);
  for (size_t step = 0; step < counts.size(); ++step) {
    const size_t i = direction.is_reversed ? counts.size() - 1 - step : step;
    const int64_t count = counts[i];
    const recurrence::Result result =
        recurrence::run(direction, weights, stretches[i].unflatten(0, {-1, count}),
                        map_state(state, [&](const Tensor& x, size_t) { return x.narrow(0, 0, count); }));
    stretches[i] = result.output.flatten(0, 1);
    state = map_state(
        state, [&](const Tensor& x, size_t k) { return cat({result.last[k], x.narrow(0, count, x.size(0) - count)}); });
  }
  return {cat(stretches), state};
}

/// Converts a `Recurrent::Kind`.
template <class Kind>
recurrence::Cell cell_of(Kind kind) {
  using enum recurrence::Cell;
  return kind == Kind::lstm ? lstm : kind == Kind::gru ? gru : kind == Kind::relu ? relu : tanh;
}

}  // namespace

Recurrent::Recurrent(const char* name, Kind kind, int64_t input_size, int64_t hidden_size, const LSTMOptions& options,
                     bool is_cell)
    : name_(name), kind_(kind), input_size_(input_size), hidden_size_(hidden_size), options_(options) {
  const Call call(name);
  check(input_size > 0 && hidden_size > 0 && hidden_size <= INT32_MAX && options.num_layers > 0,
        "input_size, hidden_size and num_layers must be positive: ",
        IntList{input_size, hidden_size, options.num_layers});
  check(options.dropout >= 0 && options.dropout <= 1, "dropout must be from 0 to 1: ", options.dropout);
  check(options.proj_size >= 0 && options.proj_size < hidden_size,
        "proj_size must be below hidden_size: ", options.proj_size);
  const int64_t gates = hidden_size * (kind == Kind::lstm ? 4 : kind == Kind::gru ? 3 : 1);
  const int64_t directions = options.bidirectional ? 2 : 1;
  const int64_t width = options.proj_size > 0 ? options.proj_size : hidden_size;
  for (int64_t i = 0; i < options.num_layers * directions; ++i) {
    const std::string suffix = is_cell ? "" : concat("_l", i / directions, i % directions == 1 ? "_reverse" : "");
    const auto make = [&](const char* stem, Tensor& parameter, const Shape& shape) {
      parameter = draw(zeros(shape), hidden_size);
      register_parameter(stem + suffix, parameter);
    };
    Weights& weights = weights_.emplace_back();
    make("weight_ih", weights.weight_ih, {gates, i < directions ? input_size : directions * width});
    make("weight_hh", weights.weight_hh, {gates, width});
    if (options.bias) make("bias_ih", weights.bias_ih, gates);
    if (options.bias) make("bias_hh", weights.bias_hh, gates);
    if (options.proj_size > 0) make("weight_hr", weights.weight_hr, {width, hidden_size});
  }
}

Recurrent::Kind Recurrent::kind_of(const char* name, std::string_view nonlinearity) {
  check(nonlinearity == "tanh" || nonlinearity == "relu", name, R"(: nonlinearity must be "tanh" or "relu", not ")",
        nonlinearity, "\"");
  return nonlinearity == "tanh" ? Kind::tanh : Kind::relu;
}

/// Returns the initial state: `given`, or zeros if that is undefined. Its shape must start with `leading`.
Recurrent::State Recurrent::start(const Tensor& input, const State& given, Shape leading) const {
  check(input.size(-1) == input_size_, "the input's last size must be ", input_size_, ": ", input.shape());
  State state;
  leading.push_back(0);
  for (size_t i = 0; i < (kind_ == Kind::lstm ? 2 : 1); ++i) {
    leading.back() = i == 0 && options_.proj_size > 0 ? options_.proj_size : hidden_size_;
    state[i] = given[i].defined() ? given[i] : input.new_zeros(leading);
    check(state[i].shape() == leading, i == 0 ? "the hidden" : "the cell", " state must be ", leading, ", not ",
          state[i].shape());
  }
  return state;
}

Recurrent::State Recurrent::step(const Weights& weights, const Tensor& from_input, const State& state) const {
  const auto& [input, hidden, input_bias, hidden_bias, projection] = weights;
  return recurrence::step(cell_of(kind_), {input, hidden, input_bias, hidden_bias, projection}, from_input, state);
}

LSTMOutput Recurrent::run(const Tensor& input, const State& initial) {
  const ops::LayerCall call(name_);
  check(input.dim() == 2 || input.dim() == 3, "expected a sequence with 2 or 3 dimensions, not ", input.shape());
  const int64_t time = options_.batch_first && input.dim() == 3 ? 1 : 0;
  check(input.size(time) > 0, "the sequence is empty: ", input.shape());
  Shape leading{std::ssize(weights_)};
  if (input.dim() == 3) leading.push_back(input.size(1 - time));
  return run_layers(input, start(call(input), {call(initial[0]), call(initial[1])}, leading), time, {});
}

PackedLSTMOutput Recurrent::run(const utils::rnn::PackedSequence& input, const State& initial) {
  const ops::LayerCall call(name_);
  check(input.data.dim() == 2, "expected packed data with 2 dimensions, not ", input.data.shape());
  const std::vector<int32_t> places = unsorted_indices(input),
                             order(input.sorted_indices.begin(), input.sorted_indices.end());
  const State first =
      start(call(input.data), {call(initial[0]), call(initial[1])}, {std::ssize(weights_), std::ssize(order)});
  const LSTMOutput result =
      run_layers(input.data, map_state(first, [&](const Tensor& x, size_t) { return ops::select_along(x, 1, order); }),
                 0, input.batch_sizes);
  return {{result.output, input.batch_sizes, input.sorted_indices},
          map_state(result.state, [&](const Tensor& x, size_t) { return ops::select_along(x, 1, places); })};
}

/// With `batch_sizes`, the sequence is packed.
LSTMOutput Recurrent::run_layers(Tensor sequence, const State& initial, int64_t time, const IntList& batch_sizes) {
  const ops::LayerCall call(name_);
  const size_t directions = options_.bidirectional ? 2 : 1;
  std::array<std::vector<Tensor>, 2> last;
  for (size_t layer = 0; layer < weights_.size(); layer += directions) {
    if (layer > 0) sequence = dropout(sequence, options_.dropout, training());
    std::vector<Tensor> direction_outputs;
    for (size_t i = layer; i < layer + directions; ++i) {
      const auto& [input_weight, hidden, input_bias, hidden_bias, projection] = weights_[i];
      const recurrence::Direction direction{.cell = cell_of(kind_), .time = time, .is_reversed = i != layer};
      const recurrence::Weights own{call(input_weight), call(hidden), call(input_bias), call(hidden_bias),
                                    call(projection)};
      const State first = map_state(initial, [&](const Tensor& x, size_t) { return x[i]; });
      const recurrence::Result result = batch_sizes.empty()
                                            ? recurrence::run(direction, own, call(sequence), first)
                                            : run_packed(direction, own, call(sequence), first, batch_sizes);
      direction_outputs.push_back(result.output);
      last[0].push_back(result.last[0]);
      last[1].push_back(result.last[1]);
    }
    sequence = cat(direction_outputs, -1);
  }
  return {sequence, {stack(last[0]), kind_ == Kind::lstm ? stack(last[1]) : Tensor()}};
}

Recurrent::State Recurrent::run_cell(const Tensor& input, const State& initial) {
  const ops::LayerCall call(name_);
  check(input.dim() == 1 || input.dim() == 2, "expected an input with 1 or 2 dimensions, not ", input.shape());
  const State state = start(call(input), {call(initial[0]), call(initial[1])}, input.shape().slice(0, input.dim() - 1));
  return step(weights_[0], linear(input, weights_[0].weight_ih, weights_[0].bias_ih), state);
}

RNN::RNN(int64_t input_size, int64_t hidden_size, const RNNOptions& options)
    : Recurrent("RNN", kind_of("RNN", options.nonlinearity), input_size, hidden_size, as_lstm_options(options), false) {
}

RNNOutput RNN::forward(const Tensor& input, const OptionalTensor& hx) { return without_cell_state(run(input, {hx})); }

PackedRNNOutput RNN::forward(const utils::rnn::PackedSequence& input, const OptionalTensor& hx) {
  return without_cell_state(run(input, {hx}));
}

GRU::GRU(int64_t input_size, int64_t hidden_size, const GRUOptions& options)
    : Recurrent("GRU", Kind::gru, input_size, hidden_size, as_lstm_options(options), false) {}

RNNOutput GRU::forward(const Tensor& input, const OptionalTensor& hx) { return without_cell_state(run(input, {hx})); }

PackedRNNOutput GRU::forward(const utils::rnn::PackedSequence& input, const OptionalTensor& hx) {
  return without_cell_state(run(input, {hx}));
}

LSTM::LSTM(int64_t input_size, int64_t hidden_size, const LSTMOptions& options)
    : Recurrent("LSTM", Kind::lstm, input_size, hidden_size, options, false) {}

LSTMOutput LSTM::forward(const Tensor& input, const std::array<Tensor, 2>& hx) { return run(input, hx); }

PackedLSTMOutput LSTM::forward(const utils::rnn::PackedSequence& input, const std::array<Tensor, 2>& hx) {
  return run(input, hx);
}

RNNCell::RNNCell(int64_t input_size, int64_t hidden_size, bool bias, std::string_view nonlinearity)
    : Recurrent("RNNCell", kind_of("RNNCell", nonlinearity), input_size, hidden_size, {.bias = bias}, true) {}

Tensor RNNCell::forward(const Tensor& input, const OptionalTensor& hx) { return run_cell(input, {hx})[0]; }

GRUCell::GRUCell(int64_t input_size, int64_t hidden_size, bool bias)
    : Recurrent("GRUCell", Kind::gru, input_size, hidden_size, {.bias = bias}, true) {}

Tensor GRUCell::forward(const Tensor& input, const OptionalTensor& hx) { return run_cell(input, {hx})[0]; }

LSTMCell::LSTMCell(int64_t input_size, int64_t hidden_size, bool bias)
    : Recurrent("LSTMCell", Kind::lstm, input_size, hidden_size, {.bias = bias}, true) {}

std::array<Tensor, 2> LSTMCell::forward(const Tensor& input, const std::array<Tensor, 2>& hx) {
  return run_cell(input, hx);
}

}  // namespace everygrad::nn
