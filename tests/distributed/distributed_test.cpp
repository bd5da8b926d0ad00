// Real workers and coordinators, in simulation. protocol_test.cpp has those that misbehave.
#include "support/distributed.h"

#include <algorithm>
#include <cmath>

#include "support/errors.h"

namespace everygrad::testing {
namespace {

using namespace distributed;

TEST_F(Distributed, SynchronousStepsMatchOneProcessAndFollowSpeed) {
  Coordinator& coordinator = net_.start(side().options());
  Simulation::Node &fast = add_worker(), &slow = add_worker(), &useless = add_worker();
  fast.seconds_per_sample = 0.01;
  slow.seconds_per_sample = 0.03;
  useless.seconds_per_sample = 0.3;
  ASSERT_TRUE(net_.run());
  EXPECT_LT(distance(coordinator.state_dict(), alone()), 1e-5);
  EXPECT_NEAR(fast.batches.back(), 24, 2);
  EXPECT_NEAR(slow.batches.back(), 8, 2);
  EXPECT_LE(useless.batches.size(), 4);
  EXPECT_EQ(distance(nets_.front().model.state_dict(), coordinator.state_dict()), 0);
  EXPECT_EQ(fast.worker->summary().status, "finished");
}

TEST_F(Distributed, ANewcomerWhoseCostIsFixedComesToTakeItsPart) {
  CoordinatorOptions options = side().options();
  options.max_steps = 60;
  net_.start(options);
  add_worker().seconds_per_sample = 0.02;
  ASSERT_TRUE(run_to(5));
  Simulation::Node& gpu = add_worker();
  gpu.seconds_per_sample = 0;
  gpu.seconds_per_step = 0.3;
  ASSERT_TRUE(net_.run());
  EXPECT_GE(gpu.batches.back(), 12);
}

TEST_F(Distributed, ACoordinatorNeedsNeitherTheModelNorTheData) {
  const auto make = [](const std::vector<Tensor>& parameters) {
    return std::make_shared<optim::SGD>(parameters, optim::SGDOptions{0.1, 0.9});
  };
  io::Files files;
  const CoordinatorOptions options{.make_optimizer = make,
                                   .batch_size = kBatch,
                                   .seed = 5,
                                   .max_steps = kSteps,
                                   .storage = in_memory(files),
                                   .checkpoint_every = 4};
  net_.start(options);
  add_worker(0, &samples_);
  ASSERT_TRUE(run_to(2));
  add_worker(0, &samples_);
  ASSERT_TRUE(run_to(10));
  Coordinator& coordinator = net_.start(options);
  ASSERT_TRUE(net_.run());

  Net first(100);
  train::Trainer(first.model, *make(first.model.parameters()), side().loader, first.step(), {.max_steps = kSteps})
      .fit()
      .get();
  EXPECT_LT(distance(coordinator.state_dict(), first.model.state_dict()), 1e-5);
}

TEST_F(Distributed, OfThreeWorkersOneClosesAndOneGoesSilent) {
  CoordinatorOptions options = side().options();
  options.min_workers = 3;
  options.deadline = 4;
  Coordinator& coordinator = net_.start(options);
  Simulation::Node &closing = add_worker(), &silent = add_worker();
  add_worker();
  ASSERT_TRUE(net_.run_until([&] { return !closing.batches.empty(); }));
  net_.kill(closing);
  silent.is_cut_off = true;
  silent.busy_until = INFINITY;
  ASSERT_TRUE(net_.run_until([&] { return coordinator.done(); }));
  const Numbers first = net_.events("round")[0].metrics;
  EXPECT_LT(first.at("seconds"), 4);
  EXPECT_EQ(first.at("samples"), kBatch);
  EXPECT_LT(distance(coordinator.state_dict(), alone()), 1e-5);
}

TEST_F(Distributed, AWorkerThatIsLateOnceOrBusyForThreeHeartbeatsIsKept) {
  CoordinatorOptions options = side().options();
  options.heartbeat = 0.5;
  Coordinator& coordinator = net_.start(options);
  Simulation::Node& first = add_worker();
  first.seconds_per_sample = 1.6 / kBatch;
  ASSERT_TRUE(run_to(1));
  first.seconds_per_sample = 1e-3;
  add_worker();
  ASSERT_TRUE(run_to(8));
  first.busy_until = net_.now + 1.2;
  ASSERT_TRUE(run_to(9));
  ASSERT_TRUE(net_.run_until([&] { return net_.now > first.busy_until + 0.02; }));
  const int64_t before = coordinator.summary().workers[0].updates;
  ASSERT_TRUE(run_to(kSteps - 1));
  EXPECT_GT(coordinator.summary().workers[0].updates, before);
  EXPECT_TRUE(net_.events("left").empty());
  ASSERT_TRUE(net_.run());
  EXPECT_LT(distance(coordinator.state_dict(), alone()), 1e-5);
}

TEST_F(Distributed, AStepThatOutlastsTheDeadlineStillEnds) {
  for (int64_t rank = 0; rank < 2; ++rank) {
    CoordinatorOptions options = side().options();
    options.deadline = 0.2;
    options.heartbeat = 0.02;
    options.group = net_.group(rank, 2);
    net_.start(options, rank);
  }
  add_worker().seconds_per_sample = 1.0 / kBatch;
  ASSERT_TRUE(net_.run());
  EXPECT_LT(distance(net_.coordinator().state_dict(), alone()), 1e-5);
}

TEST_F(Distributed, EveryOptimizerServes) {
  const auto check_with = [&]<class Optimizer>() {
    Side &own = side(), &single = side();
    // Muon takes only matrices.
    Optimizer shared(std::vector{own.net.first->weight}), plain(std::vector{single.net.first->weight});
    Simulation simulation;
    simulation.start({.model = own.net.model, .optimizer = &shared, .loader = &own.loader, .max_steps = 5});
    for (int i = 0; i < 2; ++i) simulation.add({.model = nets_.emplace_back().model, .step = nets_.back().step()});
    ASSERT_TRUE(simulation.run());
    train::Trainer(single.net.model, plain, single.loader, single.net.step(), {.max_steps = 5}).fit().get();
    EXPECT_LT(distance(own.net.model.state_dict(), single.net.model.state_dict()), 1e-4);
    EXPECT_GT(distance(own.net.model.state_dict(), Net().model.state_dict()), 1e-4);
  };
  check_with.operator()<optim::SGD>();
  check_with.operator()<optim::AdamW>();
  check_with.operator()<optim::RMSprop>();
  check_with.operator()<optim::Adagrad>();
  check_with.operator()<optim::Muon>();
}

TEST_F(Distributed, LossDelayAndChurnChangeNoResult) {
  const StateDict expected = alone();
  size_t departures = 0;
  for (uint64_t seed = 0; seed < 24; ++seed) {
    Simulation simulation(seed);
    simulation.closings = 0.7;
    simulation.cuts = 0.2;
    simulation.jitter = 0.08;
    const int64_t ranks = 1 + static_cast<int64_t>(seed % 2);
    for (int64_t rank = 0; rank < ranks; ++rank) {
      CoordinatorOptions options = side().options();
      options.deadline = 2;
      options.heartbeat = 0.2;
      options.max_uploads = 1 + static_cast<int64_t>(seed % 3);
      options.group = simulation.group(rank, ranks);
      simulation.start(options, rank);
    }
    for (int i = 0; i < 4; ++i) {
      Net& net = nets_.emplace_back(seed);
      simulation.add({.model = net.model, .step = net.step()}, i % ranks).seconds_per_sample = 0.002 * (1 + i);
    }
    ASSERT_TRUE(simulation.run()) << "seed " << seed;
    EXPECT_TRUE(simulation.events("refused").empty()) << simulation.events("refused")[0].reason;
    for (int64_t rank = 0; rank < ranks; ++rank) {
      EXPECT_LT(distance(simulation.coordinator(rank).state_dict(), expected), 1e-5) << "seed " << seed;
    }
    departures += simulation.events("left").size();
  }
  EXPECT_GT(departures, 200);
}

TEST_F(Distributed, OtherModesAndEncodingsOutliveChurn) {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    Simulation simulation(seed);
    simulation.closings = 0.3;
    simulation.cuts = 0.1;
    simulation.jitter = 0.05;
    const bool is_local = seed % 2 == 0;
    const int64_t ranks = seed < 4 ? 1 : 2;
    for (int64_t rank = 0; rank < ranks; ++rank) {
      Side& own = side();
      simulation.start({.mode = is_local ? "local" : "federated",
                        .model = own.net.model,
                        .loader = is_local ? &own.loader : nullptr,
                        .rounds = 8,
                        .local_steps = 8,
                        .local_lr = [](int64_t) { return 0.01; },
                        .encoding = seed % 4 < 2 ? "int8" : "bfloat16",
                        .quorum = 2,
                        .deadline = 2,
                        .heartbeat = 0.2,
                        .group = simulation.group(rank, ranks)},
                       rank);
    }
    for (int i = 0; i < 4; ++i) {
      Net& net = nets_.emplace_back();
      simulation.add({.model = net.model, .step = net.step(), .dataset = &samples_}, i % ranks);
    }
    ASSERT_TRUE(simulation.run()) << "seed " << seed;
    EXPECT_TRUE(simulation.events("refused").empty());
    const std::vector<Event> rounds = simulation.events("round");
    ASSERT_EQ(rounds.size(), 8);
    EXPECT_LT(rounds.back().metrics.at("loss"), rounds[0].metrics.at("loss") / 3) << "seed " << seed;
    for (const Event& round : rounds)
      EXPECT_TRUE(is_local || (round.metrics.at("updates") >= 2 && round.metrics.at("updates") <= 4));
    EXPECT_EQ(distance(simulation.coordinator().state_dict(), simulation.coordinator(ranks - 1).state_dict()), 0);
  }
}

TEST_F(Distributed, ACoordinatorWhoseWorkersAreStuckOrGoneHoldsUpNoOther) {
  for (int64_t rank = 0; rank < 2; ++rank) {
    CoordinatorOptions options = side().options();
    options.group = net_.group(rank, 2);
    net_.start(options, rank);
  }
  Simulation::Node& leaving = add_worker(0);
  add_worker(1);
  net_.add(Layout(side().net.model));
  ASSERT_TRUE(net_.run_until([&] { return leaving.batches.size() == 5; }));
  leaving.busy_until = INFINITY;
  ASSERT_TRUE(run_to(10));
  net_.kill(leaving);
  ASSERT_TRUE(net_.run_until([&] { return net_.coordinator().done(); }));
  EXPECT_LT(distance(net_.coordinator().state_dict(), alone()), 1e-5);
}

TEST_F(Distributed, ARestartLosesOnlyTheStepsSinceTheCheckpoint) {
  io::Files files;
  const auto start = [&]() -> Coordinator& {
    CoordinatorOptions options = side().options();
    options.storage = in_memory(files);
    options.checkpoint_every = 5;
    return net_.start(options);
  };
  start();
  add_worker();
  add_worker();
  ASSERT_TRUE(run_to(13));
  Coordinator& second = start();
  ASSERT_TRUE(run_to(12));
  EXPECT_EQ(net_.events("round")[13].round, 11);
  // A cancel in the middle of a round loses nothing.
  second.cancel();
  ASSERT_TRUE(net_.run_until([&] { return second.done(); }));
  EXPECT_EQ(second.summary().status, "cancelled");
  net_.run_until([] { return false; }, 3);
  Coordinator& third = start();
  ASSERT_TRUE(net_.run());
  EXPECT_EQ(net_.events("round").size(), kSteps + 3);
  EXPECT_LT(distance(third.state_dict(), alone()), 1e-5);

  Side& other = side();
  Coordinator wrong({.mode = "local", .model = other.net.model, .loader = &other.loader, .storage = in_memory(files)});
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"another run", "mode"}, [&] { wrong.advance(); }));
}

TEST_F(Distributed, CompressionAndLocalStepsSendLessAndStillLearn) {
  const Summary plain = train_with("sync", "float32");
  EXPECT_GT(plain.metrics.at("val_accuracy"), 0.97);
  const std::tuple<const char*, const char*, double> cases[] = {
      {"sync", "bfloat16", 1.8}, {"sync", "int8", 2.9}, {"local", "float32", 30}};
  for (const auto& [mode, encoding, saving] : cases) {
    const Summary summary = train_with(mode, encoding);
    EXPECT_GT(summary.metrics.at("val_accuracy"), 0.96) << mode << encoding;
    EXPECT_GT(plain.bytes_received, saving * summary.bytes_received) << mode << encoding;
  }
}

TEST_F(Distributed, BatchNormStatisticsAreAveragedAndCountersStayWhole) {
  Side& own = side(true);
  optim::SGD decaying(own.net.model.parameters(), {.lr = 0.5, .weight_decay = 1});
  const Tensor inputs = side().loader.next().get()[0];
  const Tensor expected = (0.1 * own.net.first->forward(inputs).mean(0)).detach().clone();
  Coordinator& coordinator = net_.start({.model = own.net.model,
                                         .optimizer = &decaying,
                                         .loader = &own.loader,
                                         .max_steps = 1,
                                         .encoding = "int8",
                                         .min_workers = 3});
  for (int i = 0; i < 3; ++i) add_worker(0, nullptr, true);
  ASSERT_TRUE(net_.run());
  EXPECT_TRUE(allclose(coordinator.state_dict().at("1.running_mean"), expected, 1e-5, 1e-6).get());
  const Tensor counter = coordinator.state_dict().at("1.num_batches_tracked");
  EXPECT_EQ(counter.dtype(), DType::int32);
  EXPECT_EQ(counter.item<int32_t>(), 1);
}

TEST_F(Distributed, OnlyAdaptersTravelAndFrozenWeightsOnce) {
  std::string text;
  for (int i = 0; i < 60; ++i) text += "the quick brown fox jumps over the lazy dog. ";
  const tasks::Pipeline base = tasks::text_job(text, {.context = 8, .layers = 1, .heads = 2, .width = 64}).pipeline();
  const auto make_job = [&] {
    return tasks::text_job(text, {.base = base, .lora_rank = 2, .context = 8}, {.steps = kSteps, .lr = 0.02});
  };
  const tasks::Job job = make_job(), same = make_job();
  Coordinator& coordinator = net_.start({.job = job, .min_workers = 2});
  Simulation::Node& node = net_.add(WorkerOptions());
  net_.add(WorkerOptions());
  ASSERT_TRUE(net_.run());
  const auto whole = static_cast<int64_t>(base.save().get().size());
  EXPECT_LT(node.worker->summary().bytes_sent, whole / 2);
  EXPECT_LT(node.worker->summary().bytes_received, whole * 3 / 2);
  EXPECT_NEAR(coordinator.summary().metrics.at("val_loss"), same.trainer()->fit().get().metrics.at("val_loss"), 1e-4);
}

TEST_F(Distributed, TasksAreRedoneAndFailuresAndMessagesReachTheOtherSide) {
  Coordinator& coordinator = net_.start({.mode = "tasks"});
  const auto twice = [](const std::string& name, const Payload& task) {
    if (name != "twice") throw std::runtime_error("no such thing");
    const Promise<Payload> result;
    result.resolve(Payload{{{"y", task.tensors.at("x") * 2}}, task.numbers, task.text});
    return result.future();
  };
  Simulation::Node& lost = net_.add({.on_task = twice});
  ASSERT_TRUE(net_.run_until([&] { return !net_.events("joined").empty(); }));
  lost.is_cut_off = true;
  // It takes more chunks than one credit allows.
  const int64_t large = coordinator.submit("twice", {{{"x", ones(1'500'000)}}, {{"n", 7}}, {{"word", "héllo"}}});
  const int64_t targeted = coordinator.submit("twice", {}, {.worker = 99}), unknown = coordinator.submit("thrice");
  Simulation::Node& kept = net_.add({.on_task = twice});
  ASSERT_TRUE(net_.run_until([&] { return !net_.events("result").empty(); }));
  const Event result = net_.events("result")[0];
  EXPECT_EQ(result.task, large);
  EXPECT_EQ(result.payload.tensors.at("y").sum().item<float>(), 3e6);
  EXPECT_EQ(result.payload.numbers.at("n"), 7);
  EXPECT_EQ(result.payload.text.at("word"), "héllo");
  const std::vector<Event> failures = net_.events("failed");
  ASSERT_EQ(failures.size(), 2);
  EXPECT_EQ(std::pair(failures[0].task, failures[0].reason), std::pair(targeted, std::string("the worker has left")));
  EXPECT_EQ(std::pair(failures[1].task, failures[1].reason), std::pair(unknown, std::string("no such thing")));

  EXPECT_TRUE(kept.worker->send("battery", {.numbers = {{"level", 0.5}}}));
  ASSERT_TRUE(net_.run_until([&] { return !net_.events("message").empty(); }));
  EXPECT_EQ(net_.events("message")[0].payload.numbers.at("level"), 0.5);
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"65536"}, [&] { coordinator.send("large", {{{"x", ones(20'000)}}}); }));
  coordinator.finish();
  EXPECT_TRUE(net_.run());
}

TEST_F(Distributed, AWorkerThatDoesNotFitOrDivergesIsToldWhy) {
  Coordinator& coordinator = net_.start(side().options());
  Simulation::Node &other = add_worker(0, nullptr, true), &bare = net_.add(WorkerOptions());
  Net broken;
  Simulation::Node& diverging = net_.add({.model = broken.model, .step = [&](const data::Batch& batch) {
                                            return broken.step()({batch[0] * NAN, batch[1]});
                                          }});
  add_worker();
  ASSERT_TRUE(net_.run());
  EXPECT_TRUE(other.failure.ends_with(R"(has "1.weight" float32 [64] where the run's has "2.weight" float32 [3, 64])"))
      << other.failure;
  EXPECT_TRUE(bare.failure.ends_with("their own model")) << bare.failure;
  EXPECT_NE(diverging.failure.find("not finite"), std::string::npos) << diverging.failure;
  EXPECT_LT(distance(coordinator.state_dict(), alone()), 1e-5);
}

TEST_F(Distributed, AWorkerBacksOffAndAtLastGivesUp) {
  double time = 0, longest = 0;
  Worker worker({.give_up_after = 100, .seed = 1, .clock = [&] { return time; }});
  EXPECT_LE(time += worker.disconnect("refused"), 0.25);
  EXPECT_TRUE(throws(ErrorKind::io, {"gave up", "100 s", "refused"}, [&] {
    for (int tries = 0; tries < 30; ++tries) {
      const double wait = worker.disconnect("refused");
      longest = std::max(longest, wait);
      time += wait;
      worker.advance().get();
    }
  }));
  EXPECT_NEAR(longest, 7.5, 2.5);
  EXPECT_EQ(worker.summary().status, "failed");
}

TEST_F(Distributed, OptionsThatMakeNoSenseAreRefused) {
  Side& own = side();
  const std::pair<CoordinatorOptions, const char*> cases[] = {
      {{.mode = "async"}, "\"federated\""},
      {{}, "needs an optimizer"},
      {{.mode = "local", .encoding = "int4"}, "\"int4\""},
      {{.mode = "federated", .loader = &own.loader}, "no loader"},
      {{.mode = "federated", .quorum = 0}, "quorum"},
      {{.mode = "federated", .deadline = NAN}, "deadline"},
      {{.optimizer = &own.adam}, "need a model"},
  };
  for (const auto& [options, part] : cases) {
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"Coordinator: ", part}, [&] { const Coordinator made(options); }));
  }
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"a step"}, [&] { const Worker made({.model = own.net.model}); }));
}

TEST_F(Distributed, ALoaderWithNoBatchIsRefused) {
  data::DataLoader empty(samples_, {.batch_size = kSamples + 1, .drop_last = true});
  CoordinatorOptions options = side().options();
  options.loader = &empty;
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"no batch"}, [&] { const Coordinator made(options); }));
}

}  // namespace
}  // namespace everygrad::testing
