// What a run refuses, and what ends it: divergence, workers that differ, sites that return, and other runs'
// checkpoints.
#include <cmath>

#include "io/tensors/checkpoint.h"
#include "support/distributed.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using namespace distributed;
using Node = Simulation::Node;

OptimizerFactory sgd(double lr, double momentum = 0) {
  return [=](const std::vector<Tensor>& parameters) {
    return std::make_shared<optim::SGD>(parameters, optim::SGDOptions{lr, momentum});
  };
}

/// The samples of another data set, with new noise in the inputs at each reading.
class Noisy : public data::Dataset {
 public:
  Noisy(data::Dataset& clean, double amount) : clean_(clean), amount_(amount) {}
  int64_t size() const override { return clean_.size(); }
  Future<data::Batch> get(int64_t index) override {
    data::Batch sample = co_await clean_.get(index);
    sample[0] = sample[0] + amount_ * static_cast<double>(noise_.next() % 100);
    co_return sample;
  }

 private:
  data::Dataset& clean_;
  double amount_;
  static inline Generator noise_;
};

class DistributedGuards : public Distributed {
 protected:
  /// A worker whose updates are not finite once `is_broken` is set.
  Node& add_breakable(const bool& is_broken, size_t rank = 0) {
    Net& net = nets_.emplace_back();
    const auto step = [&](const data::Batch& batch) {
      return net.step()({batch[0] * (is_broken ? NAN : 1), batch[1]});
    };
    return net_.add({.model = net.model, .step = step, .dataset = &samples_}, rank);
  }

  Node& add_site(const std::string& name, data::Dataset& own) {
    Net& net = nets_.emplace_back();
    return net_.add({.name = name, .model = net.model, .step = net.step(), .dataset = &own});
  }

  Net& frozen_net(uint64_t seed) {
    Net& net = nets_.emplace_back(seed);
    net.first->requires_grad_(false);
    return net;
  }
  Node& add_frozen(Net& net) { return net_.add({.model = net.model, .step = net.step(), .dataset = &samples_}); }

  static data::Batch with_one_other_label() {
    const data::Batch samples = make_samples();
    return {samples[0], (samples[1] + arange(kSamples).eq(100).to(DType::int32)).remainder(3)};
  }

  void wait(double seconds) {
    net_.run_until([] { return false; }, seconds);
  }
  bool has_updated(const Node& node) {
    const bool has_computed = net_.run_until([&] { return node.worker->summary().updates > 0; }, 5);
    wait(1);
    return has_computed;
  }
  void cancel() {
    net_.coordinator().cancel();
    ASSERT_TRUE(net_.run_until([&] { return net_.coordinator().done(); }));
  }

  /// Whether the checkpoint is refused, in those words, and is left as it was.
  ::testing::AssertionResult refuses(CoordinatorOptions options, const char* words) {
    const io::Files before = files_;
    options.storage = in_memory(files_);
    Coordinator coordinator(options);
    const auto result = throws(ErrorKind::invalid_argument, {"another run", words}, [&] { coordinator.advance(); });
    EXPECT_EQ(files_, before);
    return result;
  }

  data::TensorDataset relabelled_{with_one_other_label()};
  io::Files files_;
};

TEST_F(DistributedGuards, SharesAreWeighedByTheTargetsThatTheirLossesCount) {
  const CrossEntropyOptions losses[] = {
      {.ignore_index = 0}, {.weight = tensor({0.1F, 1.0F, 5.0F})}, {.ignore_index = 1, .reduction = "sum"}};
  for (const CrossEntropyOptions& loss : losses) {
    const auto step_of = [&](Net& net) -> train::StepFunction {
      return [&](const data::Batch& batch) -> train::StepOutput {
        return {cross_entropy(net.model.forward(batch[0]), batch[1], loss)};
      };
    };
    Side &alone = side(), &served = side();
    optim::SGD own(alone.net.model.parameters(), {.lr = 0.02}), outer(served.net.model.parameters(), {.lr = 0.02});
    train::Trainer(alone.net.model, own, alone.loader, step_of(alone.net), {.max_steps = kSteps}).fit().get();
    Simulation simulation;
    simulation.start({.model = served.net.model,
                      .optimizer = &outer,
                      .loader = &served.loader,
                      .max_steps = kSteps,
                      .min_workers = 3});
    for (int i = 0; i < 3; ++i) simulation.add({.model = nets_.emplace_back().model, .step = step_of(nets_.back())});
    ASSERT_TRUE(simulation.run());
    EXPECT_LT(distance(served.net.model.state_dict(), alone.net.model.state_dict()), 1e-4);
  }
}

TEST_F(DistributedGuards, ARunEndsWhenAllOfItsWorkersHaveDiverged) {
  for (const std::string mode : {"sync", "local", "federated"}) {
    for (const int workers : {1, 3}) {
      bool is_broken = false;
      files_.clear();
      net_.start({.mode = mode,
                  .make_optimizer = sgd(0.1),
                  .rounds = 1000,
                  .min_workers = workers,
                  .storage = in_memory(files_),
                  .checkpoint_every = 1});
      for (int i = 0; i < workers; ++i) add_breakable(is_broken);
      ASSERT_TRUE(run_to(2));
      is_broken = true;
      EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"diverged", "learning rate"}, [&] { wait(15); })) << mode;
      EXPECT_TRUE(net_.coordinator().done());
      EXPECT_TRUE(io::load_checkpoint(files_.at("last")).tensors.at("model.0.weight").isfinite().all().item<bool>());
    }
  }
}

TEST_F(DistributedGuards, SeveralCoordinatorsEndWhenTheWorkersOfAllHaveDiverged) {
  for (int64_t rank = 0; rank < 2; ++rank) {
    CoordinatorOptions options = side().options();
    options.max_steps = 100'000;
    options.group = net_.group(rank, 2);
    net_.start(options, rank);
  }
  bool first = true, second = false;
  add_breakable(first, 0);
  add_breakable(second, 1).seconds_per_step = 1;
  wait(15);
  second = true;
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"diverged"}, [&] { wait(15); }));
}

TEST_F(DistributedGuards, OneFaultyWorkerEndsNothingThoughItIsAloneForAWhile) {
  const bool always = true;
  Coordinator& coordinator = net_.start(side().options());
  add_breakable(always);
  wait(5);
  Node& leaving = add_worker();
  ASSERT_TRUE(run_to(3));
  net_.kill(leaving);
  add_breakable(always);
  wait(100);
  EXPECT_EQ(net_.events("refused").size(), 2);
  add_worker();
  ASSERT_TRUE(net_.run());
  EXPECT_LT(distance(coordinator.state_dict(), alone()), 1e-5);
}

TEST_F(DistributedGuards, WeightsThatTheLastStepSpoilsAreNoResult) {
  net_.start({.make_optimizer = sgd(1e38), .rounds = 1, .storage = in_memory(files_)});
  add_worker(0, &samples_);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"not finite at step 1"}, [&] { net_.run(); }));
  EXPECT_TRUE(files_.empty());
}

TEST_F(DistributedGuards, FrozenWeightsMustBeTheRunsToRounding) {
  for (const bool has_model : {false, true}) {
    CoordinatorOptions options{.make_optimizer = sgd(0.1), .rounds = 2, .min_workers = 2};
    if (has_model) options.model = frozen_net(2).model;
    net_.start(options);
    if (!has_model) add_frozen(frozen_net(2));
    wait(1);
    Net &nudged = frozen_net(2), &rounded = frozen_net(2);
    nudged.first->bias.add_(where(arange(64).eq(7), 1e-3, 0.0));
    rounded.first->weight.mul_(1 + 2e-7);
    const Node &other = add_frozen(frozen_net(3)), &near = add_frozen(nudged), &same = add_frozen(rounded);
    if (has_model) add_frozen(frozen_net(2));
    ASSERT_TRUE(net_.run());
    EXPECT_NE(other.failure.find("frozen weights differ"), std::string::npos) << other.failure;
    EXPECT_NE(near.failure.find("\"0.bias\""), std::string::npos) << near.failure;
    EXPECT_EQ(same.worker->summary().status, "finished");
  }
}

TEST_F(DistributedGuards, SubmittedWeightsPassOnlyBetweenWorkersWithTheSameFrozenOnes) {
  Coordinator& coordinator = net_.start({.mode = "tasks"});
  add_frozen(frozen_net(2));
  const Node& other = add_frozen(frozen_net(3));
  ASSERT_TRUE(net_.run_until([&] { return net_.events("joined").size() == 2; }));
  coordinator.submit("everygrad.weights", {}, {.worker = 1});
  ASSERT_TRUE(net_.run_until([&] { return !net_.events("result").empty(); }));
  const Payload weights{net_.events("result")[0].payload.tensors};
  const int64_t task = coordinator.submit("everygrad.train", weights, {.worker = 2});
  wait(5);
  EXPECT_EQ(net_.events("failed").back().task, task);
  EXPECT_NE(other.failure.find("frozen weights differ"), std::string::npos) << other.failure;
}

TEST_F(DistributedGuards, SharedDataMustBeTheSameButForRandomAugmentation) {
  const data::Batch samples = make_samples();
  data::TensorDataset shuffled({samples[0].flip({0}), samples[1].flip({0})});
  Noisy augmented(samples_, 0.001), other(shuffled, 0);
  net_.start({.make_optimizer = sgd(0.1), .rounds = 2, .min_workers = 2});
  add_worker(0, &samples_);
  wait(1);
  const Node* wrong[] = {&add_worker(0, &relabelled_), &add_worker(0, &other)};
  const Node& right = add_worker(0, &augmented);
  ASSERT_TRUE(net_.run());
  for (const Node* node : wrong) EXPECT_NE(node->failure.find("data differs"), std::string::npos) << node->failure;
  EXPECT_EQ(right.worker->summary().status, "finished");
}

TEST_F(DistributedGuards, ASiteThatIsStartedAgainCountsOnce) {
  // A machine that loses power leaves its connection open.
  for (const bool loses_power : {false, true}) {
    Coordinator& coordinator = net_.start({.mode = "federated", .rounds = 1, .quorum = 2});
    Node& first = add_site("clinic", samples_);
    ASSERT_TRUE(has_updated(first));
    first.is_cut_off = loses_power;
    net_.kill(first);
    EXPECT_FALSE(has_updated(add_site("clinic", samples_)));
    wait(100);
    EXPECT_EQ(coordinator.summary().round, 0);
    add_site(loses_power ? "clinic" : "lab", loses_power ? relabelled_ : samples_);
    ASSERT_TRUE(net_.run());
    EXPECT_EQ(net_.events("round").back().metrics.at("updates"), 2);
  }
}

TEST_F(DistributedGuards, TwoLiveWorkersAreTwoSitesThoughAlikeAndADeadOneIsNone) {
  net_.start({.mode = "federated", .rounds = 2, .min_workers = 2});
  Node& dead = add_site("clinic", samples_);
  wait(1);
  dead.is_cut_off = true;
  net_.kill(dead);
  EXPECT_FALSE(has_updated(add_site("clinic", samples_)));
  wait(10);
  add_site("clinic", samples_);
  ASSERT_TRUE(net_.run(2));
  for (const Event& round : net_.events("round")) EXPECT_EQ(round.metrics.at("updates"), 2);
}

TEST_F(DistributedGuards, ByDefaultNoFederatedRoundIsOfOneSite) {
  Coordinator& coordinator = net_.start({.mode = "federated"});
  add_site("clinic", samples_);
  wait(100);
  EXPECT_EQ(coordinator.summary().status, "waiting");
  Node& leaving = add_site("lab", relabelled_);
  ASSERT_TRUE(run_to(3));
  net_.kill(leaving);
  EXPECT_FALSE(net_.run(100));
  add_site("lab", relabelled_);
  ASSERT_TRUE(net_.run());
  ASSERT_EQ(net_.events("round").size(), 10);
  for (const Event& round : net_.events("round")) EXPECT_EQ(round.metrics.at("updates"), 2);
}

TEST_F(DistributedGuards, AResumedRunWaitsForItsWorkersUnlessItStatesFewer) {
  const auto start = [&](std::optional<int64_t> min_workers) {
    net_.start(
        {.make_optimizer = sgd(0.1), .rounds = 10'000, .min_workers = min_workers, .storage = in_memory(files_)});
  };
  start(2);
  add_worker(0, &samples_);
  Node& leaving = add_worker(0, &samples_);
  ASSERT_TRUE(run_to(3));
  net_.kill(leaving);
  for (const std::optional<int64_t> stated : {std::optional<int64_t>(2), std::optional<int64_t>()}) {
    cancel();
    const int64_t round = net_.coordinator().summary().round;
    start(stated);
    wait(30);
    EXPECT_EQ(net_.coordinator().summary().workers.size(), 1);
    EXPECT_EQ(net_.coordinator().summary().round, round);
  }
  start(1);
  EXPECT_TRUE(run_to(20));
}

TEST_F(DistributedGuards, AResumedRunHasTheSameSettings) {
  const CoordinatorOptions same{.mode = "local",
                                .make_optimizer = sgd(0.5, 0.25),
                                .rounds = 10'000,
                                .local_steps = 2,
                                .local_lr = [](int64_t) { return 0.01; },
                                .storage = in_memory(files_)};
  net_.start(same);
  add_worker(0, &samples_);
  ASSERT_TRUE(run_to(3));
  cancel();
  using Change = std::function<void(CoordinatorOptions&)>;
  const std::pair<Change, const char*> cases[] = {
      {[](auto& options) { options.make_optimizer = sgd(0.001, 0.25); }, "lr in group 0 is 0.5, and this one's 0.001"},
      {[](auto& options) { options.make_optimizer = sgd(0.5, 0.9); }, "momentum"},
      {[](auto& options) { options.local_lr = [](int64_t) { return 0.1; }; }, "learning rate"},
      {[](auto& options) { options.local_steps = 3; }, "local steps"},
      {[](auto& options) { options.max_grad_norm = 1; }, "gradient's norm"},
      {[](auto& options) { options.max_update_norm = 1; }, "update's norm"},
      {[](auto& options) { options.seed = 1; }, "seed"},
  };
  for (const auto& [change, words] : cases) {
    CoordinatorOptions options = same;
    change(options);
    EXPECT_TRUE(refuses(options, words));
  }

  // The first release saved only these settings.
  io::Checkpoint old = io::load_checkpoint(files_.at("last"));
  old.settings = {{"mode", "local"}, {"batch size", "64"}};
  files_["last"] = io::save_checkpoint(old).get();
  for (const size_t shown : {0, 1, 6}) {
    CoordinatorOptions options = same;
    cases[shown].first(options);
    EXPECT_TRUE(refuses(options, cases[shown].second));
  }
  net_.start(same).advance();
  EXPECT_GE(net_.coordinator().summary().round, 3);
  EXPECT_TRUE(run_to(10));
}

TEST_F(DistributedGuards, ARunResumesWithTheOptimizerAndTheScheduleThatItHasBeenUsing) {
  CoordinatorOptions options = side().options();
  options.storage = in_memory(files_);
  options.checkpoint_every = 5;
  net_.start(options);
  add_worker();
  ASSERT_TRUE(run_to(7));
  net_.start(options).advance();
  ASSERT_TRUE(run_to(12));
  options = side().options();
  options.storage = in_memory(files_);
  net_.start(options);
  ASSERT_TRUE(net_.run());
  EXPECT_LT(distance(net_.coordinator().state_dict(), alone()), 1e-5);
}

TEST_F(DistributedGuards, AResumedRunHasTheSameLabelsAndBase) {
  const auto options_of = [&](uint64_t base, data::Dataset& samples) -> CoordinatorOptions {
    return {.model = frozen_net(base).model,
            .make_optimizer = sgd(0.1),
            .loader = &sides_.emplace_back(samples, false).loader,
            .rounds = 1000,
            .storage = in_memory(files_)};
  };
  net_.start(options_of(2, samples_));
  add_frozen(frozen_net(2));
  ASSERT_TRUE(run_to(3));
  cancel();
  EXPECT_TRUE(refuses(options_of(3, samples_), "frozen weights"));
  EXPECT_TRUE(refuses(options_of(2, relabelled_), "labels"));
  net_.start(options_of(2, samples_));
  EXPECT_TRUE(run_to(6));
}

TEST_F(DistributedGuards, ARunWithNoModelRemembersItsWorkersLabelsAndBase) {
  const CoordinatorOptions options{.make_optimizer = sgd(0.1), .rounds = 1000, .storage = in_memory(files_)};
  net_.start(options);
  Node& first = add_frozen(frozen_net(2));
  ASSERT_TRUE(run_to(3));
  cancel();
  net_.kill(first);
  net_.start(options);
  Net& net = frozen_net(2);
  const Node& relabelled = net_.add({.model = net.model, .step = net.step(), .dataset = &relabelled_});
  const Node& rebased = add_frozen(frozen_net(3));
  wait(5);
  EXPECT_NE(relabelled.failure.find("data differs"), std::string::npos) << relabelled.failure;
  EXPECT_NE(rebased.failure.find("frozen weights differ"), std::string::npos) << rebased.failure;
  add_frozen(frozen_net(2));
  EXPECT_TRUE(run_to(6));
}

TEST_F(DistributedGuards, SixteenBitTrainingIsRefusedWithItsReason) {
  Side& own = side();
  own.net.model.to(DType::bfloat16);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"\"0.weight\" is bfloat16", "float32"},
                     [&] { Coordinator(own.options()).advance(); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"\"0.weight\" is bfloat16", "float32"},
                     [&] { Worker({.model = own.net.model, .step = own.net.step()}); }));
  const tasks::Job job =
      tasks::text_job(std::string(100, 'a'), {.context = 4, .layers = 1, .width = 8}, {.precision = DType::float16});
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"precision cannot be float16"}, [&] { Coordinator({.job = job}); }));
}

TEST_F(DistributedGuards, CoordinatorsOfAGroupMustHaveTheSameSettings) {
  for (int64_t rank = 0; rank < 2; ++rank) {
    CoordinatorOptions options = side().options();
    options.max_grad_norm = 1 + rank;
    options.group = net_.group(rank, 2);
    net_.start(options, rank);
  }
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"differ in their data or their settings"}, [&] { wait(1); }));
}

TEST(FederatedWorker, SaysWhichOfItsOwnRowsItLeavesOut) {
  std::string rows = "x,y\n";
  for (int i = 0; i < 20; ++i) rows += concat(i % 7, ",", i % 2 == 0 ? "even" : "odd", "\n");
  const auto table_of = [](const std::string& text) { return io::read_table(std::as_bytes(std::span(text))); };
  Coordinator coordinator({.mode = "federated", .job = tasks::table_job(table_of(rows), "y"), .rounds = 1});
  Worker worker({.table = table_of(rows + "20,\n21,\n")});
  const int64_t connection = coordinator.connect();
  worker.connect();
  std::vector<std::string> notes;
  for (int turn = 0; turn < 10; ++turn) {
    while (const auto message = worker.next_message()) coordinator.receive(connection, *message);
    coordinator.advance();
    while (const auto message = coordinator.next_message(connection)) worker.receive(*message);
    for (const Event& event : worker.advance().get()) {
      if (event.type == "note") notes.push_back(event.reason);
    }
  }
  ASSERT_EQ(notes.size(), 1U);
  EXPECT_NE(notes[0].find("2 rows"), std::string::npos) << notes[0];
}

}  // namespace
}  // namespace everygrad::testing
