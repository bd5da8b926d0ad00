// Each distribution's formulas agree with its own samples, and one value of each with PyTorch's.
#include <cmath>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using namespace distributions;
using Shared = std::shared_ptr<Distribution>;

constexpr int64_t kSamples = 40'000;

struct Case {
  std::string name;
  /// Makes a distribution whose parameters grow with `x`, which is near 1.
  std::function<Shared(const Tensor& x)> make;
  /// PyTorch's entropy at an `x` of 1.
  double entropy;
  bool is_discrete = false;
};

void PrintTo(const Case& a_case, std::ostream* out) { *out << a_case.name; }

std::vector<Case> cases() {
  using std::make_shared;
  const auto weights = [](const Tensor& x) { return stack({x * 0.5, x * x * 2, ones({}) * 3}); };
  return {
      {"Normal", [](const Tensor& x) { return make_shared<Normal>(x, x * 2); }, 2.112086},
      {"Laplace", [](const Tensor& x) { return make_shared<Laplace>(x, x * 2); }, 2.386294},
      {"Uniform", [](const Tensor& x) { return make_shared<Uniform>(-x, x * 2); }, 1.098612},
      {"Exponential", [](const Tensor& x) { return make_shared<Exponential>(x * 2); }, 0.306853},
      {"Gamma", [](const Tensor& x) { return make_shared<Gamma>(x * 3, 2); }, 1.154431},
      {"SmallGamma", [](const Tensor& x) { return make_shared<Gamma>(x * 0.5, 2); }, -0.602537},
      {"Beta", [](const Tensor& x) { return make_shared<Beta>(x * 2, 3); }, -0.234907},
      {"Dirichlet", [=](const Tensor& x) { return make_shared<Dirichlet>(weights(x)); }, -1.914677},
      {"MultivariateNormal",
       [=](const Tensor& x) {
         return make_shared<MultivariateNormal>(weights(x), CovarianceOptions{eye(3) * x + 0.5});
       },
       4.714961},
      {"Independent", [=](const Tensor& x) { return make_shared<Independent>(make_shared<Normal>(weights(x), x), 1); },
       4.256816},
      {"Bernoulli", [](const Tensor& x) { return make_shared<Bernoulli>(ProbabilityOptions{x * 0.3}); }, 0.610864,
       true},
      {"Categorical", [=](const Tensor& x) { return make_shared<Categorical>(ProbabilityOptions{weights(x)}); },
       0.916465, true},
  };
}

/// Succeeds if the mean of `samples` is within five standard errors of `expected`.
::testing::AssertionResult averages(const Tensor& samples, const Tensor& expected) {
  const Tensor gap = (samples.mean(0) - expected).abs(), bound = samples.std(0) * (5 / std::sqrt(kSamples)) + 1e-4;
  if (gap.le(bound).all().item<bool>()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << samples.mean(0) << " is not " << expected;
}

class Distributions : public ::testing::TestWithParam<Case> {
  void SetUp() override { manual_seed(1); }
  DefaultDevice use_{shared_device("cpu")};
};
INSTANTIATE_TEST_SUITE_P(Each, Distributions, ::testing::ValuesIn(cases()), ::testing::PrintToStringParamName());

TEST_P(Distributions, SamplesHaveTheMomentsTheEntropyAndTheDivergence) {
  const Shared p = GetParam().make(ones({})), q = GetParam().make(ones({}) * 1.3);
  const Tensor samples = p->sample({kSamples}), log_p = p->log_prob(samples);
  EXPECT_NEAR(p->entropy().item<double>(), GetParam().entropy, 1e-4);
  EXPECT_TRUE(averages(-log_p, p->entropy()));
  EXPECT_TRUE(averages(log_p - q->log_prob(samples), kl_divergence(*p, *q)));
  if (GetParam().name == "Categorical") return;
  EXPECT_TRUE(averages(samples, p->mean()));
  EXPECT_TRUE(averages((samples - p->mean()).square(), p->variance()));
}

TEST_P(Distributions, ReparameterisedSamplesHaveTheGradientOfTheMoments) {
  const Tensor x = ones({}).requires_grad_();
  const Shared p = GetParam().make(x);
  EXPECT_FALSE(p->sample().requires_grad());
  if (GetParam().is_discrete) {
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"rsample"}, [&] { p->rsample(); }));
    return;
  }
  const auto slope = [&](const Tensor& y) { return autograd::grad(y, x, {.retain_graph = true})[0].item<double>(); };
  const double exact = slope((p->variance() + p->mean().square()).sum());
  EXPECT_NEAR(slope(p->rsample({kSamples}).square().mean(0).sum()), exact, 0.06 * std::abs(exact) + 0.005);
}

TEST(Distribution, AParameterOrAValueOutOfRangeFailsItsRead) {
  const auto fails = [](const std::function<Tensor()>& make) {
    return throws(ErrorKind::invalid_argument, {}, [&] { make().item<double>(); });
  };
  EXPECT_TRUE(fails([] { return Normal(0, -ones({})).sample(); }));
  EXPECT_TRUE(fails([] { return Exponential(1).log_prob(-ones({})); }));
  EXPECT_TRUE(fails([] { return Bernoulli({.probs = ones({}) * 2}).sample(); }));
  EXPECT_TRUE(fails([] { return kl_divergence(Normal(0, 1), Laplace(0, 1)); }));
}

}  // namespace
}  // namespace everygrad::testing
