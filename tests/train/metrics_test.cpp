// The metrics, on small cases that can be counted by eye.
#include <cmath>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using Metrics = BackendTest;

TEST_P(Metrics, CountClassesOverBatchesAndPassOverIgnoredTargets) {
  train::Metrics metrics({"accuracy", "top2_accuracy", "precision", "recall", "f1", "confusion_matrix", "perplexity"});
  // The predictions are 0, 1, 1 and then 2, 0, 1. The fourth class never occurs.
  metrics.update(full({}, 1), tensor({3.0, 2.0, 1.0, 0.0, 2.0, 3.0, 1.0, 0.0, 1.0, 3.0, 2.0, 0.0}).view({3, 4}),
                 tensor({0, 0, 1}));
  metrics.update(full({}, 6), tensor({1.0, 2.0, 3.0, 0.0, 3.0, 2.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0}).view({3, 4}),
                 tensor({2, 2, -100}));
  const auto [values, confusion] = metrics.compute().get();
  const Numbers expected{{"loss", 3},
                         {"perplexity", std::exp(3)},
                         {"accuracy", 0.6},
                         {"top2_accuracy", 0.8},
                         {"precision", 2.0 / 3},
                         {"recall", 2.0 / 3},
                         {"f1", (0.5 + 2.0 / 3 + 2.0 / 3) / 3}};
  ASSERT_EQ(values.size(), expected.size());
  for (const auto& [name, value] : expected) EXPECT_NEAR(values.at(name), value, 1e-6) << name;
  EXPECT_EQ(confusion, (std::vector<std::vector<int64_t>>{{1, 1, 0, 0}, {0, 1, 0, 0}, {1, 0, 1, 0}, {0, 0, 0, 0}}));
  metrics.reset();
  EXPECT_TRUE(metrics.compute().get().values.empty());
}

TEST_P(Metrics, TakeSequencesSingleLogitsAndNumbers) {
  const auto value = [](const char* name, const Tensor& output, const Tensor& target) {
    train::Metrics metrics({name});
    metrics.update({}, output, target);
    return metrics.compute().get().values.at(name);
  };
  EXPECT_EQ(value("accuracy", tensor({1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0}).view({1, 2, 4}),
                  tensor({0, 1, 0, 0}).view({1, 4})),
            0.75);
  EXPECT_EQ(value("accuracy", tensor({2.0, -1.0, 0.5, -3.0}).view({4, 1}), tensor({1.0, 0.0, 0.0, 0.0})), 0.75);
  EXPECT_EQ(value("mae", tensor({1.0, 5.0}).view({2, 1}), tensor({2.0, 3.0})), 1.5);
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"[2, 3]", "[3]"}, [&] { value("f1", ones({2, 3}), tensor({0, 1, 2})); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"\"acuracy\""}, [] { train::Metrics({"acuracy"}); }));
}

INSTANTIATE_TEST_SUITE_P(, Metrics, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace everygrad::testing
