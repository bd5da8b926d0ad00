// What a federated run does about a bad worker, about sites that differ, and with its history.
#include "support/sites.h"

namespace everygrad::testing {
namespace {

using namespace distributed;

class Aggregation : public Sites {
 protected:
  /// The round's step for sites of these changes and sizes.
  double step_for(CoordinatorOptions options, std::initializer_list<std::pair<double, int64_t>> sites) {
    net_ = Simulation();
    options.min_workers = sites.size();
    start(options);
    for (const auto& [change, size] : sites) add(full({kWidth}, change), size);
    EXPECT_TRUE(net_.run());
    return moved().mean().item<double>();
  }
};

TEST_F(Aggregation, OrdinarySitesAreWeighedByTheirSizes) {
  EXPECT_NEAR(step_for({}, {{1, 10}, {2, 10}, {1.5, 15}}), 1.5, 1e-5);
  EXPECT_FALSE(net_.events("round")[0].metrics.contains("limited"));
}

TEST_F(Aggregation, NoSiteOutweighsTheOthersInSizeOrInEffect) {
  EXPECT_NEAR(step_for({}, {{1, 10}, {0, 100'000}, {1, 10}}), 0.5, 1e-5);
  EXPECT_NEAR(step_for({}, {{1e6, 10}, {1, 10}, {1, 10}, {1, 10}}), 1.5, 1e-5);
  EXPECT_NEAR(step_for({}, {{1, 10}, {1, 10}, {1e6, 100'000}}), 1, 1e-5);
  EXPECT_EQ(net_.events("round")[0].metrics.at("limited"), 1);
  EXPECT_NEAR(step_for({.aggregate = "mean"}, {{1, 10}, {0, 980}, {1, 10}}), 0.02, 1e-5);
  EXPECT_NEAR(step_for({.max_samples = 30}, {{1, 10}, {0, 980}}), 0.25, 1e-5);
}

TEST_F(Aggregation, RobustMeansIgnoreAnOpponent) {
  EXPECT_NEAR(step_for({.aggregate = "median"}, {{1, 10}, {-1e6, 9999}, {2, 10}, {3, 10}, {9, 10}}), 2, 1e-5);
  EXPECT_NEAR(step_for({.aggregate = "trimmed-mean"}, {{1, 10}, {-1e6, 9999}, {2, 10}, {6, 10}, {9, 10}}), 3, 1e-5);
}

TEST_F(Aggregation, FedProxPullsLocalStepsBack) {
  // The steps are 1, then 1 - 0.5, then 1 - 0.5 * 1.5.
  EXPECT_NEAR(step_for({.local_steps = 3, .proximal_mu = 0.5}, {{1, 10}}), 1.75, 1e-5);
}

TEST_F(Aggregation, HistoryOutlastsAResumeAndWorkersTheFinish) {
  CoordinatorOptions options{.rounds = 4, .min_workers = 1, .storage = in_memory(files_), .validation_split = 0.2};
  start(options);
  add(ones({kWidth}) / kWidth);
  ASSERT_TRUE(net_.run_until([&] { return net_.events("evaluation").size() == 2; }));
  net_.coordinator().cancel();
  ASSERT_TRUE(net_.run_until([&] { return net_.coordinator().done(); }));
  const Coordinator& resumed = start(options);
  ASSERT_TRUE(net_.run());
  std::vector<double> steps;
  for (const Numbers& entry : resumed.history()) steps.push_back(entry.at("step"));
  EXPECT_EQ(steps, (std::vector<double>{1, 1, 2, 2, 3, 3, 4, 4}));
  EXPECT_EQ(resumed.summary().samples, 32);
  EXPECT_EQ(resumed.summary().workers.at(0).name, "site 1");
}

TEST_F(Aggregation, TheSummaryShowsWhoIsWaitedFor) {
  const Coordinator& coordinator = start({.min_workers = 2});
  add(ones({kWidth}));
  add(ones({kWidth})).node->seconds_per_step = 100;
  wait(20);
  const std::vector<WorkerInfo> workers = coordinator.summary().workers;
  EXPECT_LT(workers.at(0).busy_seconds + workers[0].silent_seconds, 3);
  EXPECT_NEAR(workers.at(1).busy_seconds, 20, 1);
  EXPECT_NEAR(workers[1].silent_seconds, 20, 1);
}

class BadBuffers : public Distributed {};

TEST_F(BadBuffers, AreBoundedOrRefused) {
  for (const float value : {1e9F, -1e9F}) {
    net_ = Simulation();
    const train::Model model = side(true).net.model;
    const Coordinator& coordinator = net_.start({.mode = "federated", .model = model, .rounds = 1, .min_workers = 3});
    for (int i = 0; i < 2; ++i) add_worker(0, &samples_, true);
    const Layout layout(model);
    FakeWorker& bad = *net_.add(layout).fake;
    bad.on_task = [&](const Packet& /*task*/) {
      bad.answer(filled(layout, value, {{"round", 0}, {"samples", 1}, {"loss", 1}, {"mean_weight", 1e6}}));
    };
    ASSERT_TRUE(net_.run_until([&] { return coordinator.done(); }));
    EXPECT_EQ(net_.events("refused").size(), value < 0 ? 1 : 0);
    for (const auto& [name, tensor] : coordinator.state_dict())
      EXPECT_LT(tensor.abs().amax().item<double>(), 10) << name;
  }
}

}  // namespace
}  // namespace everygrad::testing
