// GradScaler, and optimizers on 16-bit parameters. optim_test.cpp holds every optimizer's skipped steps to PyTorch.
#include <cmath>

#include "autograd/state.h"
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

using amp::GradScaler;
using Floats = std::vector<float>;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;

Tensor parameter_of(double value, DType dtype = DType::float32) {
  return full({2}, value, {.dtype = dtype, .requires_grad = true});
}

/// Gives `parameter` the scaled gradient of a loss whose true gradient is `slope`.
void backward_with(GradScaler& scaler, const Tensor& parameter, double slope) {
  parameter.set_grad({});
  scaler.scale((parameter.to(DType::float32) * slope).sum()).backward();
}

using Scaler = BackendTest;

TEST_P(Scaler, GrowsAndBacksOffAsPyTorchs) {
  const Tensor weight = parameter_of(0);
  optim::SGD sgd({weight}, {.lr = 1});
  GradScaler scaler({.init_scale = 4, .growth_factor = 4, .backoff_factor = 0.125, .growth_interval = 2});
  std::vector<double> scales;
  for (const double slope : Floats{1, 1, 1, INFINITY, 1, NAN, 1, 1}) {
    backward_with(scaler, weight, slope);
    scaler.step(sgd);
    scaler.update();
    scales.push_back(scaler.get_scale().get());
  }
  EXPECT_EQ(scales, (std::vector<double>{4, 16, 16, 2, 2, 0.25, 0.25, 1}));
  EXPECT_EQ(weight.to_vector<float>(), (Floats{-6, -6}));
  EXPECT_EQ(weight.grad().to_vector<float>(), (Floats{1, 1}));
}

TEST_P(Scaler, EachOptimizerSkipsForItsOwnGradients) {
  const Tensor first = parameter_of(0), second = parameter_of(0);
  optim::SGD clipped({first}, {.lr = 1}), overflowing({second}, {.lr = 1});
  GradScaler scaler;
  backward_with(scaler, first, 3);
  backward_with(scaler, second, INFINITY);
  scaler.unscale_(clipped);
  nn::utils::clip_grad_value_({first}, 2);
  scaler.step(clipped);
  scaler.step(overflowing);
  scaler.update();
  EXPECT_EQ(cat({first, second}).to_vector<float>(), (Floats{-2, -2, 0, 0}));
  EXPECT_EQ(scaler.get_scale().get(), 32768);
}

TEST_P(Scaler, AnOverflowIsFoundInAnyOfManyGradients) {
  std::vector<Tensor> parameters(24);
  for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = zeros(i < 20 ? 3 : i - 20, {.requires_grad = true});
  optim::SGD sgd(parameters, {.lr = 1});
  GradScaler scaler;
  for (const size_t culprit : {0, 7, 19, 21, 23}) {
    for (const Tensor& parameter : parameters) parameter.set_grad(scaler.scale(ones_like(parameter)));
    parameters[culprit].grad().select(0, -1).fill_(culprit == 7 ? NAN : -INFINITY);
    scaler.step(sgd);
    scaler.update();
  }
  EXPECT_EQ(cat(parameters).abs().max().item<float>(), 0);
}

TEST_P(Scaler, SmallUpdatesOfHalfWeightsAddUp) {
  for (const DType dtype : {DType::float16, DType::bfloat16}) {
    const Tensor half = parameter_of(1, dtype), whole = parameter_of(1);
    optim::Adam adam({half, whole}, {.lr = 2e-4});
    GradScaler scaler;
    for (int step = 0; step < 30; ++step) {
      // This gradient is zero in float16, unless it is scaled.
      for (const Tensor& parameter : {half, whole}) backward_with(scaler, parameter, 0x1p-26);
      scaler.step(adam);
      scaler.update();
    }
    const StateDict state = adam.state_dict().tensors;
    EXPECT_LT(half.to_vector<float>()[0], 0.997);
    EXPECT_EQ(half.to_vector<float>(), whole.to(dtype).to_vector<float>());
    EXPECT_EQ(state.at("state.0.master").to_vector<float>(), whole.to_vector<float>());
    EXPECT_EQ(state.at("state.0.exp_avg_sq").dtype(), DType::float32);
  }
}

INSTANTIATE_TEST_SUITE_P(, Scaler, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(GradScaler, TheScaleStaysFiniteAndAboveZero) {
  const Tensor weight = parameter_of(0);
  optim::SGD sgd({weight}, {.lr = 1});
  GradScaler scaler({.init_scale = 0x1p127, .growth_interval = 1});
  const auto scale_after = [&](double slope, int steps) {
    for (int step = 0; step < steps; ++step) {
      backward_with(scaler, weight, slope);
      scaler.step(sgd);
      scaler.update();
    }
    return scaler.get_scale().get();
  };
  EXPECT_EQ(scale_after(0, 1), 0x1p127);
  EXPECT_EQ(scale_after(NAN, 300), 0x1p-14);
  EXPECT_EQ(scale_after(1, 1), 0x1p-13);
  EXPECT_EQ(weight.to_vector<float>(), (Floats{-1, -1}));
}

TEST(GradScaler, RefusesCallsOutOfOrder) {
  const Tensor weight = parameter_of(0);
  optim::SGD sgd({weight});
  GradScaler scaler;
  EXPECT_TRUE(throws(kInvalid, {"GradScaler.step: ", "scale(loss)"}, [&] { scaler.step(sgd); }));
  scaler.scale(weight.sum());
  EXPECT_TRUE(throws(kInvalid, {"has a gradient"}, [&] { scaler.step(sgd); }));
  EXPECT_TRUE(throws(kInvalid, {"GradScaler.update: ", "no optimizer"}, [&] { scaler.update(); }));
  backward_with(scaler, weight, 1);
  scaler.unscale_(sgd);
  EXPECT_TRUE(throws(kInvalid, {"already been unscaled"}, [&] { scaler.unscale_(sgd); }));
  scaler.step(sgd);
  EXPECT_TRUE(throws(kInvalid, {"already stepped"}, [&] { scaler.step(sgd); }));
  EXPECT_TRUE(throws(kInvalid, {"scale must be"}, [&] { scaler.update(0); }));
  scaler.update(8);
  EXPECT_EQ(scaler.get_scale().get(), 8);
  EXPECT_TRUE(throws(kInvalid, {"growth_factor"}, [] { GradScaler({.growth_factor = 1}); }));
  EXPECT_TRUE(throws(kInvalid, {"backoff_factor"}, [] { GradScaler({.backoff_factor = 1}); }));
  EXPECT_TRUE(throws(kInvalid, {"growth_interval"}, [] { GradScaler({.growth_interval = 0}); }));
}

TEST(GradScaler, OneThatIsNotEnabledOnlySteps) {
  const Tensor weight = parameter_of(0);
  optim::SGD sgd({weight}, {.lr = 1});
  GradScaler scaler({.enabled = false});
  backward_with(scaler, weight, 3);
  scaler.unscale_(sgd);
  scaler.step(sgd);
  scaler.update();
  EXPECT_EQ(weight.to_vector<float>(), (Floats{-3, -3}));
  EXPECT_EQ(scaler.get_scale().get(), 1);
  EXPECT_EQ(sgd.state_dict().numbers.at("state.0.step"), 1);
  EXPECT_TRUE(throws(kInvalid, {"not enabled"}, [&] { GradScaler().load_state_dict(scaler.state_dict()); }));
}

TEST(GradScaler, ItsStateRestoresTheScaleAndItsProgress) {
  const Tensor weight = parameter_of(0);
  optim::SGD sgd({weight});
  GradScaler first({.init_scale = 4, .growth_factor = 3, .growth_interval = 2}), second;
  for (GradScaler* scaler : {&first, &second}) {
    scaler->load_state_dict(first.state_dict());
    backward_with(*scaler, weight, 1);
    scaler->step(sgd);
    scaler->update();
  }
  EXPECT_EQ(first.get_scale().get(), 4);
  EXPECT_EQ(second.get_scale().get(), 12);
}

TEST(GradScaler, EachParameterCountsOnlyItsOwnSteps) {
  const auto train = [](bool is_scaled) {
    const Tensor always = parameter_of(1), sometimes = parameter_of(1);
    optim::Adam adam({always, sometimes}, {.lr = 0.1});
    GradScaler scaler({.enabled = is_scaled}), plain({.enabled = false});
    for (int step = 1; step <= 8; ++step) {
      // The scaler takes over from plain steps, and later hands back to them.
      GradScaler& used = step > 1 && step < 8 ? scaler : plain;
      const bool overflows = step == 3 || step == 6;
      if (overflows && !is_scaled) continue;
      adam.zero_grad();
      backward_with(used, always, overflows ? INFINITY : step);
      if (step < 4 || step > 6) backward_with(used, sometimes, step);
      used.step(adam);
      used.update();
    }
    return cat({always, sometimes});
  };
  EXPECT_TRUE(matches(train(true), summarize(train(false)), 1e-6));
}

TEST(GradScaler, ASteadyStepIsOnePlanThatAllocatesNothing) {
  for (const bool has_half_weights : {false, true}) {
    const DefaultDevice use(Device::open({.kind = DeviceKind::cpu, .threads = 1}));
    Trainer trainer("MLP");
    if (has_half_weights) trainer.model().to(DType::float16);
    // The first steps overflow.
    GradScaler scaler({.init_scale = 0x1p22});
    MemoryStats before;
    for (int step = 0; step < 12; ++step) {
      if (step == 3) before = default_device().memory();
      autograd::enter_scope();
      {
        const AutocastGuard autocast(DType::float16);
        trainer.optimizer().zero_grad();
        scaler.scale(trainer.loss(3)).backward();
        scaler.step(trainer.optimizer());
        scaler.update();
      }
      autograd::leave_scope();
    }
    const MemoryStats after = default_device().memory();
    EXPECT_EQ(after.plans_built, before.plans_built);
    EXPECT_EQ(after.plans_reused, before.plans_reused + 9);
    EXPECT_EQ(after.allocations, before.allocations);
    const auto taken = trainer.optimizer().state_dict().tensors.at("state.0.step").item<int32_t>();
    EXPECT_TRUE(taken > 0 && taken < 9) << taken;
  }
}

TEST(GradScaler, AddsFewKernelsAndUpdatesInPlace) {
  constexpr int64_t kParameters = 100, kSize = 1024;
  const DefaultDevice use(fast_backends()[0].open());
  std::vector<Tensor> parameters(kParameters);
  for (Tensor& parameter : parameters) parameter = zeros(kSize, {.requires_grad = true});
  optim::AdamW adam(parameters);
  GradScaler scaler;
  scaler.scale(zeros({}));
  for (int step = 0; step < 2; ++step) {
    for (const Tensor& parameter : parameters) parameter.set_grad(seeded(step, kSize));
    Profiler profiler;
    scaler.step(adam);
    scaler.update();
    profiler.stop().get();
    EXPECT_LT(profiler.kernels().size(), kParameters + 25) << profiler.table();
    // A resumed optimizer shares its count of steps as before.
    adam.load_state_dict(adam.state_dict());
  }
  // The parameters, their gradients and two moments.
  EXPECT_LT(default_device().memory().peak_bytes, 4.2 * kParameters * kSize * sizeof(float));
}

TEST(MasterCopy, FollowsAWeightThatTheProgramOverwrites) {
  const Tensor weight = parameter_of(1, DType::bfloat16);
  optim::SGD sgd({weight}, {.lr = 0x1p-10});
  const auto step = [&] {
    weight.set_grad(ones_like(weight));
    sgd.step();
  };
  step();
  weight.detach().select(0, 0).fill_(5);
  step();
  EXPECT_EQ(sgd.state_dict().tensors.at("state.0.master").to_vector<float>(), (Floats{5 - 0x1p-10, 1 - 0x1p-9}));
  EXPECT_EQ(weight.to_vector<float>(), (Floats{5, 1}));

  // The master copy is loaded with the state, and dropped once the weight is float32.
  optim::SGD resumed({weight});
  resumed.load_state_dict(sgd.state_dict());
  resumed.step();
  EXPECT_EQ(weight.to_vector<float>(), (Floats{5, 1 - 0x1p-8}));
  autograd::convert_to(weight, DType::float32);
  resumed.step();
  EXPECT_TRUE(resumed.state_dict().tensors.empty());
}

TEST(MasterCopy, NoStepMakesAFloat16WeightInfinite) {
  const Tensor weight = tensor({60000.0F, 1.0F}, {.dtype = DType::float16, .requires_grad = true});
  optim::SGD sgd({weight}, {.lr = 1, .momentum = 0.5});
  // With no scaler, a gradient that has overflowed skips the step.
  weight.set_grad(tensor({INFINITY, 1.0F}, {DType::float16}));
  sgd.step();
  EXPECT_EQ(weight.to_vector<float>(), (Floats{60000, 1}));
  weight.set_grad(tensor({-10000.0F, 1.0F}, {DType::float16}));
  sgd.step();
  EXPECT_EQ(weight.to_vector<float>(), (Floats{60000, 0}));
}

}  // namespace
}  // namespace everygrad::testing
