// A view follows writes to its base, and a write to a view reaches the base, as in PyTorch.
#include <functional>
#include <vector>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using Floats = std::vector<float>;
using MakeView = std::function<Tensor(const Tensor&)>;

Floats values(const Tensor& tensor) { return tensor.to_vector<float>(); }
Tensor grid() { return arange(12, {.dtype = DType::float32}).view({3, 4}).clone(); }

/// One of each kind of view in which no element occurs twice.
std::vector<MakeView> kinds() {
  return {[](const Tensor& x) { return x[1]; },
          [](const Tensor& x) { return x.index({"1:", "::2", kNewAxis}); },
          [](const Tensor& x) { return x.view({2, 6}); },
          [](const Tensor& x) { return x.flatten().narrow(0, 3, 5); },
          [](const Tensor& x) { return x.t()[2]; },
          [](const Tensor& x) { return x.unsqueeze(0).movedim(0, 2).squeeze(); },
          [](const Tensor& x) { return x.diagonal(1); },
          [](const Tensor& x) { return x.chunk(2, 1)[1]; },
          [](const Tensor& x) { return x.unbind()[2]; },
          [](const Tensor& x) { return x.unfold(1, 2, 2); },
          [](const Tensor& x) { return x[0].detach(); },
          [](const Tensor& x) { return x.detach()[0]; }};
}

using Views = BackendTest;

TEST_P(Views, FollowWritesToTheirBase) {
  std::vector<MakeView> all = kinds();
  all.emplace_back([](const Tensor& x) { return x.expand({2, 3, 4}); });
  for (const MakeView& make : all) {
    const Tensor x = grid(), view = make(x);
    x.mul_(2);
    EXPECT_EQ(values(view), values(make(grid() * 2)));
    x.index_put_({":", 2}, -1);
    EXPECT_EQ(values(view), values(make(x.clone())));
  }
}

TEST_P(Views, PassWritesToTheirBaseAndItsOtherViews) {
  for (const MakeView& make : kinds()) {
    const Tensor x = grid(), view = make(x), flat = x.view(-1);
    // The grid holds each element's position.
    Floats expected = values(grid());
    for (const float position : values(view)) expected[static_cast<size_t>(position)] += 100;
    view.add_(100);
    EXPECT_EQ(values(x), expected);
    EXPECT_EQ(values(flat), expected);
    EXPECT_EQ(values(view), values(make(grid()) + 100));
  }
}

TEST_P(Views, MayHoldRunningStatistics) {
  const Tensor both = zeros({2, 2});
  batch_norm(tensor({1.0F, 2.0F, 3.0F, 6.0F}).view({2, 2}), both[0], both[1], {.training = true, .momentum = 1});
  EXPECT_EQ(values(both), (Floats{2, 4, 2, 8}));
}

INSTANTIATE_TEST_SUITE_P(, Views, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(View, CopiesStayApart) {
  const Tensor x = grid();
  const std::vector<Tensor> copies{x.t().reshape(-1), x[0].clone(),     x.t().contiguous(), x.flip(0),
                                   x[tensor({0, 1})], x.repeat({1, 1}), x.diag(),           x.sum(0)};
  for (const Tensor& copy : copies) copy.fill_(-1);
  EXPECT_EQ(values(x), values(grid()));
  x.zero_();
  for (const Tensor& copy : copies) EXPECT_EQ(copy.max().item<float>(), -1);
}

TEST(View, GradientsFollowWritesInBothDirections) {
  const Tensor x = tensor({1.0F, 2.0F, 3.0F}, {.requires_grad = true}), y = x * 1, tail = y.narrow(0, 1, 2);
  y.mul_(x);
  tail.sum().backward({}, true);
  EXPECT_EQ(values(x.grad()), (Floats{0, 4, 6}));
  x.set_grad({});
  tail.mul_(10);
  y.sum().backward();
  EXPECT_EQ(values(x.grad()), (Floats{2, 40, 60}));

  const Tensor buffer = zeros({2, 3});
  x.set_grad({});
  buffer[1].copy_(x * 5);
  buffer.sum().backward();
  EXPECT_EQ(values(x.grad()), (Floats{5, 5, 5}));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"leaf"}, [&] { x[0].add_(1); }));
}

TEST(View, OfAParameterOrAGradientFollowsTraining) {
  const Tensor weight = ones({2, 1}, {.requires_grad = true}), transposed = weight.t();
  optim::SGD sgd({weight}, {.lr = 0.25});
  for (int step = 0; step < 2; ++step) {
    sgd.zero_grad();
    transposed.square().sum().backward();
    sgd.step();
  }
  EXPECT_EQ(values(transposed), (Floats{0.25, 0.25}));
  const Tensor first = weight.grad()[0];
  weight.sum().backward();
  EXPECT_EQ(first.item<float>(), 2);
  const NoGradGuard no_grad;
  weight[1].zero_();
  EXPECT_EQ(values(transposed), (Floats{0.25, 0}));
}

TEST(View, WhatHasNoOneAnswerIsRefused) {
  const Tensor x = grid(), transposed = x.t() * 1, flat = transposed.flatten();
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"add_", "expanded"}, [&] { x.expand({2, 3, 4}).add_(1); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"view or a copy"}, [&] { flat.add_(1); }));
  transposed.add_(1);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"view or a copy"}, [&] { values(flat); }));
}

TEST(View, ALongChainIsFreed) {
  const Tensor x = zeros({1, 1});
  Tensor view = x;
  for (int i = 0; i < 200'000; ++i) view = view.t();
  x.fill_(3);
  EXPECT_EQ(view.item<float>(), 3);
}

}  // namespace
}  // namespace everygrad::testing
