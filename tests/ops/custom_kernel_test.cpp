// Custom kernels: the shader on WebGPU, and the fallback on the CPU.
#include "../examples/linear_relu.h"
#include "autograd/state.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using enum ErrorKind;
using Floats = std::vector<float>;
using Tensors = std::vector<Tensor>;

/// Gives a * b * scale, a + shift, and whether a > b. Each workgroup takes one element, wherever it is in x, y and z.
const CustomKernel kThreeWays{
    .name = "three_ways",
    .wgsl = R"(
      struct Numbers { shift: i32, scale: f32 }
      @group(0) @binding(0) var<uniform> numbers: Numbers;
      @group(0) @binding(1) var<storage, read> a: array<f32>;
      @group(0) @binding(2) var<storage, read> b: array<f32>;
      @group(0) @binding(3) var<storage, read_write> product: array<f32>;
      @group(0) @binding(4) var<storage, read_write> shifted: array<f32>;
      @group(0) @binding(5) var<storage, read_write> greater: array<u32>;
      @compute @workgroup_size(1)
      fn main(@builtin(workgroup_id) at: vec3u, @builtin(num_workgroups) count: vec3u) {
        let i = (at.z * count.y + at.y) * count.x + at.x;
        product[i] = a[i] * b[i] * numbers.scale;
        shifted[i] = a[i] + f32(numbers.shift);
        greater[i] = u32(a[i] > b[i]);
      })",
    .fallback =
        [](const KernelContext& c) {
          const Tensor &a = c.inputs[0], &b = c.inputs[1];
          return Tensors{a * b * c.floats[0], a + c.ints[0], a.gt(b)};
        },
    .backward =
        [](const KernelContext& c) {
          const Tensor scaled = c.grads[0] * c.floats[0];
          return Tensors{scaled * c.inputs[1] + c.grads[1], scaled * c.inputs[0]};
        },
};

Tensors three_ways(const Tensor& a, const Tensor& b, int64_t shift = 10, double scale = 2,
                   const CustomKernel& kernel = kThreeWays) {
  return run_kernel(kernel, {a, b},
                    {.outputs = {{a.shape()}, {a.shape()}, {a.shape(), DType::boolean}},
                     .workgroups = a.shape(),
                     .ints = {shift},
                     .floats = {scale}});
}

class CustomKernels : public ::testing::TestWithParam<std::string> {
 protected:
  DefaultDevice use_{shared_device(GetParam())};
  Tensor a_ = tensor({1.0F, 5.0F, 3.0F}, {.requires_grad = true});
  Tensor b_ = tensor({2.0F, 4.0F, -1.0F}, {.requires_grad = true});
};

TEST_P(CustomKernels, TheExampleAgreesWithOrdinaryOps) {
  for (const Shape& sizes : {Shape{37, 50, 19}, Shape{1, 1, 1}, Shape{4, 0, 3}, Shape{0, 2, 3}}) {
    const auto run = [&](const auto& layer) {
      const Tensor x = seeded(1, {sizes[1], sizes[0]}).requires_grad_(),
                   weight = seeded(2, {sizes[1], sizes[2]}).requires_grad_(),
                   bias = seeded(3, {sizes[2]}).requires_grad_();
      const Tensor y = layer(x.t(), weight, bias);
      (y * seeded(4, y.shape())).sum().backward();
      return Tensors{y, x.grad(), weight.grad(), bias.grad()};
    };
    const Tensors fused = run(example::linear_relu), plain = run(example::plain_linear_relu);
    for (size_t i = 0; i < plain.size(); ++i) EXPECT_TRUE(matches(fused[i], summarize(plain[i]), 1e-4)) << i;
  }
}

TEST_P(CustomKernels, SeveralOutputsAreReadInAnyOrder) {
  const Tensors first = three_ways(a_, b_), second = three_ways(a_, b_);
  EXPECT_EQ(first[0].to_vector<float>(), (Floats{4, 40, -6}));
  EXPECT_EQ(first[1].to_vector<float>(), (Floats{11, 15, 13}));
  EXPECT_EQ(second[2].to_vector<bool>(), (std::vector{false, true, true}));
  EXPECT_EQ(second[0].to_vector<float>(), (Floats{4, 40, -6}));
  EXPECT_FALSE(first[2].requires_grad());
  const Tensor alone = three_ways(a_ + 1, b_)[1] * 2;
  EXPECT_EQ(alone.to_vector<float>(), (Floats{24, 32, 28}));
  EXPECT_EQ(three_ways(a_, a_, -1, 0.5)[0].to_vector<float>(), (Floats{0.5, 12.5, 4.5}));
}

TEST_P(CustomKernels, AnySubsetOfTheOutputsCanBeKept) {
  const std::vector<Floats> expected = {{4, 40, -6}, {11, 15, 13}, {0, 1, 1}};
  for (const bool flushes : {false, true}) {
    for (int kept = 1; kept < 8; ++kept) {
      Tensors outputs = three_ways(a_.detach() * 1, b_.detach());
      for (int i = 0; i < 3; ++i) {
        if ((kept >> i & 1) == 0) outputs[i] = {};
      }
      if (flushes) synchronize().get();
      for (int i = 2; i >= 0; --i) {
        if (!outputs[i].defined()) continue;
        EXPECT_EQ(outputs[i].to_vector<float>(), expected[i]) << "output " << i << " of subset " << kept;
      }
    }
  }
}

TEST_P(CustomKernels, ADroppedOutputHoldsNoMemory) {
  const Tensor x = seeded(1, {64, 64});
  synchronize().get();
  const uint64_t before = default_device().memory().bytes;
  const Tensor shifted = three_ways(x, x)[1];
  synchronize().get();
  EXPECT_EQ(default_device().memory().bytes - before, 64U * 64 * sizeof(float));
}

TEST_P(CustomKernels, TakesMoreThanThreeInputs) {
  const CustomKernel digits{
      .name = "digits",
      .wgsl = R"(
        @group(0) @binding(1) var<storage, read> a: array<f32>;
        @group(0) @binding(2) var<storage, read> b: array<f32>;
        @group(0) @binding(3) var<storage, read> c: array<f32>;
        @group(0) @binding(4) var<storage, read> d: array<f32>;
        @group(0) @binding(5) var<storage, read> e: array<f32>;
        @group(0) @binding(6) var<storage, read_write> number: array<f32>;
        @compute @workgroup_size(1)
        fn main() { number[0] = (((a[0] * 10 + b[0]) * 10 + c[0]) * 10 + d[0]) * 10 + e[0]; })",
      .fallback =
          [](const KernelContext& c) {
            Tensor number = zeros({1});
            for (const Tensor& digit : c.inputs) number = number * 10 + digit;
            return Tensors{number};
          },
  };
  const auto run = [&](const Tensors& inputs) {
    return run_kernel(digits, inputs, {.outputs = {{{1}}}, .workgroups = 1})[0].item<float>();
  };
  const Tensor one = tensor({1.0F}), two = tensor({2.0F}), three = tensor({3.0F});
  // These two differ only in their last inputs, and must not share a plan.
  EXPECT_EQ(run({one, two, three, one, two}), 12312);
  EXPECT_EQ(run({one, two, three, two, one}), 12321);
  EXPECT_EQ(run({one + 4, two * 2, three, two, one - 1}), 54320);
}

TEST_P(CustomKernels, WorkgroupsRunAlongThreeAxes) {
  const Tensor x = seeded(1, {2, 3, 4});
  EXPECT_EQ(three_ways(x, x)[1].to_vector<float>(), (x + 10).to_vector<float>());
}

TEST_P(CustomKernels, EachOutputThatIsUsedGivesItsGradient) {
  const Tensors outputs = three_ways(a_, b_);
  (outputs[0] + 3 * outputs[1]).sum().backward();
  EXPECT_EQ(a_.grad().to_vector<float>(), (Floats{7, 11, 1}));
  EXPECT_EQ(b_.grad().to_vector<float>(), (Floats{2, 10, 6}));
  three_ways(a_, b_)[1].sum().backward();
  EXPECT_EQ(a_.grad().to_vector<float>(), (Floats{8, 12, 2}));
}

TEST_P(CustomKernels, AStepStaysOnePlanWhateverItsNumbers) {
  optim::SGD sgd({a_, b_}, {.lr = 0.01});
  const auto train = [&](int from) {
    for (int step = from; step < from + 3; ++step) {
      sgd.zero_grad();
      const Tensors outputs = three_ways(a_.sin(), b_, step, 0.5 + step);
      three_ways(outputs[0], outputs[1])[0].mean().backward();
      sgd.step();
    }
    return default_device().memory();
  };
  const MemoryStats early = train(0), late = train(3);
  EXPECT_EQ(late.plans_built, early.plans_built);
  EXPECT_EQ(late.plans_reused, early.plans_reused + 3);
}

TEST_P(CustomKernels, DebugModeRunsThemAtOnce) {
  set_debug_mode(true);
  EXPECT_EQ(three_ways(a_, b_)[1].to_vector<float>(), (Floats{11, 15, 13}));
  set_debug_mode(false);
}

TEST_P(CustomKernels, AFaultInAnInputReachesEveryOutput) {
  for (const Tensor& output : three_ways(a_.index_select(0, tensor({0, 1, 2}) * 2), b_)) {
    EXPECT_TRUE(throws(out_of_range, {"index_select"}, [&] { output.read_bytes().get(); }));
  }
}

TEST_P(CustomKernels, WhatIsMissingOrWrongIsNamed) {
  CustomKernel kernel = kThreeWays;
  const auto differentiate = [&] { three_ways(a_, b_, 0, 1, kernel)[0].sum().backward(); };
  kernel.backward = [](const KernelContext&) { return Tensors{ones({2}), {}}; };
  EXPECT_TRUE(throws(invalid_argument, {"gradient 0 of three_ways", "[3]", "[2]"}, differentiate));
  kernel.backward = [](const KernelContext&) { return Tensors{}; };
  EXPECT_TRUE(throws(invalid_argument, {"three_ways must give 2 gradients"}, differentiate));
  kernel.backward = nullptr;
  EXPECT_TRUE(throws(invalid_argument, {"three_ways has no backward"}, differentiate));
  kernel.fallback = [](const KernelContext& c) { return Tensors(3, c.inputs[0]); };
  EXPECT_TRUE(throws(invalid_argument, {"output 2 of the fallback", "bool"},
                     [&] { three_ways(ones({0}), ones({0}), 0, 1, kernel); }));
  kernel.fallback = nullptr;
  EXPECT_TRUE(throws(invalid_argument, {"run_kernel: three_ways needs a fallback"}, differentiate));
  EXPECT_TRUE(throws(invalid_argument, {"int32"}, [&] { three_ways(a_, b_, int64_t{1} << 31); }));
  EXPECT_TRUE(throws(invalid_argument, {"device"}, [&] { three_ways(a_, b_.to(shared_device("reference"))); }));
}

INSTANTIATE_TEST_SUITE_P(Cpu, CustomKernels, ::testing::Values("cpu"));

#ifdef EVERYGRAD_TEST_WEBGPU
INSTANTIATE_TEST_SUITE_P(WebGpu, CustomKernels, ::testing::Values("webgpu"));

TEST(CustomShader, ABrokenOneFailsTheNextReadAndIsNamed) {
  const DefaultDevice use(open_webgpu());
  const Tensor x = tensor({1.0F, 2.0F});
  const std::pair<const char*, const char*> faults[] = {
      {"fn main( {", "parsing error"},
      {"@compute @workgroup_size(1) fn other() {}", "main"},
      {"@compute @workgroup_size(4096) fn main() {}", "4096"},
      {"@group(0) @binding(1) var<storage, read_write> a: array<f32>;"
       "@compute @workgroup_size(1) fn main() { a[0] = 1; }",
       "binding: 1"},
  };
  for (const auto& [wgsl, complaint] : faults) {
    const Tensor result = three_ways(x, x, 0, 1, {"mine", wgsl, kThreeWays.fallback})[1] + 1;
    EXPECT_TRUE(throws(device, {"kernel mine", complaint}, [&] { result.read_bytes().get(); }));
    EXPECT_TRUE(throws(device, {"kernel mine"}, [&] { result.sum().item<float>(); }));
    EXPECT_EQ(three_ways(x, x)[0].to_vector<float>(), (Floats{2, 8}));
  }
}

TEST(CustomShader, StateFromAnyOutputSurvivesAStepThatRunsOutOfMemory) {
  const DefaultDevice use(open_webgpu({.memory_budget = 1 << 20}));
  const Tensor first = tensor({1.0F, 2.0F}), second = tensor({3.0F, 4.0F});
  const Tensor huge = rand({1 << 20});
  const Tensors outputs = three_ways(first, second);
  autograd::update_state(first, outputs[0]);
  autograd::update_state(second, outputs[1]);
  EXPECT_TRUE(throws(out_of_memory, {"MiB"}, [] { synchronize().get(); }));
  EXPECT_EQ(outputs[2].to_vector<bool>(), (std::vector{false, false}));
  EXPECT_EQ(first.to_vector<float>(), (Floats{1, 2}));
  EXPECT_EQ(second.to_vector<float>(), (Floats{3, 4}));
}

TEST(CustomShader, TheDevicesLimitsAreNamed) {
  const DefaultDevice use(shared_device("webgpu"));
  const Tensor x = ones({65536});
  EXPECT_TRUE(throws(invalid_argument, {"three_ways", "65535", "[65536]"}, [&] { three_ways(x, x); }));
  EXPECT_TRUE(throws(invalid_argument, {"three_ways has 9", "limit of 8"},
                     [&] { run_kernel(kThreeWays, Tensors(8, x), {.outputs = {{x.shape()}}, .workgroups = 1}); }));
}
#endif

}  // namespace
}  // namespace everygrad::testing
