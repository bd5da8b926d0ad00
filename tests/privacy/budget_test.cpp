// Differential privacy for each site: the clipping, the noise, the accountant, and what is withheld.
#include <cmath>

#include "support/errors.h"
#include "support/sites.h"

namespace everygrad::testing {
namespace {

using namespace distributed;

class Budget : public Sites, public ::testing::WithParamInterface<bool> {};
INSTANTIATE_TEST_SUITE_P(, Budget, ::testing::Bool(), [](const auto& of) { return of.param ? "secure" : "central"; });

TEST_P(Budget, TheNoiseHasItsScale) {
  start(
      {.rounds = 1, .min_workers = 8, .max_update_norm = 3, .secure = GetParam(), .epsilon = 5, .noise_multiplier = 2});
  for (int i = 0; i < 8; ++i) add(zeros({kWidth}));
  ASSERT_TRUE(net_.run());
  // In a secure sum, any four of the workers have added enough noise, and there are eight.
  const double expected = 2.0 * 3 / 8 * (GetParam() ? std::sqrt(2) : 1);
  EXPECT_NEAR(moved().std().item<double>() / expected, 1, 6 / std::sqrt(2 * kWidth));
  EXPECT_NEAR(moved().mean().item<double>() / expected, 0, 6 / std::sqrt(kWidth));
}

TEST_P(Budget, UpdatesAreClippedAndWeighTheSame) {
  start({.rounds = 1, .min_workers = 2, .secure = GetParam(), .epsilon = 1000, .noise_multiplier = 0.1});
  const Tensor first = arange(kWidth).eq(0).to(DType::float32);
  add(first * 500, 1000);
  add(first.roll(1) * 0.8, 2);
  ASSERT_TRUE(net_.run());
  EXPECT_NEAR(moved()[0].item<double>(), 0.5, 0.4);
  EXPECT_NEAR(moved()[1].item<double>(), 0.4, 0.39);
}

TEST_P(Budget, EndsTheRunAndSurvivesACrash) {
  const CoordinatorOptions options{
      .min_workers = 2, .storage = in_memory(files_), .secure = GetParam(), .epsilon = 3, .noise_multiplier = 4};
  ASSERT_LT(privacy::epsilon(4, 1, 7), 3);
  ASSERT_GT(privacy::epsilon(4, 1, 8), 3);
  EXPECT_EQ(start(options).summary().total_steps, 7);
  for (int i = 0; i < 2; ++i) add(ones({kWidth}));
  ASSERT_TRUE(net_.run_until([&] { return net_.coordinator().summary().round == 3; }));

  CoordinatorOptions careless = options;
  careless.epsilon.reset();
  careless.noise_multiplier.reset();
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"another run"}, [&] { start(careless).advance(); }));
  // The third round's weights were never saved, but they were released.
  start(options).advance();
  EXPECT_EQ(net_.coordinator().summary().round, 2);
  EXPECT_EQ(net_.coordinator().summary().epsilon, privacy::epsilon(4, 1, 3));
  ASSERT_TRUE(net_.run());
  const Summary summary = net_.coordinator().summary();
  EXPECT_EQ(net_.events("round").size(), 7);
  EXPECT_EQ(summary.epsilon, privacy::epsilon(4, 1, 7));
  EXPECT_EQ(summary.guarantee.starts_with("against the coordinator"), GetParam());
}

TEST_P(Budget, ALongerRunAfterAResumeGetsNoMoreOfIt) {
  CoordinatorOptions options{
      .rounds = 2, .min_workers = 2, .storage = in_memory(files_), .secure = GetParam(), .epsilon = 2};
  start(options);
  for (int i = 0; i < 2; ++i) add(ones({kWidth}));
  ASSERT_TRUE(net_.run());
  EXPECT_NEAR(net_.coordinator().summary().epsilon.value(), 2, 1e-3);
  options.rounds = 50;
  start(options).advance();
  EXPECT_EQ(net_.coordinator().summary().status, "finished");
}

TEST_P(Budget, NoLossAndNoSizeLeavesAWorker) {
  std::string heard;
  net_.on_message = [&](Simulation::Node& /*node*/, bool is_from_worker, const io::Bytes& message) {
    if (is_from_worker) heard += io::as_text(message);
  };
  const Coordinator& coordinator = start({.encoding = "int8", .min_workers = 2, .secure = GetParam(), .epsilon = 2});
  for (int i = 0; i < 2; ++i) add(zeros({kWidth}), 1234);
  ASSERT_TRUE(net_.run());
  for (const double secret : {1234.0, 2048.0, 5.0})
    EXPECT_EQ(heard.find({reinterpret_cast<const char*>(&secret), sizeof secret}), heard.npos) << secret;
  const Event round = net_.events("round").at(0);
  EXPECT_FALSE(round.metrics.contains("loss") || round.metrics.contains("samples"));
  EXPECT_EQ(round.reason, coordinator.summary().guarantee);
  EXPECT_TRUE(coordinator.history().empty());
  EXPECT_NE(coordinator.terms().value().privacy.find(round.reason), std::string::npos);
}

class BudgetGuards : public Sites {};

TEST_F(BudgetGuards, AWorkerKeepsItsOwnAccountAgainstACoordinatorThatForgets) {
  const CoordinatorOptions options{.rounds = 3, .min_workers = 2, .secure = true, .epsilon = 2};
  start(options);
  for (int i = 0; i < 2; ++i) add(ones({kWidth}));
  ASSERT_TRUE(net_.run_until([&] { return net_.coordinator().summary().round == 2; }));
  start(options);
  wait(30);
  const Summary summary = net_.coordinator().summary();
  EXPECT_EQ(concat(summary.round, " ", summary.status), "1 waiting");
  EXPECT_EQ(sites_.front().node->failure, "this worker has spent its budget of privacy");
}

TEST_F(BudgetGuards, OptionsThatWouldEscapeItAreRefused) {
  const auto refuses = [&](const CoordinatorOptions& options, const char* words) {
    return throws(ErrorKind::invalid_argument, {words}, [&] { start(options); });
  };
  EXPECT_TRUE(refuses({.epsilon = 1, .validation_split = 0.1}, "would escape"));
  EXPECT_TRUE(refuses({.epsilon = 1, .aggregate = "median"}, "summed"));
  EXPECT_TRUE(refuses({.epsilon = 1, .noise_multiplier = 0.5}, "one round would spend more"));
  EXPECT_TRUE(refuses({.epsilon = NAN}, "positive"));
  EXPECT_TRUE(refuses({.secure = true, .threshold = 0.4}, "threshold"));
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"federated"}, [] { Coordinator({.mode = "local", .secure = true}); }));
}

class PrivateBuffers : public Distributed {};

TEST_F(PrivateBuffers, ABatchNormThatLearnsIsRefused) {
  net_.start({.mode = "federated", .model = side(true).net.model, .min_workers = 1, .epsilon = 3});
  const Simulation::Node& node = add_worker(0, &samples_, true);
  ASSERT_TRUE(net_.run_until([&] { return node.is_gone; }));
  EXPECT_NE(node.failure.find("group norm"), std::string::npos) << node.failure;
}

}  // namespace
}  // namespace everygrad::testing
