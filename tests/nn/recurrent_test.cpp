// The recurrent layers' gradients, which are written by hand, against those that autograd derives for their cells. The
// op table compares both with PyTorch's.
#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "everygrad/everygrad.h"
#include "support/backends.h"

namespace everygrad::testing {
namespace {

using Tensors = std::vector<Tensor>;
using State = std::array<Tensor, 2>;

constexpr int64_t kSteps = 7, kBatch = 19, kInputs = 5, kHidden = 70;

/// A layer and a cell of one kind, with equal parameters.
struct Pair {
  std::shared_ptr<nn::Module> layer, cell;
  /// Returns the output and the last state.
  std::function<Tensors(const Tensor& sequence, const State& first)> run;
  std::function<State(const Tensor& input, const State& state)> step;
};

template <class Layer, class Cell>
Pair with_one_state(const std::shared_ptr<Layer>& layer, const std::shared_ptr<Cell>& cell) {
  return {layer, cell,
          [=](const Tensor& sequence, const State& first) {
            const nn::RNNOutput result = layer->forward(sequence, first[0].unsqueeze(0));
            return Tensors{result.output, result.state[0]};
          },
          [=](const Tensor& input, const State& state) { return State{cell->forward(input, state[0])}; }};
}

Pair make_modules(const std::string& kind) {
  if (kind == "gru") {
    return with_one_state(std::make_shared<nn::GRU>(kInputs, kHidden), std::make_shared<nn::GRUCell>(kInputs, kHidden));
  }
  if (kind != "lstm") {
    return with_one_state(std::make_shared<nn::RNN>(kInputs, kHidden, nn::RNNOptions{.nonlinearity = kind}),
                          std::make_shared<nn::RNNCell>(kInputs, kHidden, true, kind));
  }
  const auto layer = std::make_shared<nn::LSTM>(kInputs, kHidden);
  const auto cell = std::make_shared<nn::LSTMCell>(kInputs, kHidden);
  return {layer, cell,
          [=](const Tensor& sequence, const State& first) {
            const nn::LSTMOutput result = layer->forward(sequence, {first[0].unsqueeze(0), first[1].unsqueeze(0)});
            return Tensors{result.output, result.state[0][0], result.state[1][0]};
          },
          [=](const Tensor& input, const State& state) { return cell->forward(input, state); }};
}

class Recurrence : public ::testing::TestWithParam<std::string> {
 protected:
  Recurrence() {
    const GradModeGuard no_history(false);
    const Tensors from = pair_.layer->parameters(), to = pair_.cell->parameters();
    for (size_t i = 0; i < from.size(); ++i) to[i].copy_(from[i]);
  }

  Tensors by_cells() const {
    State state = first_;
    Tensors outputs;
    for (const Tensor& input : sequence_.unbind()) {
      state = pair_.step(input, state);
      outputs.push_back(state[0]);
    }
    Tensors results = {stack(outputs), state[0]};
    if (state[1].defined()) results.push_back(state[1]);
    return results;
  }

  /// The gradients of a loss on `results`, for the sequence, the first state and the parameters of `module`.
  Tensors gradients(const Tensors& results, const nn::Module& module, bool create_graph = false) const {
    Tensor loss = zeros({});
    for (const Tensor& result : results) loss = loss + (result.to(DType::float32) + 1).square().sum();
    Tensors inputs = module.parameters();
    inputs.insert(inputs.end(), {sequence_, first_[0]});
    if (GetParam() == "lstm") inputs.push_back(first_[1]);
    return autograd::grad({loss}, inputs, {.create_graph = create_graph});
  }

  static void expect_close(const Tensors& results, const Tensors& expected, double tolerance = 3e-5) {
    ASSERT_EQ(results.size(), expected.size());
    for (size_t i = 0; i < results.size(); ++i) {
      ASSERT_EQ(results[i].shape(), expected[i].shape());
      EXPECT_LT(((results[i] - expected[i]).norm() / expected[i].norm()).item<double>(), tolerance) << "tensor " << i;
    }
  }

  DefaultDevice use_{shared_device("cpu")};
  Pair pair_ = (manual_seed(0), make_modules(GetParam()));
  Tensor sequence_ = randn({kSteps, kBatch, kInputs}).requires_grad_();
  State first_ = {randn({kBatch, kHidden}).requires_grad_(), randn({kBatch, kHidden}).requires_grad_()};
};

TEST_P(Recurrence, EachResultHasTheGradientsOfTheCells) {
  expect_close(pair_.run(sequence_, first_), by_cells());
  for (size_t i = 0; i < by_cells().size(); ++i) {
    expect_close(gradients({pair_.run(sequence_, first_)[i]}, *pair_.layer), gradients({by_cells()[i]}, *pair_.cell));
  }
}

TEST_P(Recurrence, TheGradientsCanBeDifferentiatedAgain) {
  expect_close(gradients(gradients(pair_.run(sequence_, first_), *pair_.layer, true), *pair_.layer),
               gradients(gradients(by_cells(), *pair_.cell, true), *pair_.cell));
}

TEST_P(Recurrence, ACheckpointChangesNoGradient) {
  const Tensors results =
      checkpoint([&](const Tensors& inputs) { return pair_.run(inputs[0], first_); }, Tensors{sequence_});
  expect_close(gradients(results, *pair_.layer), gradients(by_cells(), *pair_.cell));
}

TEST_P(Recurrence, AutocastRoundsTheStateAndKeepsTheGradients) {
  Tensors results;
  {
    const AutocastGuard autocast(DType::float16);
    results = pair_.run(sequence_, first_);
  }
  for (const Tensor& result : results) EXPECT_EQ(result.dtype(), DType::float16);
  // A ReLU whose input is rounded across zero changes a whole term.
  expect_close(gradients(results, *pair_.layer), gradients(by_cells(), *pair_.cell),
               GetParam() == "relu" ? 5e-2 : 5e-3);
}

TEST_P(Recurrence, AnEmptyBatchGivesGradientsOfZero) {
  const Tensors results = pair_.run(sequence_.narrow(1, 0, 0), {first_[0].narrow(0, 0, 0), first_[1].narrow(0, 0, 0)});
  for (const Tensor& gradient : gradients(results, *pair_.layer)) EXPECT_EQ(gradient.abs().sum().item<double>(), 0);
}

INSTANTIATE_TEST_SUITE_P(Cells, Recurrence, ::testing::Values("tanh", "relu", "gru", "lstm"));

}  // namespace
}  // namespace everygrad::testing
