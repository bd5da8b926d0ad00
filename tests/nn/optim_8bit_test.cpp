// The 8-bit AdamW, held to the float32 one.
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

/// It ends in a part of a block.
const Shape kShape{67, 75};

Tensor parameter_of(const Shape& shape) { return zeros(shape, {.requires_grad = true}); }

/// A noisy gradient around a fixed direction. Its size differs a thousandfold within every block.
Tensor gradient_at(int step, const Shape& shape) {
  const Tensor sizes = exp(seeded(1, shape) * 1.73);
  return sizes * (seeded(2, shape).sign() + seeded(3 + step, shape));
}

using AdamW8bit = BackendTest;

TEST_P(AdamW8bit, FollowsAdamWAlsoWhereGradientsAreSmall) {
  const Tensor packed = parameter_of(kShape), exact = parameter_of(kShape);
  const Tensor small_packed = parameter_of(100), small_exact = parameter_of(100);
  optim::AdamW8bit quantized({packed, small_packed}, {.lr = 0.01, .weight_decay = 0.1});
  optim::AdamW reference({exact, small_exact}, {.lr = 0.01, .weight_decay = 0.1});
  MemoryStats warm;
  for (int step = 0; step < 30; ++step) {
    if (step == 5) warm = device_.memory();
    for (const Tensor& parameter : {packed, exact, small_packed, small_exact}) {
      parameter.set_grad(gradient_at(step, parameter.shape()));
    }
    quantized.step();
    reference.step();
  }
  EXPECT_EQ(device_.memory().plans_built, warm.plans_built);
  EXPECT_LT((small_packed - small_exact).abs().max().item<float>(), 1e-6);
  const Tensor error = (packed - exact).abs() / exact.abs().mean();
  EXPECT_LT(error.mean().item<float>(), 0.06);
  EXPECT_LT(error.max().item<float>(), 0.6);
}

TEST_P(AdamW8bit, TakesTwoBytesAParameter) {
  const Tensor parameter = parameter_of({256, 256});
  parameter.set_grad(ones_like(parameter));
  device_.synchronize().get();
  const uint64_t before = device_.memory().bytes;
  optim::AdamW8bit optimizer({parameter});
  optimizer.step();
  EXPECT_NEAR(static_cast<double>(device_.memory().bytes - before) / 65536, 2.03, 0.01);
}

TEST_P(AdamW8bit, ResumesExactlyAndSkipsAStepThatOverflows) {
  const Tensor first = parameter_of(kShape), second = parameter_of(kShape);
  optim::AdamW8bit original({first}), resumed({second});
  amp::GradScaler scaler({.init_scale = 16});
  const auto step = [&](optim::Optimizer& optimizer, const Tensor& parameter, const Tensor& gradient) {
    optimizer.zero_grad();
    scaler.scale((parameter * gradient).sum()).backward();
    scaler.step(optimizer);
    scaler.update();
  };
  for (int i = 0; i < 3; ++i) step(original, first, gradient_at(i, kShape));

  const io::Bytes before = io::save_safetensors(original.state_dict().tensors).get();
  const std::vector<float> weights = first.to_vector<float>();
  step(original, first, gradient_at(3, kShape) / 0.0);
  EXPECT_EQ(io::save_safetensors(original.state_dict().tensors).get(), before);
  EXPECT_EQ(first.to_vector<float>(), weights);

  resumed.load_state_dict({io::load_safetensors(before).tensors, original.state_dict().numbers});
  second.detach().copy_(first.detach());
  for (int i = 4; i < 6; ++i) {
    step(original, first, gradient_at(i, kShape));
    step(resumed, second, gradient_at(i, kShape));
  }
  EXPECT_NE(first.to_vector<float>(), weights);
  EXPECT_EQ(first.to_vector<float>(), second.to_vector<float>());
}

INSTANTIATE_TEST_SUITE_P(, AdamW8bit, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(AdamW8bitMoments, DecayThoughEachStepIsSmallerThanALevel) {
  // One element of each block keeps its large gradient. The others' fall to a tenth after the first steps.
  const Tensor packed = parameter_of({32, 256}), exact = parameter_of({32, 256});
  optim::AdamW8bit quantized({packed}, {.betas = {0.9, 0.995}, .weight_decay = 0});
  optim::AdamW reference({exact}, {.betas = {0.9, 0.995}, .weight_decay = 0});
  const Tensor later = where(eq(arange(256), 0), 1.0, 0.1).expand({32, 256}).clone();
  for (int step = 0; step < 800; ++step) {
    for (const Tensor& parameter : {packed, exact}) parameter.set_grad(step < 200 ? ones_like(later) : later);
    quantized.step();
    reference.step();
  }
  EXPECT_NEAR((packed.mean() / exact.mean()).item<float>(), 1, 0.02);
}

}  // namespace
}  // namespace everygrad::testing
