// The backward pass, custom functions, and checkpoints. The op table tests second derivatives.
#include "autograd/state.h"
#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using Floats = std::vector<float>;
using Tensors = std::vector<Tensor>;
using autograd::FunctionContext;
using enum ErrorKind;

Floats values(const Tensor& tensor) { return tensor.to_vector<float>(); }
Tensor leaf(std::initializer_list<float> list) { return tensor(list, {.requires_grad = true}); }

TEST(Autograd, GradientsAccumulateUntilCleared) {
  const Tensor x = leaf({1, 2});
  EXPECT_FALSE(x.grad().defined());
  for (int i = 0; i < 2; ++i) x.square().backward(tensor({1.0F, 10.0F}));
  EXPECT_EQ(values(x.grad()), (Floats{4, 80}));
  x.set_grad({});
  x.sum().backward();
  EXPECT_EQ(values(x.grad()), (Floats{1, 1}));
}

// The op table cannot show this, because its PyTorch is older than the rule.
TEST(Autograd, ClampSharesTheGradientWithATensorBoundThatItEquals) {
  const Tensor x = leaf({0, 1, 2, 3, 4}), low = leaf({1}), high = leaf({3});
  x.clamp(low, high).sum().backward();
  EXPECT_EQ(values(x.grad()), (Floats{0, 0.5, 1, 0.5, 0}));
  EXPECT_EQ(values(low.grad()), Floats{1.5});
  EXPECT_EQ(values(high.grad()), Floats{1.5});
}

TEST(Autograd, AGraphServesOnceUnlessRetained) {
  const Tensor x = leaf({3}), loss = (x * x).sum();
  loss.backward({}, true);
  loss.backward();
  EXPECT_TRUE(throws(invalid_argument, {"backward: ", "retain_graph"}, [&] { loss.backward(); }));
  EXPECT_EQ(values(x.grad()), Floats{12});
}

TEST(Autograd, AGradientCanBeDifferentiated) {
  const Tensor x = seeded(1, {2, 3, 4, 4}, true), w = seeded(2, {3, 3, 3, 3}), direction = weights(3, x.shape());
  const auto gradient_at = [&](const Tensor& point) {
    const Tensor images = batch_norm(conv2d(point, w, {}, {.padding = 1}), {}, {}, {.training = true});
    const Tensor rows = layer_norm(gelu(avg_pool2d(images, 2)).flatten(2), {4});
    const Tensor mixed = scaled_dot_product_attention(rows, rows, rows.tanh(), {.is_causal = true});
    cross_entropy(mixed.flatten(1), tensor({1, 7})).backward({}, {}, true);
    const Tensor grad = point.grad();
    point.set_grad({});
    return grad;
  };
  (gradient_at(x) * direction).sum().backward();
  const auto moved = [&](double step) { return gradient_at((x.detach() + direction * step).requires_grad_()); };
  const Tensor difference = (moved(0.01) - moved(-0.01)) / 0.02;
  EXPECT_LT((x.grad() - difference).abs().max().item<float>(), 0.01 * difference.abs().max().item<float>());
}

TEST(Autograd, WrongCallsAreRefused) {
  const Tensor x = leaf({1, 2});
  EXPECT_TRUE(throws(invalid_argument, {"backward: ", "[2]"}, [&] { (x * 2).backward(); }));
  EXPECT_TRUE(throws(invalid_argument, {"backward: ", "[2]", "[3]"}, [&] { (x * 2).backward(ones({3})); }));
  EXPECT_TRUE(throws(invalid_argument, {"backward: "}, [] { ones({}).backward(); }));
  EXPECT_TRUE(throws(invalid_argument, {"[2]", "[3]"}, [&] { x.set_grad(ones({3})); }));
  EXPECT_TRUE(throws(invalid_argument, {"leaf"}, [&] { (x * 2).requires_grad_(false); }));
  EXPECT_FALSE(x.grad().defined());
}

TEST(Autograd, AChainOf100000OpsIsDifferentiatedAndFreed) {
  const DefaultDevice use(fast_backends()[0].open());
  for (bool differentiate : {true, false}) {
    const Tensor x = leaf({0});
    Tensor y = x;
    for (int i = 0; i < 50000; ++i) y = (y + 1).abs();
    if (!differentiate) continue;
    y.backward();
    EXPECT_EQ(y.item<float>(), 50000);
    EXPECT_EQ(x.grad().item<float>(), 1);
  }
  EXPECT_EQ(default_device().memory().bytes, 0U);
}

TEST(Autograd, SplittingIntoManyPartsTakesLinearMemory) {
  const DefaultDevice use(fast_backends()[0].open());
  const Tensor x = seeded(1, {2000, 64}, true);
  Tensor total = zeros({64});
  for (const Tensor& part : x.unbind()) total = total + part;
  total.sum().backward();
  EXPECT_EQ(values(x.grad()), Floats(x.numel(), 1));
  EXPECT_LT(default_device().memory().peak_bytes, 16U * 4 * x.numel());
}

TEST(Autograd, GradChangesNoLeafAndFreesOnlyWhatItUsed) {
  const Tensor x = tensor({1.0F, 2.0F}, {.requires_grad = true}), unused = ones(1, {.requires_grad = true});
  const Tensor hidden = x * x, y = (hidden * hidden).sum();
  const Tensors grads = autograd::grad(y, {hidden, unused}, {.materialize_grads = true});
  EXPECT_EQ(grads[0].to_vector<float>(), (Floats{2, 8}));
  EXPECT_EQ(grads[1].to_vector<float>(), Floats{0});
  EXPECT_FALSE(x.grad().defined());
  EXPECT_TRUE(throws(invalid_argument, {"retain_graph"}, [&] { autograd::grad(y, x); }));
  hidden.sum().backward();
  EXPECT_EQ(x.grad().to_vector<float>(), (Floats{2, 4}));
}

TEST(Autograd, AResultCanRetainItsGradient) {
  const Tensor x = ones(2, {.requires_grad = true}), hidden = x * 3;
  hidden.retain_grad();
  hidden.retain_grad();
  hidden.square().sum().backward();
  EXPECT_EQ(hidden.grad().to_vector<float>(), (Floats{6, 6}));
  EXPECT_EQ(x.grad().to_vector<float>(), (Floats{18, 18}));
}

TEST(Autograd, ARetainedGradientFollowsAWrite) {
  const Tensor hidden = leaf({1, 1}) * 2;
  hidden.retain_grad();
  hidden.mul_(3).sum().backward();
  EXPECT_EQ(values(hidden.grad()), (Floats{1, 1}));
}

TEST(CustomFunction, ABackwardThatGoesThroughItselfIsRefused) {
  Tensor y;
  const autograd::CustomFunction again{"Again", [](FunctionContext&, const Tensors& inputs) { return inputs; },
                                       [&](const FunctionContext&, const Tensors& grads) {
                                         y.backward();
                                         return grads;
                                       }};
  y = again.apply(leaf({1}))[0];
  EXPECT_TRUE(throws(invalid_argument, {"has been freed"}, [&] { y.backward(); }));
}

TEST(CustomFunction, HasItsOwnBackward) {
  const autograd::CustomFunction straight_through{
      .name = "StraightThrough",
      .forward = [](FunctionContext& context, const Tensors& inputs) -> TensorList {
        EXPECT_EQ(context.needs_input_grad, (std::vector{true, false}));
        const Tensor error = inputs[0].frac();
        context.saved_tensors = {inputs[1]};
        context.non_differentiable = {error};
        return {inputs[0].floor(), error, inputs[0]};
      },
      .backward = [](const FunctionContext& context, const Tensors& grads) -> TensorList {
        return {grads[0] * context.saved_tensors[0] + grads[2], {}};
      }};
  const Tensor x = tensor({1.5F, -0.25F}, {.requires_grad = true}), scale = full(2, 3);
  const Tensors outputs = straight_through.apply({x, scale});
  scale.zero_();
  EXPECT_FALSE(outputs[1].requires_grad());
  EXPECT_TRUE(x.is_leaf());
  outputs[0].sum().backward();
  EXPECT_EQ(outputs[0].to_vector<float>(), (Floats{1, -1}));
  EXPECT_EQ(x.grad().to_vector<float>(), (Floats{3, 3}));
}

TEST(CustomFunction, ASavedOutputGivesSecondDerivatives) {
  const autograd::CustomFunction exponential{
      .name = "Exp",
      .forward = [](FunctionContext& context,
                    const Tensors& inputs) { return context.saved_tensors = {inputs[0].exp()}; },
      .backward = [](const FunctionContext& context,
                     const Tensors& grads) { return grads[0] * context.saved_tensors[0]; }};
  const Tensor x = zeros({}, {.requires_grad = true});
  autograd::grad(exponential.apply(x * 3)[0], x, {.create_graph = true})[0].backward();
  EXPECT_EQ(x.grad().item<float>(), 9);
}

TEST(CustomFunction, AWrongGradientIsNamed) {
  const auto backward_giving = [](const TensorList& grads) {
    const autograd::CustomFunction wrong{"Wrong", [](FunctionContext&, const Tensors& inputs) { return inputs; },
                                         [&](const FunctionContext&, const Tensors&) { return grads; }};
    wrong.apply(ones(2, {.requires_grad = true}))[0].sum().backward();
  };
  EXPECT_TRUE(throws(invalid_argument, {"Wrong", "1 gradients, not 2"}, [&] { backward_giving({ones(2), ones(2)}); }));
  EXPECT_TRUE(throws(invalid_argument, {"Wrong", "[2]", "[3]"}, [&] { backward_giving(ones(3)); }));
}

/// Blocks with dropout and running statistics, each of which saves several tensors as large as its input.
struct Deep : nn::ModuleList<nn::Sequential> {
  Deep() {
    for (int i = 0; i < 8; ++i) {
      nn::Sequential& block = emplace();
      for (int j = 0; j < 3; ++j) {
        block.emplace<nn::Linear>(16, 16);
        block.emplace<nn::BatchNorm1d>(16);
        block.emplace<nn::GELU>();
        block.emplace<nn::Dropout>(0.25);
      }
    }
  }

  Tensor loss(Tensor x, bool checkpoints) {
    for (nn::Sequential& block : *this) {
      const auto forward = [&block](const Tensors& inputs) { return block.forward(inputs[0]); };
      x = checkpoints ? checkpoint(forward, x)[0] : block.forward(x);
    }
    return x.square().mean();
  }
};

using Checkpoints = ::testing::TestWithParam<Backend>;

TEST_P(Checkpoints, GiveTheSameStepInUnderHalfTheMemory) {
  const auto step = [&](bool checkpoints) {
    const DefaultDevice use(GetParam().open());
    manual_seed(1);
    Deep model;
    optim::SGD sgd(model.parameters(), {.lr = 0.1});
    model.loss(seeded(1, {2048, 16}), checkpoints).backward();
    sgd.step();
    const uint64_t peak = default_device().memory().peak_bytes;
    Tensors state{rand(3)};
    for (const auto& entry : model.state_dict()) state.push_back(entry.second.flatten());
    return std::pair(cat(state), peak);
  };
  const auto [expected, plain_peak] = step(false);
  const auto [state, peak] = step(true);
  EXPECT_TRUE(matches(state, summarize(expected), 1e-5));
  EXPECT_LT(peak, plain_peak / 2);
}

INSTANTIATE_TEST_SUITE_P(, Checkpoints, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(Checkpoint, NestsAndServesEveryKindOfPass) {
  const CheckpointFunction cube = [](const Tensors& x) { return x[0] * x[0] * x[0]; };
  const Tensor x = full({}, 2, {.requires_grad = true}), factor = full({}, 5);
  const Tensor y = checkpoint(
      [&](const Tensors& inputs) { return checkpoint(cube, inputs[0] * inputs[0])[0] * inputs[1]; }, {x, factor})[0];
  factor.zero_();
  const Tensor slope = autograd::grad(y, x, {.create_graph = true})[0];
  EXPECT_EQ(slope.item<float>(), 5 * 6 * 32);
  EXPECT_EQ(autograd::grad(slope, x, {.retain_graph = true})[0].item<float>(), 5 * 30 * 16);
  y.backward();
  EXPECT_EQ(x.grad().item<float>(), 5 * 6 * 32);
}

TEST(Checkpoint, SeesWhatItCapturesAsItWasInTheFirstRun) {
  const auto outcome = [](int depth) {
    manual_seed(1);
    nn::Sequential block;
    const nn::Linear& layer = block.emplace<nn::Linear>(3, 3);
    block.emplace<nn::BatchNorm1d>(3);
    block.emplace<nn::Dropout>(0.5);
    const Tensor x = seeded(1, {4, 3}, true), masks = ones({2, 3}), mask = masks[1], calls = ones({});
    CheckpointFunction body = [&](const Tensors& in) { return (block.forward(in[0] * calls.add_(1)) * mask).square(); };
    for (int i = 0; i < depth; ++i) body = [inner = body](const Tensors& in) { return checkpoint(inner, in); };
    Tensor loss = zeros({});
    for (const bool training : {true, false, true}) {
      block.train(training);
      loss = loss + body({x})[0].sum();
      const NoGradGuard no_grad;
      masks.add_(2);
      layer.weight.mul_(1.5);
    }
    block.eval();
    loss.backward();
    Tensors all{x.grad().flatten(), layer.weight.grad().flatten(), mask, calls.flatten()};
    for (const auto& entry : block.state_dict()) all.push_back(entry.second.flatten());
    return cat(all);
  };
  EXPECT_TRUE(matches(outcome(1), summarize(outcome(0)), 1e-5));
  EXPECT_TRUE(matches(outcome(2), summarize(outcome(0)), 1e-5));
}

TEST(Checkpoint, ThatAttentionMakesOfItselfKeepsItsMask) {
  const auto gradient = [](bool is_written) {
    const Tensor x = seeded(1, {16, 2}, true), mask = seeded(2, {16, 16});
    const Tensor y = scaled_dot_product_attention(x, x, x, {.attn_mask = mask});
    if (is_written) mask.zero_();
    return autograd::grad(y.square().sum(), x)[0];
  };
  EXPECT_TRUE(equal(gradient(true), gradient(false)).get());
}

TEST(Checkpoint, ACapturedTensorMayBeCachedButNotReplaced) {
  const Tensor x = ones(2, {.requires_grad = true});
  Tensor factor;
  const CheckpointFunction scaled = [&](const Tensors& in) {
    if (!factor.defined()) factor = full(2, 3);
    return in[0] * factor;
  };
  EXPECT_EQ(autograd::grad(checkpoint(scaled, x)[0].sum(), x)[0].sum().item<float>(), 6);
  const Tensor loss = checkpoint(scaled, x)[0].sum();
  factor = full(2, 4);
  EXPECT_TRUE(throws(invalid_argument, {"checkpoint", "another tensor"}, [&] { loss.backward(); }));
}

TEST(Checkpoint, AFunctionThatChangesIsRefused) {
  int calls = 0;
  const Tensor y = checkpoint([&](const Tensors& x) { return ++calls == 1 ? x[0].exp().exp() : x[0].exp(); },
                              ones({}, {.requires_grad = true}))[0];
  EXPECT_TRUE(throws(invalid_argument, {"checkpoint", "other ops"}, [&] { y.backward(); }));
}

}  // namespace
}  // namespace everygrad::testing
