// The CPU's products of bfloat16 and int8 against float32's. On a CPU with no dot products, they test the widening.
#include <hwy/targets.h>

#include <array>
#include <cmath>

#include "autograd/variable.h"
#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "graph/quantized.h"
#include "ops/common.h"
#include "support/backends.h"

namespace everygrad::testing {
namespace {

/// Opens the CPU. One of Intel's that has the instructions of Zen 4 passes for that, so it runs the bfloat16 kernel.
Device open_with_every_kernel(int threads) {
#if defined(HWY_AVX3_ZEN4) && defined(HWY_AVX3_SPR)
  const int64_t targets = hwy::SupportedTargets();
  if ((targets & HWY_AVX3_SPR) != 0) hwy::SetSupportedTargetsForTest(targets | HWY_AVX3_ZEN4);
#endif
  Device device = graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = threads}, {});
  hwy::SetSupportedTargetsForTest(0);
  return device;
}

/// Returns the product's float32 sums, which no rounding hides an error in.
Tensor sums_of(const Tensor& left, const Tensor& right) {
  return ops::batched_product(left, right, backend::Triangle::none, DType::float32);
}

/// Returns a float32 array with the same values, as a product reads them.
Tensor widened(const Tensor& tensor) {
  return everygrad::tensor(tensor.to(DType::float32).to_vector<float>(), tensor.shape());
}

Tensor int8_weight(const Shape& shape) {
  return autograd::wrap(graph::quantize(autograd::value_of(randn(shape)), backend::Quantization::int8));
}

class DotKernels : public ::testing::Test {
 protected:
  DefaultDevice use_{open_with_every_kernel(2)};
};

TEST_F(DotKernels, Bfloat16MatchesFloat32InEveryLayout) {
  for (const auto& [rows, depth, columns] : {std::array<int64_t, 3>{67, 333, 65}, {3, 35, 9}, {13, 700, 175}}) {
    for (const int transposes : {0, 1, 2, 3}) {
      // A NaN lies beside each operand, so that reading past an odd k would show.
      const auto operand = [](int64_t height, int64_t width, bool transposed) {
        const Shape stored = transposed ? Shape{width, height} : Shape{height, width};
        const Tensor whole = pad(randn(stored), {0, 1, 0, 1}, "constant", NAN).to(DType::bfloat16);
        const Tensor part = whole.narrow(0, 0, stored[0]).narrow(1, 0, stored[1]);
        return transposed ? part.t() : part;
      };
      const Tensor left = operand(rows, depth, (transposes & 1) != 0);
      const Tensor right = operand(depth, columns, (transposes & 2) != 0);
      EXPECT_TRUE(allclose(sums_of(left, right), matmul(widened(left), widened(right)), 1e-5, 1e-4).get())
          << rows << "x" << depth << "x" << columns << " with transposes " << transposes;
    }
  }
}

TEST_F(DotKernels, Int8IsWithinItsBound) {
  for (const DType dtype : {DType::float16, DType::bfloat16}) {
    for (const auto& [rows, depth, columns] : {std::array<int64_t, 3>{67, 352, 65}, {3, 32, 9}, {13, 2112, 175}}) {
      // The rows differ widely in size, and the first is zero.
      const Tensor left = (randn({rows, depth}) * arange(rows).unsqueeze(1).square()).to(dtype);
      const Tensor weight = int8_weight({columns, depth});
      const Tensor error = sums_of(left, weight.t()) - linear(widened(left), widened(weight));
      // Errors of up to 2^-16 of a block's largest add up as a random walk.
      const Tensor bound = widened(left).abs().amax(1, true) * (0x1p-16 * 4 * std::sqrt(depth));
      EXPECT_TRUE(le(error.abs(), bound).all().item<bool>()) << rows << "x" << depth << "x" << columns;
    }
  }
}

TEST_F(DotKernels, Int8KeepsWhatIsNotFiniteToItsRow) {
  const Tensor left = randn({4, 64}).to(DType::float16);
  left.index_put_({1, 40}, INFINITY);
  left.index_put_({2, 3}, NAN);
  const Tensor finite = sums_of(left, int8_weight({20, 64}).t()).isfinite().sum(1);
  EXPECT_EQ(finite.to_vector<int32_t>(), (std::vector{20, 0, 0, 20}));
}

TEST(DotKernelThreads, DoNotChangeTheResult) {
  const auto products = [](int threads) {
    const DefaultDevice use(open_with_every_kernel(threads));
    manual_seed(1);
    const Tensor left = randn({150, 640}).to(DType::bfloat16), right = randn({640, 200}).to(DType::bfloat16);
    return cat({sums_of(left, right), sums_of(left, int8_weight({200, 640}).t())}).to_vector<float>();
  };
  EXPECT_TRUE(products(1) == products(5));
}

}  // namespace
}  // namespace everygrad::testing
