// What the engine promises a training loop: cached plans, no allocation, and one result for any number of threads.
#include <cmath>

#include "autograd/state.h"
#include "everygrad/lr_scheduler.h"
#include "graph/debug_device.h"
#include "support/backends.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

Device new_cpu(int threads) { return graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = threads}, {}); }

class Training : public ::testing::TestWithParam<const char*> {
 protected:
  /// After a warm-up, `step` must build no plan, allocate no buffer and leak no memory.
  static void expect_steady(const std::function<void(int)>& step) {
    const Device device = default_device();
    for (int i = 0; i < 4; ++i) step(i);
    const MemoryStats before = device.memory();
    for (int i = 4; i < 8; ++i) step(i);
    const MemoryStats after = device.memory();
    EXPECT_EQ(after.plans_built, before.plans_built);
    EXPECT_GE(after.plans_reused, before.plans_reused + 4);
    EXPECT_EQ(after.allocations, before.allocations);
    EXPECT_EQ(after.bytes, before.bytes);
  }

  DefaultDevice use_{new_cpu(2)};
};

TEST_P(Training, ASteadyStepReusesItsPlanAndAllocatesNothing) {
  Trainer trainer(GetParam());
  expect_steady([&](int) { EXPECT_GT(trainer.step(3).item<float>(), 0); });
}

TEST_P(Training, AChangingRateAndClippingKeepItSteady) {
  Trainer trainer(GetParam());
  optim::lr_scheduler::OneCycleLR schedule(trainer.optimizer(), 1e-3, {.total_steps = 10});
  expect_steady([&](int i) {
    trainer.optimizer().zero_grad();
    trainer.loss(3).backward();
    nn::utils::clip_grad_norm_(trainer.model().parameters(), 0.5 + i);
    trainer.optimizer().step();
    schedule.step();
  });
}

TEST_P(Training, TwoBatchSizesInScopesKeepItSteady) {
  Trainer trainer(GetParam());
  expect_steady([&](int i) {
    autograd::enter_scope();
    const Tensor loss = trainer.step(2 + i % 2);
    autograd::leave_scope();
  });
}

TEST_P(Training, EveryNumberOfThreadsGivesTheSameBits) {
  const auto train = [&](int threads) {
    const DefaultDevice use(new_cpu(threads));
    Trainer trainer(GetParam());
    for (int step = 0; step < 2; ++step) trainer.step(19);
    return trainer.state();
  };
  const auto expected = train(1);
  for (int threads : {2, 3}) EXPECT_TRUE(train(threads) == expected) << threads << " threads";
}

TEST_P(Training, EverythingIsFreedWithTheModel) {
  {
    Trainer trainer(GetParam());
    for (int step = 0; step < 2; ++step) trainer.step(3);
    EXPECT_GT(default_device().memory().bytes, 0U);
  }
  EXPECT_EQ(default_device().memory().bytes, 0U);
  default_device().empty_cache();
  EXPECT_EQ(default_device().memory().cached_bytes, 0U);
}

INSTANTIATE_TEST_SUITE_P(, Training, ::testing::Values("MLP", "CNN", "ResNet18", "GPT"),
                         [](const auto& info) { return std::string(info.param); });

class LongRuns : public BackendTest {
 protected:
  void expect_flat(int times, const std::function<void()>& work) {
    for (int i = 0; i < 10; ++i) work();
    const MemoryStats early = device_.memory();
    for (int i = 0; i < times; ++i) work();
    EXPECT_EQ(device_.memory().bytes, early.bytes);
    EXPECT_EQ(device_.memory().allocations, early.allocations);
  }

  void step(nn::Linear& model, optim::Adam& adam) const {
    adam.zero_grad();
    const Tensor loss = cross_entropy(model.forward(x_), y_);
    loss.backward();
    adam.step();
    ASSERT_TRUE(std::isfinite(loss.item<float>()));
  }

  const Tensor x_ = seeded(1, {8, 4}), y_ = x_.argmax(1);
};

TEST_P(LongRuns, FiveThousandStepsAndTenThousandForwardsKeepMemoryFlat) {
  nn::Linear model(4, 4);
  optim::Adam adam(model.parameters());
  expect_flat(5000, [&] { step(model, adam); });
  expect_flat(10000, [&] { model.forward(x_).read_bytes().get(); });
}

TEST_P(LongRuns, LoadingTrainingAndFreeingAHundredTimesKeepsMemoryFlat) {
  const io::Bytes saved = io::save_safetensors(nn::Linear(4, 4).state_dict()).get();
  expect_flat(100, [&] {
    nn::Linear model(4, 4);
    model.load_state_dict(io::load_safetensors(saved).tensors);
    optim::Adam adam(model.parameters());
    step(model, adam);
  });
}

INSTANTIATE_TEST_SUITE_P(, LongRuns, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(Threads, SplitWorkGivesTheSameBits) {
  const auto compute = [](int threads) {
    const DefaultDevice use(new_cpu(threads));
    const Tensor x = seeded(1, {100003, 3}).sin(), y = seeded(2, {5003, 19}).sin();
    const Tensor index = randint(7, {100003});
    return cat({x.sum().flatten(), x.sum(0), x.var(0), x.t().softmax(1).amax(1), x.cumsum(0).select(0, -1),
                y.t().matmul(y).flatten(), zeros({7, 3}).index_add(0, index, x).flatten()})
        .to_vector<float>();
  };
  manual_seed(0);
  const std::vector<float> expected = compute(1);
  for (int threads : {2, 3, 7}) {
    manual_seed(0);
    EXPECT_TRUE(compute(threads) == expected) << threads << " threads";
  }
}

TEST(Memory, ForwardsWithNoBackwardAndNoReadStayFlat) {
  const DefaultDevice use(new_cpu(1));
  nn::Linear layer(64, 64);
  const auto forwards = [&](int count) {
    for (int i = 0; i < count; ++i) {
      const Tensor output = layer.forward(seeded(i, {8, 64})).relu();
      if (i % 100 == 0) output.read_bytes().get();
    }
    return default_device().memory();
  };
  const MemoryStats early = forwards(1000), late = forwards(10000);
  EXPECT_EQ(late.bytes, early.bytes);
  EXPECT_EQ(late.peak_bytes, early.peak_bytes);
  EXPECT_EQ(late.allocations, early.allocations);
}

TEST(Memory, AnUnreadRunningTotalDoesNotKeepItsBatches) {
  const DefaultDevice use(new_cpu(1));
  constexpr int kBatches = 40000;
  const std::vector<float> batch(256, 1);
  Tensor total = zeros({});
  for (int i = 0; i < kBatches; ++i) total = total + tensor(batch, {256}).sum();
  EXPECT_EQ(total.item<double>(), 256.0 * kBatches);
  EXPECT_LT(default_device().memory().peak_bytes, kBatches * 1024U / 4);
}

/// Returns the peak memory of one backward pass through `forward`, and the gradient of its input.
std::pair<uint64_t, std::vector<float>> peak_and_gradient(const Shape& shape,
                                                          const std::function<Tensor(Tensor)>& forward,
                                                          const graph::Restrictions& restrictions = {}) {
  const DefaultDevice use(graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = 2}, restrictions));
  manual_seed(0);
  const Tensor x = randn(shape).requires_grad_();
  forward(x).square().sum().backward();
  const std::vector<float> gradient = x.grad().to_vector<float>();
  return {default_device().memory().peak_bytes, gradient};
}

TEST(Memory, ANormsResultIsComputedAgainAndNotKept) {
  constexpr uint64_t kLayers = 12, kBytes = uint64_t{4} * 1024 * 64;
  const auto run = [](bool hold) {
    std::vector<Tensor> held;
    return peak_and_gradient({1024, 64}, [&](Tensor x) {
      held = {randn({64, 64}).requires_grad_()};
      for (uint64_t i = 0; i < kLayers; ++i) {
        const Tensor normed = layer_norm(x, {64});
        if (hold) held.push_back(normed);
        x = normed.matmul(held[0]);
      }
      return x;
    });
  };
  const auto [peak, gradient] = run(false);
  const auto [held_peak, held_gradient] = run(true);
  EXPECT_LE(peak + kLayers / 2 * kBytes, held_peak);
  EXPECT_TRUE(gradient == held_gradient);
}

// attention_test.cpp tests the fused form.
TEST(Memory, PlainAttentionKeepsNoWeightsForBackward) {
  constexpr int64_t kLength = 512, kLayers = 12;
  const auto run = [](const std::function<Tensor(const Tensor&)>& attend) {
    return peak_and_gradient({kLength, 4},
                             [&](Tensor x) {
                               for (int64_t i = 0; i < kLayers; ++i) x = x + attend(x.tanh());
                               return x;
                             },
                             {.loop_only = true});
  };
  const auto [peak, gradient] =
      run([](const Tensor& x) { return scaled_dot_product_attention(x, x, x, {.dropout_p = 0.25}); });
  const std::vector<float> expected =
      run([](const Tensor& x) { return dropout((x.matmul(x.t()) * 0.5).softmax(-1), 0.25).matmul(x); }).second;
  EXPECT_LT(peak, uint64_t{kLayers} / 2 * 4 * kLength * kLength);
  for (size_t i = 0; i < expected.size(); ++i)
    ASSERT_NEAR(gradient[i], expected[i], 1e-4 * (1 + std::abs(expected[i])));
}

TEST(Memory, EverNewShapesDoNotGrowTheCacheWithoutBound) {
  const DefaultDevice use(new_cpu(1));
  constexpr int64_t kLargest = 600;
  for (int64_t n = 1; n <= kLargest; ++n) EXPECT_EQ(ones({n, 1024}).contiguous().to_vector<float>().back(), 1);
  EXPECT_LT(default_device().memory().cached_bytes, kLargest * kLargest / 2 * 4096U / 4);
}

}  // namespace
}  // namespace everygrad::testing
