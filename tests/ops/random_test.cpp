// Random numbers: their statistics, to five standard errors, and their equality on every backend.
#include <algorithm>
#include <cmath>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

constexpr int64_t kCount = 400000;
const double kError = 5 / std::sqrt(kCount);

double average(const Tensor& x) { return x.to(DType::float32).mean().item<double>(); }

/// The largest distance between the sample's distribution function and `expected`.
double kolmogorov_distance(const Tensor& sample, double (*expected)(double)) {
  std::vector<double> values = sample.to_vector<double>();
  std::ranges::sort(values);
  double distance = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    distance = std::max(distance, std::abs(expected(values[i]) - static_cast<double>(i) / kCount));
  }
  return distance;
}

class Random : public ::testing::Test {
 protected:
  Random() { manual_seed(7); }
};

TEST_F(Random, UniformAndNormalHaveTheirDistributions) {
  EXPECT_LT(kolmogorov_distance(rand({kCount}), [](double x) { return x; }), kError / 2);
  const Tensor normal = randn({kCount});
  EXPECT_LT(kolmogorov_distance(normal, [](double x) { return std::erfc(-x / std::sqrt(2)) / 2; }), kError / 2);
  EXPECT_NEAR(average(normal.pow(4)), 3, kError * std::sqrt(96));
  EXPECT_NEAR(normal.abs().max().item<double>(), 5, 1);
}

TEST_F(Random, IntegersAreEvenAndUseEveryBit) {
  const Tensor dice = randint(1, 7, {kCount});
  for (int face = 1; face <= 6; ++face) EXPECT_NEAR(average(dice.eq(face)), 1.0 / 6, kError * 0.4);
  const Tensor wide = randint(-2000000000, 2000000000, {kCount});
  EXPECT_NEAR(average(wide.lt(-1000000000)), 0.25, kError / 2);
  EXPECT_NEAR(average(wide - wide.div(2, "floor") * 2), 0.5, kError / 2);
}

TEST_F(Random, NeighboursCallsAndSeedsAreIndependent) {
  const Tensor first = randn({kCount}), second = randn({kCount});
  manual_seed(8);
  const Tensor other_seed = randn({kCount});
  EXPECT_NEAR(average(first * second), 0, kError);
  EXPECT_NEAR(average(first * other_seed), 0, kError);
  EXPECT_NEAR(average(second * other_seed), 0, kError);
  for (int64_t lag : {1, 2, 16, 512}) {
    EXPECT_NEAR(average(first.narrow(0, 0, kCount - lag) * first.narrow(0, lag, kCount - lag)), 0, kError) << lag;
  }
}

TEST_F(Random, TheGeneratorsStateRepeatsTheStream) {
  const Tensor first = rand({5});
  const Generator saved = default_generator();
  const Tensor second = rand({5});
  default_generator() = saved;
  EXPECT_EQ(rand({5}).to_vector<float>(), second.to_vector<float>());
  manual_seed(7);
  EXPECT_EQ(rand({5}).to_vector<float>(), first.to_vector<float>());
}

using RandomOnBackend = BackendTest;

TEST_P(RandomOnBackend, OneSeedGivesTheReferencesNumbers) {
  const auto draw = [] {
    manual_seed(11);
    return std::vector{rand({37, 41}), randint(-5, 1000, {1031}), dropout(ones({41, 37}).t(), 0.5),
                       dropout(arange(1517).reshape({41, 37}).t().ge(0) * 1.0, 0.5), randn({1031})};
  };
  const std::vector<Tensor> actual = draw();
  const DefaultDevice use(shared_device("reference"));
  const std::vector<Tensor> expected = draw();
  for (size_t i = 0; i < actual.size(); ++i) {
    const bool rounded = i + 1 == actual.size();
    EXPECT_TRUE(matches(actual[i], summarize(expected[i]), rounded ? GetParam().tolerance : 0)) << i;
  }
}

TEST_P(RandomOnBackend, ViewsOfARandomTensorSeeItsValues) {
  manual_seed(3);
  const std::vector<float> stored = rand({7, 5}).to_vector<float>();
  manual_seed(3);
  const std::vector<float> column = (rand({7, 5}).t().flip(1).select(0, 2) * 1).to_vector<float>();
  for (size_t i = 0; i < 7; ++i) EXPECT_EQ(column[i], stored[(6 - i) * 5 + 2]);
}

TEST_P(RandomOnBackend, DropoutsGradientUsesItsMask) {
  const Tensor x = ones({37, 41}, {.requires_grad = true}), y = dropout(x.t(), 0.3);
  const std::vector<float> forward = y.t().to_vector<float>();
  y.sum().backward();
  EXPECT_EQ(x.grad().to_vector<float>(), forward);
}

INSTANTIATE_TEST_SUITE_P(, RandomOnBackend, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace everygrad::testing
