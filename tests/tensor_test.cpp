// A tensor is a shared cell that holds an immutable value, and autograd saves values.
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using enum ErrorKind;
using Floats = std::vector<float>;

Floats values(const Tensor& tensor) { return tensor.to_vector<float>(); }
Tensor leaf(std::initializer_list<float> list) { return tensor(list, {.requires_grad = true}); }

TEST(HostData, NarrowsFrom64BitsAndReadsAsAnyType) {
  EXPECT_EQ(tensor({0.5, 2.0}).dtype(), DType::float32);
  EXPECT_EQ(tensor({int64_t{-7}}).dtype(), DType::int32);
  EXPECT_EQ(tensor({true, false}).dtype(), DType::boolean);
  EXPECT_EQ(tensor({int64_t{-2147483647}}).item<int64_t>(), -2147483647);
  EXPECT_EQ(tensor({2.75F, -1.5F}).to_vector<int32_t>(), (std::vector{2, -1}));
  EXPECT_EQ(tensor({0.5F, 0.0F}).to_vector<bool>(), (std::vector{true, false}));
  EXPECT_EQ(tensor({uint8_t{255}}, {.dtype = DType::float32}).item<double>(), 255);
}

TEST(HostData, IsCopiedAndNeedsNoAlignment) {
  std::vector<std::byte> bytes = tensor({1.5F, -2.0F}).read_bytes().get();
  bytes.insert(bytes.begin(), std::byte{0});
  const Tensor x = from_bytes(std::span(bytes).subspan(1), DType::float32, {2});
  bytes.assign(bytes.size(), std::byte{0});
  EXPECT_EQ(values(x), (Floats{1.5, -2}));
}

TEST(HostData, AnyNonzeroByteIsTrue) {
  const std::vector<std::byte> bytes = {std::byte{2}, std::byte{0}, std::byte{255}};
  EXPECT_EQ(from_bytes(bytes, DType::boolean, {3}).sum().item<int32_t>(), 2);
}

TEST(Operators, TakeANumberOnEitherSide) {
  const Tensor x = tensor({1.0F, 4.0F});
  EXPECT_EQ(values(1 - x), (Floats{0, -3}));
  EXPECT_EQ(values(2 / x), (Floats{2, 0.5}));
  EXPECT_EQ(values(-x * 2 + x / 2), (Floats{-1.5, -6}));
  EXPECT_EQ((3 * arange(2) - 1).dtype(), DType::int32);
  EXPECT_EQ((0.5 + arange(2)).dtype(), DType::float32);
}

TEST(Writes, CopiesAndDetachedTensorsShareTheCell) {
  const Tensor x = leaf({1, 2}), detached = x.detach(), cloned = x.clone();
  const std::vector<Tensor> copies = {x};
  EXPECT_TRUE(detached.add_(1).is_same(x));
  EXPECT_EQ(values(copies[0]), (Floats{2, 3}));
  EXPECT_EQ(values(cloned), (Floats{1, 2}));
  EXPECT_TRUE(x.requires_grad());
  EXPECT_FALSE(detached.requires_grad());
}

TEST(Writes, TheGradientIsACellToo) {
  const Tensor x = leaf({1, 2}), y = leaf({0, 0});
  (x + y).sum().backward();
  x.grad().mul_(3);
  EXPECT_EQ(values(x.grad()), (Floats{3, 3}));
  EXPECT_EQ(values(y.grad()), (Floats{1, 1}));
}

TEST(Writes, AViewIsASnapshotAndCannotBeWritten) {
  const Tensor x = tensor({1.0F, 2.0F, 3.0F, 4.0F}), matrix = x.view({2, 2});
  for (const Tensor& view : {matrix, matrix.t(), x.narrow(0, 1, 2), x.select(0, 1), x.unsqueeze(0), x.expand({2, 4}),
                             x.reshape({4}), x.split(2)[0], matrix.detach()}) {
    EXPECT_TRUE(throws(invalid_argument, {"add_: ", "view", "assign"}, [&] { view.add_(1); }));
  }
  x.zero_();
  EXPECT_EQ(values(matrix), (Floats{1, 2, 3, 4}));
  EXPECT_EQ(values(matrix.clone().add_(1)), (Floats{2, 3, 4, 5}));
}

TEST(Writes, PendingWorkSeesTheOldValue) {
  const Tensor x = seeded(1, {1000}), before = x * 1;
  const Floats expected = values(seeded(1, {1000}));
  for (int i = 0; i < 3; ++i) x.mul_(2).read_bytes().get();
  EXPECT_EQ(values(before), expected);
}

TEST(Writes, BackwardSeesWhatForwardSaw) {
  const Tensor x = leaf({1, 2}), w = tensor({3.0F, 4.0F}), y = x * w, loss = (y * y).sum();
  w.zero_();
  x.detach().fill_(9);
  y.detach().zero_();
  synchronize().get();
  loss.backward();
  EXPECT_EQ(values(x.grad()), (Floats{18, 64}));
}

TEST(Writes, ALeafThatNeedsAGradientChangesOnlyWithoutRecording) {
  const Tensor x = leaf({1, 2});
  EXPECT_TRUE(throws(invalid_argument, {"sub_: ", "leaf"}, [&] { x.sub_(1); }));
  const NoGradGuard no_grad;
  EXPECT_EQ(values(x.sub_(1)), (Floats{0, 1}));
  EXPECT_TRUE(x.is_leaf() && x.requires_grad());
  EXPECT_FALSE((x * 2).requires_grad());
}

TEST(Autograd, GradientsAccumulateUntilCleared) {
  const Tensor x = leaf({1, 2});
  EXPECT_FALSE(x.grad().defined());
  for (int i = 0; i < 2; ++i) x.square().backward(tensor({1.0F, 10.0F}));
  EXPECT_EQ(values(x.grad()), (Floats{4, 80}));
  x.set_grad({});
  x.sum().backward();
  EXPECT_EQ(values(x.grad()), (Floats{1, 1}));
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

}  // namespace
}  // namespace everygrad::testing
