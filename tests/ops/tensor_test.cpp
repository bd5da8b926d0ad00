// A tensor is a shared cell that holds an immutable value, and autograd saves values.
#include <cmath>
#include <sstream>
#include "everygrad/everygrad.h"
#include "graph/engine.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using enum ErrorKind;
using Floats = std::vector<float>;

Floats values(const Tensor& tensor) { return tensor.to_vector<float>(); }
Tensor leaf(std::initializer_list<float> list) { return tensor(list, {.requires_grad = true}); }

TEST(Operators, AreThoseOfPython) {
  const Tensor x = tensor({1.0F, 2.0F, 3.0F}), shared = x.detach(), y = x.flip(0).clone();
  EXPECT_EQ(values(stack({x == 2, x != 2, x < 2, x <= 2, x > 2, x >= 2})),
            (Floats{0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1, 1}));
  EXPECT_EQ(values(stack({x == y, x != y, x < y})), (Floats{0, 1, 0, 1, 0, 1, 1, 0, 0}));
  const Tensor low = x < 3, high = x > 1;
  EXPECT_EQ(values(stack({low & high, low | high, low ^ high, ~low})), (Floats{0, 1, 0, 1, 1, 1, 1, 0, 1, 0, 0, 1}));
  x += 3;
  x *= y;
  x -= 2;
  x /= 2;
  EXPECT_EQ(values(shared), (Floats{5, 4, 2}));
}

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

TEST(Subscripts, AreWrittenAsSlicesOrAsText) {
  const Tensor x = arange(24, {.dtype = DType::float32}).reshape({2, 3, 4});
  EXPECT_EQ(x[1][-1].to_vector<float>(), (Floats{20, 21, 22, 23}));
  const Tensor part = x.index({kEllipsis, Slice{.start = 1, .step = 2}, kNewAxis});
  EXPECT_EQ(part.shape(), (Shape{2, 3, 2, 1}));
  EXPECT_TRUE(equal(part, x.index({"...", " 1 : : 2", kNewAxis})).get());
  for (const char* text : {"", "1", "a:", "1:2:3:4", "1.5:"}) {
    EXPECT_TRUE(throws(invalid_argument, {"index", text}, [&] { x.index({std::string_view(text)}); }));
  }
  EXPECT_TRUE(throws(invalid_argument, {"index", "masked_select"}, [&] { x.index({x.gt(3)}); }));
}

using Assignment = BackendTest;

TEST_P(Assignment, IntoAnUnsharedTensorNeedsNoSecondBuffer) {
  const Tensor table = seeded(1, {4096, 64}), row = seeded(2, 64);
  const auto assign = [&](int i) {
    table.index_put_({i}, table[i + 1] + row);
    table.index_put_({Slice{i + 9, i + 15, 2}, 3}, 7);
    table.index_put_({tensor({i + 20, i + 40})}, row);
  };
  for (int i = 0; i < 3; ++i) assign(i);
  EXPECT_TRUE(equal(table[41], row).get());
  device_.synchronize().get();
  if (!device_.engine().traits().in_place || !device_.engine().traits().scatter) return;
  EXPECT_LT(device_.memory().peak_bytes, 4096 * 64 * sizeof(float) * 5 / 4);
}

TEST_P(Assignment, RowsThatWereReadDoNotKeepTheirVersionsOfTheTensor) {
  constexpr int64_t kRows = 64;
  const Tensor table = zeros({kRows, 256});
  std::vector<Tensor> held;
  for (int64_t i = 1; i < kRows; ++i) {
    held.push_back(i % 2 == 0 ? table[i - 1] : table.select(0, i - 1));
    table.index_put_({i}, held.back() + 1);
  }
  EXPECT_EQ(table[-1][0].item<float>(), kRows - 1);
  EXPECT_EQ(held[40][0].item<float>(), 40);
  EXPECT_LT(device_.memory().peak_bytes, 6 * table.numel() * sizeof(float));
}

TEST_P(Assignment, ChangesViewsAndLeavesPendingWorkAlone) {
  const Tensor x = tensor({1.0F, 2.0F, 3.0F});
  const Tensor view = x.narrow(0, 0, 2), pending = x * 2;
  x.index_put_({0}, 9);
  x.index_put_({"1:"}, x.index({":-1"}));
  EXPECT_EQ(x.to_vector<float>(), (Floats{9, 9, 2}));
  EXPECT_EQ(view.to_vector<float>(), (Floats{9, 9}));
  EXPECT_EQ(pending.to_vector<float>(), (Floats{2, 4, 6}));
}

TEST_P(Assignment, AnIndexOutOfRangeFailsTheRead) {
  const Tensor x = zeros(3);
  x.index_put_({tensor({0, -4})}, 1);
  EXPECT_TRUE(throws(ErrorKind::out_of_range, {"index_put_", "-4", "size 3"}, [&] { x.to_vector<float>(); }));
}

INSTANTIATE_TEST_SUITE_P(, Assignment, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(WrongValues, FailTheReadAndNameTheRule) {
  const Tensor bad = tensor({0.5F, -1.0F});
  const auto fails = [](const char* op, const char* rule, const Tensor& result) {
    return throws(invalid_argument, {op, rule}, [&] { result.to_vector<float>(); });
  };
  EXPECT_TRUE(fails("bernoulli", "from 0 to 1", bernoulli(bad)));
  EXPECT_TRUE(fails("normal", "negative", normal(0, bad)));
  EXPECT_TRUE(fails("multinomial", "negative", multinomial(bad, 1)));
  EXPECT_TRUE(fails("multinomial", "all zero", multinomial(zeros(3), 2, true)));
  EXPECT_TRUE(fails("binary_cross_entropy", "from 0 to 1", binary_cross_entropy(bad, ones(2))));
  EXPECT_TRUE(fails("repeat_interleave", "add up", repeat_interleave(bad, tensor({1, 2}), 0, 4)));
  EXPECT_TRUE(throws(invalid_argument, {"one_hot", "num_classes"}, [&] { one_hot(bad.argsort()); }));
}

TEST(Printing, LooksAsInPyTorch) {
  const auto text = [](const Tensor& x) { return (std::ostringstream() << x).str(); };
  EXPECT_EQ(text(tensor(Floats{1, -2.5, 30, NAN}, {2, 2})),
            "tensor([[ 1.0000, -2.5000],\n        [30.0000,     nan]])");
  EXPECT_EQ(text(ones(2, {.requires_grad = true})), "tensor([1., 1.], requires_grad=true)");
  EXPECT_EQ(text(ones({}, {.requires_grad = true}).exp()), "tensor(2.7183, grad_fn=exp)");
  EXPECT_EQ(text(tensor({1e-5F, 2.0F})), "tensor([1.0000e-05, 2.0000e+00])");
  EXPECT_EQ(text(arange(4).reshape({2, 1, 2}).gt(0)), "tensor([[[false,  true]],\n\n        [[ true,  true]]])");
  EXPECT_EQ(text(zeros({0, 3}, {DType::int32})), "tensor([], shape=[0, 3], dtype=int32)");
  EXPECT_EQ(text(arange(2000)), "tensor([   0,    1,    2,  ..., 1997, 1998, 1999], shape=[2000])");
  EXPECT_EQ(text(arange(20)),
            "tensor([ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 16, 17,\n        18, 19])");
  EXPECT_EQ(full(1, 0.125).format(2).get(), "tensor([0.12])");
}

using Precision = BackendTest;

TEST_P(Precision, TheGradientsOfOneIdAddUpExactly) {
  const Tensor table = ones({4, 2}, {.requires_grad = true});
  embedding(full({100000}, 1, {.dtype = DType::int32}), table).sum().backward();
  EXPECT_EQ(values(table.grad()), (Floats{0, 0, 100000, 100000, 0, 0, 0, 0}));
}

TEST_P(Precision, LargeAnglesKeepTheirCosine) {
  const Floats cosines = values(tensor({1000.0F, 10000.0F}).cos());
  EXPECT_NEAR(cosines[0], 0.562379, 1e-3);
  EXPECT_NEAR(cosines[1], -0.952155, 1e-3);
}

TEST_P(Precision, AWholeQuotientIsNotTruncatedToTheOneBelow) {
  const Tensor n = arange(1, 1001).to(DType::float32);
  EXPECT_EQ(values(div(n * 3, n, "trunc")), Floats(1000, 3));
  EXPECT_EQ(values(div(n * 41, 41, "trunc")), values(n));
}

INSTANTIATE_TEST_SUITE_P(, Precision, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(AMillionElements, AreSortedSummedAndEmbedded) {
  constexpr int64_t kCount = 1'000'000;
  const Tensor order = randperm(kCount), table = ones({1000, 1}, {.requires_grad = true});
  EXPECT_TRUE(equal(order.sort().values, arange(kCount)).get());
  EXPECT_TRUE(equal(ones_like(order).cumsum(0), arange(1, kCount + 1)).get());
  embedding(order.remainder(1000), table).sum().backward();
  EXPECT_TRUE(equal(table.grad(), full_like(table, 1000)).get());
}

}  // namespace
}  // namespace everygrad::testing
