// Each failure gives a clear error, and the next call works. The op table's errors.txt has more wrong calls.
#include <cmath>

#include "autograd/state.h"
#include "graph/debug_device.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

using enum ErrorKind;

void expect_next_call_to_work() { EXPECT_EQ((arange(4) * 2).sum().item<int32_t>(), 12); }

using Failures = BackendTest;

TEST_P(Failures, AWrongShapeNamesTheOpTheRuleAndTheShapes) {
  EXPECT_TRUE(throws(invalid_argument, {"matmul: inner sizes differ: [2, 3] and [4, 5]"},
                     [] { ones({2, 3}).matmul(ones({4, 5})); }));
  EXPECT_TRUE(throws(invalid_argument, {"add: ", "[2, 3]", "[4]"}, [] { ones({2, 3}) + ones({4}); }));
  EXPECT_TRUE(throws(invalid_argument, {"linear: ", "[2, 3]"}, [] { linear(ones({2, 3}), ones({4, 5})); }));
  EXPECT_TRUE(throws(invalid_argument, {"item: ", "[2]"}, [] { ones({2}).item<float>(); }));
  EXPECT_TRUE(throws(invalid_argument, {"[2, 2]"}, [] { tensor(std::vector<float>(3), {2, 2}); }));
  EXPECT_TRUE(throws(invalid_argument, {"ones: ", "8"}, [] { ones(IntList::filled(9, 1)); }));
  EXPECT_TRUE(throws(invalid_argument, {"unsqueeze: ", "8"}, [] { ones(IntList::filled(8, 1)).unsqueeze(0); }));
  EXPECT_TRUE(throws(out_of_memory, {"zeros: ", "1099511627776"}, [] { zeros({int64_t{1} << 40, int64_t{1} << 40}); }));
  EXPECT_TRUE(throws(invalid_argument, {"exp: "}, [] { exp(Tensor()); }));
  expect_next_call_to_work();
}

TEST_P(Failures, AWrongDtypeIsNamed) {
  EXPECT_TRUE(throws(invalid_argument, {"embedding: ", "float32"}, [] { embedding(ones({2}), ones({3, 2})); }));
  EXPECT_TRUE(throws(invalid_argument, {"softmax: ", "int32"}, [] { arange(3).softmax(0); }));
  EXPECT_TRUE(throws(invalid_argument, {"int32"}, [] { arange(3).requires_grad_(); }));
  EXPECT_TRUE(throws(invalid_argument, {"int32"}, [] { tensor({int64_t{1} << 31}); }));
  expect_next_call_to_work();
}

TEST_P(Failures, ANumberMustFitItsDtype) {
  const Tensor bytes = ones({2}, {.dtype = DType::uint8});
  EXPECT_TRUE(throws(invalid_argument, {"pad: ", "300", "uint8"}, [&] { pad(bytes, {1, 0}, "constant", 300); }));
  EXPECT_TRUE(throws(invalid_argument, {"where: ", "300", "uint8"}, [&] { where(bytes.eq(1), 300, bytes); }));
}

TEST_P(Failures, TensorsOnTwoDevicesDoNotMix) {
  const Tensor here = ones({2, 2}), there = ones({2, 2}, {.device = GetParam().open()});
  EXPECT_TRUE(throws(invalid_argument, {"add: ", "device"}, [&] { here + there; }));
  EXPECT_TRUE(throws(invalid_argument, {"matmul: ", "device"}, [&] { here.matmul(there); }));
  EXPECT_TRUE(throws(invalid_argument, {"cat: ", "device"}, [&] { cat({here, there}); }));
  EXPECT_EQ((here + there.to(device_)).sum().item<float>(), 8);
}

TEST_P(Failures, AnIndexOutOfRangeFailsTheReadAndNamesTheOp) {
  const Tensor table = seeded(1, {3, 3});
  const std::vector<float> values = table.to_vector<float>();
  for (int32_t wrong : {3, -1, 2147483647, -2147483647}) {
    const Tensor index = tensor({0, wrong, 1}), column = index.unsqueeze(1);
    const std::pair<const char*, std::function<Tensor()>> ops[] = {
        {"embedding", [&] { return embedding(index, table); }},
        {"index_select", [&] { return table.index_select(1, index); }},
        {"gather", [&] { return table.gather(1, column); }},
        {"scatter_add", [&] { return table.scatter_add(1, column, table); }},
        {"index_add", [&] { return table.index_add(0, index, table); }},
        {"nll_loss", [&] { return nll_loss(table, index); }},
        {"cross_entropy", [&] { return cross_entropy(table, index); }},
    };
    for (const auto& [name, op] : ops) {
      SCOPED_TRACE(std::string(name) + " at " + std::to_string(wrong));
      const Tensor invalid = op();
      EXPECT_TRUE(throws(out_of_range, {name}, [&] { invalid.to_vector<float>(); }));
      EXPECT_TRUE(throws(out_of_range, {name}, [&] { invalid.to_vector<float>(); }));
      EXPECT_TRUE(throws(out_of_range, {name}, [&] { (invalid * 2).sum().item<float>(); }));
      EXPECT_EQ(table.to_vector<float>(), values);
      expect_next_call_to_work();
    }
  }
}

TEST_P(Failures, DebugModeNamesTheFirstNaN) {
  const Tensor x = tensor({1.0F, -1.0F});
  set_debug_mode(true);
  EXPECT_TRUE(throws(invalid_argument, {"log", "NaN"}, [&] { (x * 2).log().exp().sum(); }));
  EXPECT_TRUE(throws(invalid_argument, {"softmax", "NaN"}, [&] { (x / 0).softmax(0); }));
  EXPECT_EQ((x * 2).abs().sum().item<float>(), 4);
  set_debug_mode(false);
  EXPECT_TRUE(std::isnan(x.log().sum().item<float>()));
}

INSTANTIATE_TEST_SUITE_P(, Failures, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

class OutOfMemory : public ::testing::Test {
 protected:
  DefaultDevice use_{graph::open_restricted_device({.kind = DeviceKind::cpu, .memory_budget = 24 << 20}, {})};
};

TEST_F(OutOfMemory, TheErrorNamesTheSize) {
  const Tensor small = arange(4) + 1;
  EXPECT_TRUE(throws(out_of_memory, {"64", "MiB"}, [] { rand({16 << 20}).read_bytes().get(); }));
  EXPECT_TRUE(
      throws(out_of_memory, {"32", "MiB"}, [] { tensor(std::vector<float>(8 << 20), {8 << 20}).sum().item<float>(); }));
  EXPECT_EQ(small.sum().item<int32_t>(), 10);
  expect_next_call_to_work();
}

TEST_F(OutOfMemory, ATensorThatCannotBeComputedDoesNotBlockOthers) {
  const Tensor huge = rand({16 << 20});
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, [&] { huge.read_bytes().get(); }));
  expect_next_call_to_work();
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, [&] { huge.read_bytes().get(); }));
}

TEST_F(OutOfMemory, CachedBuffersMakeRoom) {
  for (int64_t mebibytes : {9, 14, 20, 5, 17}) {
    EXPECT_EQ(rand({mebibytes << 18}).read_bytes().get().size(), static_cast<size_t>(mebibytes << 20));
  }
}

TEST_F(OutOfMemory, AStepThatFailsAtTheEndOfAScopeDoesNotCount) {
  const Tensor weight = ones({4}, {.requires_grad = true});
  optim::Adam adam({weight}, {.lr = 0.1});
  autograd::enter_scope();
  (rand({4000, 4}) * weight).matmul(rand({4, 4000})).matmul(rand({4000, 4})).sum().backward();
  adam.step();
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, autograd::leave_scope));
  adam.zero_grad();
  weight.sum().backward();
  adam.step();
  EXPECT_NEAR(weight.to_vector<float>()[0], 0.9, 1e-6);
}

TEST_F(OutOfMemory, AScaledStepThatFailsChangesNothing) {
  const Tensor weight = ones({4}, {.requires_grad = true});
  optim::Adam adam({weight}, {.lr = 0.1});
  amp::GradScaler scaler({.init_scale = 4, .growth_interval = 1});
  const auto step = [&](const Tensor& loss) {
    adam.zero_grad();
    scaler.scale(loss).backward();
    scaler.step(adam);
    scaler.update();
  };
  const auto step_beyond_memory = [&] {
    step((rand({4000, 4}) * weight).matmul(rand({4, 4000})).matmul(rand({4000, 4})).sum());
  };
  step(weight.sum());
  EXPECT_EQ(scaler.get_scale().get(), 8);
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, step_beyond_memory));
  autograd::enter_scope();
  step_beyond_memory();
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, autograd::leave_scope));
  step(weight.sum());
  EXPECT_NEAR(weight.to_vector<float>()[0], 0.8, 1e-6);
  EXPECT_EQ(scaler.get_scale().get(), 16);
}

TEST_F(OutOfMemory, AParameterUpdatedByHandSurvives) {
  const Tensor weight = ones({8}).narrow(0, 0, 4).requires_grad_();
  (rand({4000, 4}) * weight).matmul(rand({4, 4000})).matmul(rand({4000, 4})).sum().backward();
  const NoGradGuard no_grad;
  weight.sub_(weight.grad());
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, [] { synchronize().get(); }));
  EXPECT_EQ(weight.to_vector<float>(), std::vector<float>(4, 1));
}

TEST_F(OutOfMemory, AccumulatingGradientsKeepsNoActivations) {
  const Tensor weight = ones({1000}, {.requires_grad = true});
  for (int batch = 0; batch < 12; ++batch) {
    const Tensor loss = ((rand({500, 1000}) * weight).tanh() * weight).tanh().mean();
    loss.backward();
    EXPECT_GT(loss.item<float>(), 0);
  }
  EXPECT_LT(default_device().memory().bytes, 1U << 16);
}

TEST_F(OutOfMemory, ParametersSurviveAFailedStep) {
  Trainer trainer("CNN");
  trainer.step(2);
  const auto before = trainer.state();
  EXPECT_TRUE(throws(out_of_memory, {"iB"}, [&] { trainer.step(1000).item<float>(); }));
  EXPECT_TRUE(trainer.state() == before);
  EXPECT_TRUE(std::isfinite(trainer.step(2).item<float>()));
  EXPECT_FALSE(trainer.state() == before);
}

}  // namespace
}  // namespace everygrad::testing
