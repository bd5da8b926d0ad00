// The cases in which 16-bit floats go wrong if an op counts, sums or keeps a constant in them.
#include <cmath>

#include "base/dtype.h"
#include "everygrad/autograd.h"
#include "everygrad/functional.h"
#include "everygrad/nn/init.h"
#include "everygrad/nn/layers.h"
#include "everygrad/nn/utils.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "everygrad/random.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

class Half : public ::testing::TestWithParam<DType> {
 protected:
  Tensor filled(const Shape& shape, double value, bool requires_grad = false) const {
    return full(shape, value, {dtype_, {}, requires_grad});
  }

  /// Expects every element of `tensor` to be `value`, rounded to the test's dtype.
  void expect_all(const Tensor& tensor, double value) const {
    EXPECT_EQ(tensor.dtype(), dtype_);
    EXPECT_EQ(tensor.min().item<float>(), round_to(dtype_, value));
    EXPECT_EQ(tensor.max().item<float>(), round_to(dtype_, value));
  }

  DType dtype_ = GetParam();
  DefaultDevice use_{shared_device("cpu")};
};

INSTANTIATE_TEST_SUITE_P(, Half, ::testing::Values(DType::float16, DType::bfloat16),
                         [](const auto& info) { return std::string(to_string(info.param)); });

TEST_P(Half, FusedOpsRoundAsSeparateOnesDo) {
  const Tensor one = filled(9, 1);
  expect_all((one + 0x1p-12) - 1, 0);
  expect_all(one.addcmul(one, filled(9, 0x1p-12)).sub(1), 0);
  // One op rounds once, so 1 + 2^-12 is never formed here.
  expect_all(filled(9, -4096).add(one, 4097), 1);
}

TEST_P(Half, LongSumsAndLargeCountsAreExact) {
  constexpr int64_t kCount = 1 << 17;
  const Tensor x = filled(kCount, 2, true);
  expect_all(x.mean(), 2);
  expect_all((x / 8).sum(), kCount / 4.0);
  expect_all((x / 8).cumsum(0)[-1], kCount / 4.0);
  expect_all(x.norm(), 2 * std::sqrt(kCount));
  expect_all(avg_pool1d(x.reshape({1, -1}), kCount), 2);
  expect_all(mse_loss(x, x * 2), 4);
  expect_all(cat({x, -x}).mul(512).std({}, 0), 1024);
  x.amax().backward();
  expect_all(x.grad(), 1.0 / kCount);

  const Tensor bias = filled(1, 0, true);
  (filled(4096, 1) + bias).backward(filled(4096, 1));
  expect_all(bias.grad(), 4096);
  const Tensor table = filled({2, 3}, 0, true);
  embedding(zeros(4096, {DType::int32}), table).backward(filled({4096, 3}, 1));
  expect_all(table.grad()[0], 4096);
}

TEST_P(Half, LargeValuesOverflowOnlyIfTheResultDoes) {
  const Tensor logits = tensor({32768.0, -32768.0, 32768.0, 0.0}, {dtype_}).reshape({2, 2});
  expect_all(cross_entropy(logits, tensor({1, 0})), 32768);
  expect_all(logits.softmax(1).select(1, 0), 1);
  expect_all(logits.logsumexp(1), 32768);
  const Tensor large = filled({2, 64}, 1024);
  expect_all(rms_norm(large, 64), 1);
  expect_all(layer_norm(cat({large, -large}, 1), 128).abs(), 1);
  expect_all(normalize(large), 0.125);
  expect_all(cosine_similarity(large, large), 1);
  expect_all(addmm(filled(2, 0), large, large.t(), 1, 0x1p-16), 1024);
  expect_all(lerp(filled(2, -49152), filled(2, 49152), 0.5), 0);
  expect_all(gelu(large, "tanh"), 1024);
  expect_all(filled(2, 0x1p-10) * full({}, 65536), 64);
  expect_all(large / full({}, 1 << 20, {DType::int32}), 0x1p-10);
}

TEST_P(Half, TinyEpsilonsDoNotVanish) {
  const Tensor zero = filled({2, 4}, 0);
  expect_all(normalize(zero), 0);
  expect_all(cosine_similarity(zero, zero), 0);
  expect_all(layer_norm(zero, 4, {.eps = 1e-12}), 0);
  expect_all(rms_norm(zero, 4, {}, 1e-12), 0);
  expect_all(binary_cross_entropy(zero, zero + 1), 100);
}

TEST_P(Half, ANumberThatDoesNotFitIsAnErrorWhereItWouldBeStored) {
  const double large = dtype_info(dtype_).highest * 1.003;
  const Tensor x = filled(2, 1), mask = ones(2, {DType::boolean});
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"full: ", "does not fit"}, [&] { filled(2, large); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"fill_: ", "does not fit"}, [&] { x.fill_(large); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"does not fit"}, [&] { x.masked_fill(mask, -large); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"randperm: "}, [&] { randperm(2050, {dtype_}); }));
  expect_all(x.masked_fill(mask, -INFINITY), -INFINITY);
  expect_all(where(mask, large, x), INFINITY);
  expect_all(tensor({large}, {dtype_}), INFINITY);
  expect_all(filled(2, INFINITY).nan_to_num(), dtype_info(dtype_).highest);
}

TEST_P(Half, FactoriesRoundOnce) {
  const auto floats = [](const Tensor& tensor) { return tensor.to_vector<float>(); };
  EXPECT_EQ(floats(arange(3, 5000, 0.7, {dtype_})), floats(arange(3, 5000, 0.7).to(dtype_)));
  EXPECT_EQ(floats(linspace(-1, 9, 5000, {dtype_})), floats(linspace(-1, 9, 5000).to(dtype_)));
  manual_seed(1);
  const Tensor drawn = normal(3, 2, 5000, {dtype_});
  manual_seed(1);
  EXPECT_EQ(floats(drawn), floats(normal(3, 2, 5000).to(dtype_)));
}

TEST_P(Half, UniformDrawsStayBelowTheirEnd) {
  manual_seed(0);
  for (const Tensor& drawn :
       {rand(50000, {dtype_}), rand_like(filled(50000, 0)), filled(50000, 0).uniform_(2, 3) - 2}) {
    EXPECT_EQ(drawn.dtype(), dtype_);
    EXPECT_GE(drawn.min().item<float>(), 0);
    EXPECT_LT(drawn.max().item<float>(), 1);
    EXPECT_NEAR(drawn.mean().item<float>(), 0.5, 0.02);
  }
  const Tensor truncated = nn::init::trunc_normal_(filled(50000, 0), 0, 0.02);
  EXPECT_LT(truncated.abs().max().item<float>(), 0.15);
}

TEST_P(Half, BatchNormKeepsFloat32WeightsAndStatistics) {
  nn::BatchNorm1d layer(3), exact(3);
  const Tensor x = (seeded(1, {50, 3}) * 300).to(dtype_).requires_grad_();
  const Tensor y = layer.forward(x), expected = exact.forward(x.detach().to(DType::float32));
  EXPECT_EQ(y.to_vector<float>(), expected.to(dtype_).to_vector<float>());
  EXPECT_EQ(layer.running_var.to_vector<float>(), exact.running_var.to_vector<float>());
  y.backward(y.detach());
  EXPECT_EQ(y.dtype(), dtype_);
  EXPECT_EQ(x.grad().dtype(), dtype_);
  EXPECT_EQ(layer.weight.grad().dtype(), DType::float32);
  layer.eval();
  EXPECT_EQ(layer.forward(x).dtype(), dtype_);
}

TEST_P(Half, ClippingTakesTheNormInFloat32) {
  const Tensor x = filled(4096, 0, true);
  x.set_grad(filled(4096, 2048));
  EXPECT_EQ(nn::utils::clip_grad_norm_({x}, 64).item<float>(), 131072);
  expect_all(x.grad(), 1);
}

TEST_P(Half, BackwardKeepsNoFloat32Copy) {
  constexpr int64_t kRows = 64, kWidth = 512;
  const Device device = fast_backends()[0].open();
  const DefaultDevice use(device);
  const Tensor labels = zeros(kRows, {DType::int32}), weight = filled(kWidth, 1, true);
  const std::function<Tensor(const Tensor&)> ops[] = {
      [](const Tensor& x) { return gelu(x); },
      [](const Tensor& x) { return silu(x); },
      [](const Tensor& x) { return softmax(x, 1); },
      [](const Tensor& x) { return dropout(x); },
      [&](const Tensor& x) { return layer_norm(x, kWidth, {weight}); },
      [&](const Tensor& x) { return rms_norm(x, kWidth, weight); },
      [&](const Tensor& x) { return batch_norm(x, {}, {}, {.weight = weight, .training = true}); },
      [&](const Tensor& x) { return cross_entropy(x, labels); }};
  const Tensor x = seeded(1, {kRows, kWidth}).to(dtype_).requires_grad_();
  device.synchronize().get();
  const uint64_t before = device.memory().bytes;
  for (const auto& op : ops) {
    const Tensor result = op(x * 2).sum();
    device.synchronize().get();
    EXPECT_LT(device.memory().bytes - before, 3 * kRows * kWidth) << "op " << &op - ops;
  }
}

TEST_P(Half, PrintsItsDtype) {
  EXPECT_EQ(tensor({1.5, -2.0}, {dtype_}).format().get(),
            "tensor([ 1.5000, -2.0000], dtype=" + std::string(to_string(dtype_)) + ")");
}

}  // namespace
}  // namespace everygrad::testing
