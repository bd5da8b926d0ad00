// Secure aggregation between a real coordinator and real workers.
#include "distributed/wire/fixed_point.h"
#include "support/errors.h"
#include "support/sites.h"

namespace everygrad::testing {
namespace {

using namespace distributed;
using Node = Simulation::Node;

class SecureAggregation : public Sites {
 protected:
  /// Runs until the coordinator has sent the task, and then loses the first `count` sites before they see it.
  void lose_at(std::string_view task, size_t count, bool silently = false) {
    bool was_sent = false;
    net_.on_message = [&](Node& /*node*/, bool is_from_worker, const io::Bytes& message) {
      was_sent = was_sent || (!is_from_worker && io::as_text(message).find(task) != std::string::npos);
    };
    ASSERT_TRUE(net_.run_until([&] { return was_sent; }));
    net_.on_message = nullptr;
    for (auto site = sites_.begin(); count-- > 0; ++site) {
      site->node->is_cut_off = silently;
      net_.kill(*site->node);
    }
  }

  /// The plain mean of the sites from the `first` on, weighted by their sizes.
  Tensor mean_from(size_t first) {
    Tensor sum = zeros({kWidth});
    int64_t total = 0;
    for (auto site = std::next(sites_.begin(), static_cast<ptrdiff_t>(first)); site != sites_.end(); ++site) {
      sum = sum + site->change * site->samples.size();
      total += site->samples.size();
    }
    return sum / total;
  }
};

class DropOuts : public SecureAggregation, public ::testing::WithParamInterface<std::tuple<std::string_view, bool>> {};
INSTANTIATE_TEST_SUITE_P(, DropOuts,
                         ::testing::Combine(::testing::Values(kStepsTask, kShareTask, kUploadTask, kRevealTask),
                                            ::testing::Bool()));

TEST_P(DropOuts, TheSumIsOfThoseWhoUploaded) {
  const auto [task, silently] = GetParam();
  start({.min_workers = 30, .deadline = 1, .secure = true});
  for (int i = 0; i < 30; ++i) add(randn({kWidth}), 3 + 7 * i);
  lose_at(task, 10, silently);
  ASSERT_TRUE(net_.run());
  const size_t lost = task == kRevealTask ? 0 : 10;
  EXPECT_LT(gap(moved(), mean_from(lost)), 3e-6);
  EXPECT_TRUE(net_.events("abandoned").empty());
  const Numbers round = net_.events("round").at(0).metrics;
  EXPECT_EQ(round.at("updates"), 30 - lost);
  EXPECT_EQ(round.at("samples"), lost == 0 ? 3135 : 2790);
  EXPECT_NEAR(round.at("loss"), 5, 1e-5);
}

TEST_F(SecureAggregation, TheTranscriptHoldsNoSingleUpdate) {
  std::map<const Node*, std::vector<Packet>> received;
  std::map<const Node*, std::optional<Incoming>> incoming;
  net_.on_message = [&](Node& node, bool is_from_worker, const io::Bytes& message) {
    io::Cursor cursor{message};
    const auto type = static_cast<Type>(cursor.number(1));
    if (is_from_worker && type == Type::begin) incoming[&node].emplace(cursor);
    if (is_from_worker && type == Type::chunk && incoming[&node]->add(cursor))
      received[&node].push_back(incoming[&node]->take());
  };
  start({.min_workers = 30, .secure = true});
  for (int i = 0; i < 30; ++i) add(randn({kWidth}), 33 + i);
  ASSERT_TRUE(net_.run());
  for (const Site& site : sites_) {
    const std::vector<Packet>& packets = received.at(site.node);
    ASSERT_EQ(packets.size(), 5);
    EXPECT_EQ(
        packets[0].numbers,
        (Numbers{{"fingerprint", 1}, {"frozen.count", 0}, {"keeps_weights", 1}, {"parameters", 1}, {"samples", 64}}));
    for (const Packet& result : std::span(packets).subspan(1)) {
      EXPECT_TRUE(result.numbers.empty() && result.text.empty() && result.arrays.size() == 1);
    }
    for (const size_t i : {1, 2, 4}) EXPECT_LT(packets[i].arrays[0].count(), 2500);
    // The only large message is uniform, and has nothing to do with the update.
    const Tensor words =
        packets[3].arrays[0].to_tensor(default_device()).narrow(0, 0, kWidth).to(DType::float32) / 0x1p31;
    EXPECT_NEAR(words.square().mean().item<double>(), 1.0 / 3, 0.03);
    EXPECT_NEAR((words * site.change).mean().item<double>(), 0, 0.06);
  }
  EXPECT_LT(gap(moved(), mean_from(0)), 3e-6);
}

TEST_F(SecureAggregation, ARoundBelowItsThresholdIsAbandonedAndBeginsAgain) {
  for (const bool silently : {false, true}) {
    sites_.clear();
    net_ = Simulation();
    start({.min_workers = 4, .deadline = 1, .heartbeat = 0.2, .secure = true});
    for (int i = 0; i < 4; ++i) add(randn({kWidth}));
    lose_at(kUploadTask, 2, silently);
    ASSERT_TRUE(net_.run());
    EXPECT_EQ(net_.events("abandoned").at(0).reason, "fewer than 3 of its 4 workers stayed");
    EXPECT_LT(gap(moved(), mean_from(2)), 3e-6);
  }
}

TEST_F(SecureAggregation, NeverHasOneSiteAlone) {
  const Coordinator& coordinator = start({.min_workers = 1, .quorum = 1, .secure = true});
  add(ones({kWidth}));
  wait(20);
  EXPECT_EQ(coordinator.summary().status, "waiting");
  EXPECT_EQ(coordinator.summary().needed_workers, 2);
  add(ones({kWidth}) * 3);
  ASSERT_TRUE(net_.run());
  EXPECT_LT(gap(moved(), ones({kWidth}) * 2), 1e-6);
}

TEST_F(SecureAggregation, AWorkerRefusesWeakerTermsAndTasksThatWouldShowItsUpdate) {
  Coordinator& coordinator = start({.rounds = 1000, .secure = true});
  const Site &first = add(ones({kWidth})), &wary = add(ones({kWidth}), 10, {.epsilon = 1});
  add(ones({kWidth}));
  ASSERT_TRUE(net_.run_until([&] { return coordinator.summary().round > 0; }));
  EXPECT_NE(wary.node->failure.find("needs differential privacy"), std::string::npos) << wary.node->failure;
  for (const char* task : {"everygrad.train", "everygrad.evaluate", "everygrad.weights"}) coordinator.submit(task);
  ASSERT_TRUE(net_.run_until([&] { return net_.events("failed").size() == 3; }));
  for (const Event& event : net_.events("failed")) EXPECT_NE(event.reason.find("give data away"), std::string::npos);

  start({});
  wait(15);
  EXPECT_NE(first.node->failure.find("needs secure aggregation"), std::string::npos) << first.node->failure;
}

TEST_F(SecureAggregation, AWorkerOfTheFirstReleaseIsRefusedByVersion) {
  start({.secure = true});
  const Node& old = net_.add(Layout(train::Model(model_)));
  wait(1);
  EXPECT_EQ(
      old.fake->goodbye.value().second,
      "the run's secure aggregation needs version 2 of the protocol, and the worker speaks version 1; upgrade it");
}

class SecureTraining : public Distributed {};

TEST_F(SecureTraining, GivesThePlainRunsWeightsBuffersAndMeasurements) {
  std::vector<StateDict> weights;
  std::vector<Numbers> metrics;
  data::TensorDataset few({make_samples()[0].narrow(0, 0, 100) * 300, make_samples()[1].narrow(0, 0, 100)});
  for (const bool secure : {false, true}) {
    net_ = Simulation();
    const Coordinator& coordinator = net_.start({.mode = "federated",
                                                 .model = side(true).net.model,
                                                 .rounds = 1,
                                                 .min_workers = 2,
                                                 .metrics = {"accuracy"},
                                                 .secure = secure,
                                                 .validation_split = 0.2});
    for (data::Dataset* own : {&samples_, &few}) add_worker(0, own, true);
    ASSERT_TRUE(net_.run());
    weights.push_back(coordinator.state_dict());
    metrics.push_back(coordinator.summary().metrics);
    EXPECT_EQ(coordinator.summary().samples, 192 + 80);
  }
  for (const auto& [name, value] : weights[0])
    EXPECT_TRUE(allclose(value.to(DType::float32), weights[1].at(name).to(DType::float32), 1e-5, 1e-6).get()) << name;
  for (const char* name : {"val_loss", "val_accuracy"}) EXPECT_NEAR(metrics[0].at(name), metrics[1].at(name), 1e-4);
}

}  // namespace
}  // namespace everygrad::testing
