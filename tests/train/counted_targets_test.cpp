// A loss pairs each output with its own target, and a trainer learns from it which targets counted.
#include <functional>
#include <vector>

#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using Loss = std::function<Tensor(const Tensor&, const Tensor&)>;

TEST(Losses, RefuseShapesThatBroadcastByAccident) {
  const Loss losses[] = {[](const Tensor& a, const Tensor& b) { return mse_loss(a, b); },
                         [](const Tensor& a, const Tensor& b) { return l1_loss(a, b); },
                         [](const Tensor& a, const Tensor& b) { return huber_loss(a, b); },
                         [](const Tensor& a, const Tensor& b) { return smooth_l1_loss(a, b); },
                         [](const Tensor& a, const Tensor& b) { return kl_div(a, b); }};
  const std::pair<Shape, Shape> accidents[] = {
      {{4, 1}, {4}}, {{4}, {4, 1}}, {{4, 3}, {4, 1}}, {{4, 1}, {4, 3}}, {{2, 1, 3, 3}, {2, 3, 3}}};
  for (const Loss& loss : losses) {
    for (const auto& shapes : accidents) {
      EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"shapes", "do not pair"},
                         [&] { loss(ones(shapes.first), ones(shapes.second)); }));
    }
    const float expected = loss(full({4, 3}, 3), ones({4, 3})).item<float>();
    for (const Shape& shared : {Shape{}, Shape{3}, Shape{1, 3}}) {
      EXPECT_EQ(loss(full({4, 3}, 3), ones(shared)).item<float>(), expected);
    }
  }
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"[2, 3]", "[3, 2]"},
                     [] { train::Metrics({"mae"}).update({}, ones({2, 3}), ones({3, 2})); }));
}

/// The weights after one step on four sequences, in which 0 pads and the third is all padding; and the metrics.
std::pair<Tensor, Numbers> stepped(const Loss& loss, int64_t batch_size) {
  manual_seed(1);
  nn::Linear model(4, 3);
  optim::SGD sgd(model.parameters(), {.lr = 1});
  const data::Batch all{seeded(1, {4, 3, 4}), tensor({1, 0, 0, 2, 2, 1, 0, 0, 0, 1, 2, 0}).view({4, 3})};
  data::DataLoader loader(all, {.batch_size = batch_size}), held(all, {.batch_size = batch_size});
  const auto step = [&](const data::Batch& batch) {
    const Tensor output = model.forward(batch[0]).transpose(1, 2);
    // A loss that is only looked at has no say.
    mse_loss(output, zeros_like(output));
    return train::StepOutput{loss(output, batch[1]), output, batch[1]};
  };
  train::Trainer trainer(model, sgd, loader, step, {.accumulate = 4, .metrics = {"accuracy"}, .validation = &held});
  Numbers metrics;
  trainer
      .fit([&](const train::Event& event) {
        for (const auto& [name, value] : event.metrics) metrics[event.type + " " + name] = value;
      })
      .get();
  return {model.weight, metrics};
}

TEST(CountedTargets, AccumulatedBatchesAreOneLargeBatchWithAnyLoss) {
  const Tensor weights = tensor({0.0F, 1.0F, 5.0F});
  const auto padded = [](const Tensor& x, const Tensor& y, const char* reduction) {
    return cross_entropy(x, y, {.ignore_index = 0, .reduction = reduction});
  };
  const Loss losses[] = {
      [&](const Tensor& x, const Tensor& y) { return padded(x, y, "mean"); },
      [&](const Tensor& x, const Tensor& y) { return padded(x, y, "mean") * 0.5 + 1; },
      [&](const Tensor& x, const Tensor& y) { return padded(x, y, "sum"); },
      [&](const Tensor& x, const Tensor& y) { return padded(x, y, "sum") / x.size(0); },
      [&](const Tensor& x, const Tensor& y) { return padded(x, y, "none").mean(); },
      [&](const Tensor& x, const Tensor& y) { return padded(x, y, "none").sum() / (y.ne(0).sum() + 1e-9); },
      [&](const Tensor& x, const Tensor& y) { return cross_entropy(x, y, {.weight = weights}); },
      [&](const Tensor& x, const Tensor& y) {
        return linear_cross_entropy(x.transpose(1, 2).flatten(0, 1), eye(3), y.flatten(), {.ignore_index = 0});
      },
      [&](const Tensor& x, const Tensor& y) { return nll_loss(x.log_softmax(1), y, {.ignore_index = 2}); },
      [&](const Tensor& x, const Tensor& y) {
        return mse_loss(x.sum(1), y.to(DType::float32), {.weight = y.ne(0).to(DType::float32)});
      }};
  for (const Loss& loss : losses) {
    const auto [expected_weight, expected] = stepped(loss, 4);
    for (const int64_t batch_size : {1, 3}) {
      const auto [weight, metrics] = stepped(loss, batch_size);
      EXPECT_TRUE(matches(weight, summarize(expected_weight), 1e-5)) << &loss - losses;
      for (const auto& [name, value] : expected) EXPECT_NEAR(metrics.at(name), value, 1e-3) << &loss - losses << name;
    }
  }
}

TEST(CountedTargets, MetricsPassOverWhatTheLossIgnores) {
  nn::Linear model(1, 1);
  optim::SGD sgd(model.parameters(), {.lr = 0});
  // Of three real targets two are right. The padding, which is 0, is all wrong.
  const Tensor logits = one_hot(tensor({1, 2, 1, 1, 1, 1}), 3).to(DType::float32), labels = tensor({1, 2, 2, 0, 0, 0});
  data::DataLoader loader({logits, labels}, {.batch_size = 4});
  const auto step = [&](const data::Batch& batch) {
    const Tensor output = batch[0] + model.bias * 0;
    return train::StepOutput{cross_entropy(output, batch[1], {.ignore_index = 0}), output, batch[1]};
  };
  const Numbers metrics =
      train::Trainer(model, sgd, loader, step, {.metrics = {"accuracy", "recall"}}).fit().get().metrics;
  EXPECT_NEAR(metrics.at("accuracy"), 2.0 / 3, 1e-6);
  EXPECT_NEAR(metrics.at("recall"), 0.75, 1e-6);
  EXPECT_NEAR(metrics.at("loss"), cross_entropy(logits, labels, {.ignore_index = 0}).item<double>(), 1e-6);
}

TEST(CountedTargets, AGroupWeighsItsProcessesByThem) {
  // Rank 1 runs first and notes what it would send. Rank 0 then adds that to its own.
  std::vector<float> sent;
  const auto step_as = [&](int64_t rank, int64_t size) {
    manual_seed(1);
    nn::Linear model(4, 3);
    optim::SGD sgd(model.parameters(), {.lr = 1});
    data::DataLoader loader({seeded(1, {6, 4}), tensor({1, 0, 0, 2, 2, 1})}, {.batch_size = 6});
    const auto all_reduce = [&](std::span<float> values) {
      if (rank == 1) sent.assign(values.begin(), values.end());
      for (size_t i = 0; rank == 0 && i < values.size(); ++i) values[i] += sent.at(i);
      return [] { return true; };
    };
    const auto step = [&](const data::Batch& batch) {
      return train::StepOutput{cross_entropy(model.forward(batch[0]), batch[1], {.ignore_index = 0})};
    };
    const train::Summary summary =
        train::Trainer(model, sgd, loader, step, {.group = {rank, size, all_reduce}}).fit().get();
    return cat({model.weight.flatten(), tensor({summary.metrics.at("loss")})});
  };
  step_as(1, 2);
  EXPECT_TRUE(matches(step_as(0, 2), summarize(step_as(0, 1)), 1e-5));
}

}  // namespace
}  // namespace everygrad::testing
