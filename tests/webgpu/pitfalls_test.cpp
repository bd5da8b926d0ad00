// What breaks on GPUs: WebGPU's default limits, and its rules for bindings and for the order of writes.
#include <algorithm>

#include "support/backends.h"
#include "support/errors.h"
#include "support/random_graph.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

using enum ErrorKind;
using Floats = std::vector<float>;

class Gpu : public ::testing::Test {
 protected:
  static bool all_equal(const Tensor& tensor, float expected) {
    return std::ranges::count(tensor.to_vector<float>(), expected) == tensor.numel();
  }

  /// Whether `compute` gives here what it gives on the reference, with nothing fused.
  static ::testing::AssertionResult agrees_with_reference(const std::function<Tensor()>& compute) {
    const Tensor result = compute();
    const Oracle oracle;
    return matches(result, summarize(compute()), 1e-4);
  }

  Device device_ = open_webgpu();
  DefaultDevice use_{device_};
};

TEST_F(Gpu, MoreWorkgroupsThanOneAxisHolds) {
  constexpr int64_t kCount = 16776961;
  EXPECT_TRUE(all_equal(tensor(Floats(kCount), {kCount}) + 1, 1));
  EXPECT_TRUE(all_equal(tensor(Floats(280000), {70000, 4}).softmax(1), 0.25));
}

TEST_F(Gpu, AnExpressionOfTwentyInputs) {
  EXPECT_TRUE(agrees_with_reference([] {
    Tensor result = seeded(0, {37});
    for (uint32_t i = 1; i < 20; ++i) result = i % 2 == 0 ? result * seeded(i, {37}) : result + seeded(i, {37});
    return result;
  }));
}

TEST_F(Gpu, AStepOverTwoHundredParameters) {
  EXPECT_TRUE(agrees_with_reference([] {
    std::vector<Tensor> parameters(200);
    for (uint32_t i = 0; i < parameters.size(); ++i) parameters[i] = seeded(i, {2 + i % 3}, true);
    optim::Adam adam(parameters, {.lr = 0.1});
    for (int step = 0; step < 2; ++step) {
      adam.zero_grad();
      Tensor loss = zeros({});
      for (const Tensor& parameter : parameters) loss = loss + (parameter - 5).square().sum();
      loss.backward();
      adam.step();
    }
    return cat(parameters);
  }));
}

TEST_F(Gpu, OneBufferOnBothSides) {
  const Tensor x = tensor({1.0F, 2.0F, 3.0F});
  EXPECT_EQ((x * x).to_vector<float>(), (Floats{1, 4, 9}));
  EXPECT_EQ(x.add_(x).to_vector<float>(), (Floats{2, 4, 6}));
  EXPECT_EQ(cat({x, x}).to_vector<float>(), (Floats{2, 4, 6, 2, 4, 6}));
}

TEST_F(Gpu, ATensorOverTheLimitNamesItsSizeAndTheLimit) {
  EXPECT_TRUE(throws(out_of_memory, {"134217732 bytes", "limit of 128"}, [] { ones({33554433}).read_bytes().get(); }));
  EXPECT_EQ(rand({33554432}).ge(0).sum().item<int32_t>(), 33554432);
}

TEST_F(Gpu, TheLastRowOfALargeEmbeddingIsReadAndUpdated) {
  constexpr int32_t kRows = 71194;
  const Tensor table = arange(kRows, {.dtype = DType::float32}).unsqueeze(1).expand({kRows, 32}).clone();
  optim::SGD sgd({table.requires_grad_()}, {.lr = 0.5});
  const Tensor row = embedding(tensor({kRows - 1}), table);
  EXPECT_TRUE(all_equal(row, kRows - 1));
  row.sum().backward();
  sgd.step();
  EXPECT_TRUE(all_equal(table.select(0, -1), kRows - 1.5));
  EXPECT_TRUE(all_equal(table.select(0, -2), kRows - 2));
}

TEST_F(Gpu, AnUploadDoesNotOvertakeWorkThatWaitsForItsPipeline) {
  std::vector<Future<Floats>> reads;
  for (const float value : {1.0F, 2.0F, 3.0F, 4.0F}) reads.push_back((tensor({value, value}) * 3).read<float>());
  for (size_t i = 0; i < reads.size(); ++i) EXPECT_EQ(reads[i].get(), Floats(2, 3.0F * static_cast<float>(i + 1)));
}

TEST_F(Gpu, TenThousandStepsWithNoReadTakeBoundedMemory) {
  const Tensor weight = zeros({8}, {.requires_grad = true});
  data::DataLoader loader({seeded(1, {400, 8})}, {.batch_size = 4, .shuffle = true});
  optim::SGD sgd({weight}, {.lr = 0.01});
  const auto train = [&](int epochs) {
    for (int epoch = 0; epoch < epochs; ++epoch) {
      for (const std::vector<Tensor>& batch : loader) {
        sgd.zero_grad();
        (weight - batch[0] - 3).square().mean().backward();
        sgd.step();
      }
    }
    return device_.memory();
  };
  const MemoryStats early = train(3), late = train(100);
  EXPECT_EQ(late.peak_bytes, early.peak_bytes);
  EXPECT_EQ(late.allocations, early.allocations);
  EXPECT_NEAR(weight.mean().item<float>(), 3 + seeded(1, {400, 8}).mean().item<float>(), 0.05);
}

TEST_F(Gpu, ScatterAddGivesTheSameSumOnEveryRun) {
  // The first count runs as one kernel, and the second as a sort and a scan.
  for (const int64_t count : {3001, 40009}) {
    const auto scatter = [&] {
      manual_seed(0);
      const Tensor terms = randn({count, 3}) * (randn({count, 3}) * 4).exp();
      return zeros({7, 3}).index_add(0, randint(7, {count}), terms).to_vector<float>();
    };
    const Floats first = scatter();
    for (int run = 0; run < 4; ++run) EXPECT_EQ(scatter(), first) << count;
    const DefaultDevice another(shared_device("webgpu"));
    EXPECT_EQ(scatter(), first) << count;
  }
}

TEST_F(Gpu, ASteadyStepPlansAndAllocatesNothing) {
  Trainer trainer("CNN");
  const auto train = [&] {
    for (int step = 0; step < 4; ++step) EXPECT_GT(trainer.step(3).item<float>(), 0);
    return device_.memory();
  };
  const MemoryStats early = train(), late = train();
  EXPECT_EQ(late.plans_built, early.plans_built);
  EXPECT_EQ(late.allocations, early.allocations);
}

TEST(GpuMemory, TheBudgetIsKept) {
  const DefaultDevice use(open_webgpu({.memory_budget = 24 << 20}));
  EXPECT_TRUE(throws(out_of_memory, {"64", "24", "MiB"}, [] { rand({16 << 20}).read_bytes().get(); }));
  for (const int64_t mebibytes : {9, 14, 20, 5}) {
    EXPECT_EQ(rand({mebibytes << 18}).read_bytes().get().size(), static_cast<size_t>(mebibytes << 20));
    const MemoryStats memory = default_device().memory();
    EXPECT_LE(memory.bytes + memory.cached_bytes, 24U << 20);
  }
}

}  // namespace
}  // namespace everygrad::testing
