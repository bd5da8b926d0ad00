// The trainer and its checkpoints.
#include <cmath>

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using train::Event;
using train::TrainerOptions;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;

/// Entries in memory. With `is_full`, a save fails.
struct Memory {
  io::Storage storage() {
    return {[this](const std::string& name, const io::Bytes& bytes) { return save(name, bytes); },
            [this](const std::string& name) { return load(name); }};
  }
  Future<> save(const std::string& name, const io::Bytes& bytes) {
    if (is_full) throw Error(ErrorKind::io, "the disk is full");
    files[name] = bytes;
    written += bytes.size();
    co_return;
  }
  Future<std::optional<io::Bytes>> load(const std::string& name) {
    co_return files.contains(name) ? std::optional(files[name]) : std::nullopt;
  }

  io::Files files;
  bool is_full = false;
  size_t written = 0;
};

/// Everything that one run needs, from a seed: dropout, a batch norm, shuffling, noise in the data and a schedule.
struct Experiment {
  explicit Experiment(TrainerOptions options, uint64_t seed = 1, int64_t batch_size = 6, bool is_random = true) {
    manual_seed(seed);
    model.emplace<nn::Linear>(4, 8);
    if (is_random) model.emplace<nn::BatchNorm1d>(8);
    model.emplace<nn::Dropout>(is_random ? 0.2 : 0);
    model.emplace<nn::Linear>(8, 4);
    const auto noisy = [](const data::Batch& batch) {
      return data::Batch{batch[0] + 0.1 * randn_like(batch[0]), batch[1]};
    };
    loader.emplace(
        data::Batch{x, y},
        data::DataLoaderOptions{batch_size, true, false, {}, {}, is_random ? data::Transform(noisy) : nullptr});
    adam.emplace(model.parameters(), optim::AdamOptions{0.05});
    schedule.emplace(*adam, 0.98);
    if (options.scheduler == nullptr) options.scheduler = &*schedule;
    options.validation = &validation;
    trainer.emplace(model, *adam, *loader, [this](const data::Batch& batch) { return step(batch); }, options);
  }

  train::StepOutput step(const data::Batch& batch) {
    const Tensor logits = model.forward(batch[0]);
    const double scale = is_grad_enabled() ? training_scale : validation_scale();
    return {cross_entropy(logits, batch[1]) * scale, logits, batch[1]};
  }

  /// Cancels once `stops` holds of an event.
  train::Summary fit(const std::function<bool(const Event&)>& stops = {}) {
    return trainer
        ->fit([&](const Event& event) {
          events.push_back(event);
          if (stops && stops(event)) trainer->cancel();
        })
        .get();
  }

  io::Bytes weights() const { return io::save_safetensors(model.state_dict()).get(); }

  Tensor x = seeded(5, {40, 4}), y = x.argmax(1);
  nn::Sequential model;
  data::DataLoader validation{{x, y}, {.batch_size = 16}};
  std::optional<data::DataLoader> loader;
  std::optional<optim::Adam> adam;
  std::optional<optim::lr_scheduler::ExponentialLR> schedule;
  std::optional<train::Trainer> trainer;
  std::vector<Event> events;
  double training_scale = 1;
  std::function<double()> validation_scale = [] { return 1; };
};

auto at_step(int64_t step) {
  return [step](const Event& event) { return event.type == "step" && event.step == step; };
}

using Trainers = BackendTest;

TEST_P(Trainers, LearnAndTellOfEachStepAndEvaluationInOrder) {
  Experiment run(
      {.epochs = 6, .max_grad_norm = 1, .metrics = {"accuracy", "confusion_matrix"}, .evaluate_first = true});
  const train::Summary summary = run.fit();
  EXPECT_EQ(summary.status, "finished");
  EXPECT_EQ(summary.total_steps, 42);
  ASSERT_EQ(summary.history.size(), 7U);
  EXPECT_LT(summary.history[0].at("val_accuracy"), 0.5);
  EXPECT_GT(summary.metrics.at("val_accuracy"), 0.8);
  EXPECT_FALSE(run.model.training());
  int64_t step = 0;
  for (const Event& event : run.events) {
    EXPECT_EQ(event.step, event.type == "step" ? ++step : step);
    EXPECT_EQ(event.epoch, (step + 6) / 7);
    if (event.type == "step") EXPECT_NEAR(event.metrics.at("lr"), 0.05 * std::pow(0.98, step - 1), 1e-9);
  }
  EXPECT_EQ(run.events.back().confusion_matrix.size(), 4U);
  EXPECT_NEAR(summary.metrics.at("val_loss"), cross_entropy(run.model.forward(run.x), run.y).item<double>(), 1e-4);
}

TEST_P(Trainers, TenStepsANewDeviceAndTenMoreAreTwenty) {
  Experiment whole({.max_steps = 20});
  whole.fit();
  Memory memory;
  const TrainerOptions options{.max_steps = 20, .storage = memory.storage()};
  // A GPU tells of a step while it takes the next.
  EXPECT_LE(Experiment(options).fit(at_step(10)).step, 11);
  const DefaultDevice fresh(GetParam().open());
  Experiment second(options, 2);
  second.fit();
  EXPECT_TRUE(second.weights() == whole.weights());
}

TEST_P(Trainers, ACheckpointMovesToAndFromTheCpu) {
  Experiment here({.epochs = 2});
  here.fit(at_step(5));
  const io::Bytes checkpoint = here.trainer->save_checkpoint().get();
  const double expected = here.fit().metrics.at("val_loss");
  const DefaultDevice cpu(shared_device("cpu"));
  Experiment there({.epochs = 2}, 2);
  there.trainer->load_checkpoint(checkpoint);
  EXPECT_NEAR(there.fit().metrics.at("val_loss"), expected, 0.02);
}

TEST_P(Trainers, ASteadyRunKeepsItsMemoryAndItsPlans) {
  Experiment run({.epochs = 100, .metrics = {"accuracy", "f1"}});
  run.fit(at_step(21));
  const MemoryStats early = device_.memory();
  run.fit(at_step(63));
  EXPECT_EQ(device_.memory().bytes, early.bytes);
  EXPECT_EQ(device_.memory().plans_built, early.plans_built);
}

INSTANTIATE_TEST_SUITE_P(, Trainers, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(Trainer, ARunThatIsStoppedAnywhereAndResumedIsTheSameBitForBit) {
  const TrainerOptions options{.max_steps = 20, .accumulate = 2, .metrics = {"accuracy"}};
  Experiment whole(options);
  const train::Summary expected = whole.fit();
  for (int pieces = 1; pieces < 45; ++pieces) {
    Memory memory;
    TrainerOptions saving = options;
    saving.storage = memory.storage();
    Experiment first(saving);
    for (int i = 0; i < pieces; ++i) first.trainer->advance().get();
    first.trainer->cancel();
    first.trainer->advance().get();
    EXPECT_TRUE(first.trainer->done());

    Experiment second(saving, 2);
    // What a host draws between steps changes nothing.
    EXPECT_EQ(second.fit([](const Event& /*event*/) { return rand(1).dim() == 0; }).history, expected.history)
        << pieces;
    EXPECT_TRUE(second.weights() == whole.weights()) << pieces;
  }
}

TEST(Trainer, CancellingTakesEffectWithinAStepAndSavesFirst) {
  Memory memory;
  Experiment run({.epochs = 3, .storage = memory.storage(), .checkpoint_every = 2});
  const train::Summary summary = run.fit(at_step(5));
  EXPECT_EQ(summary.status, "cancelled");
  EXPECT_EQ(summary.step, 5);
  EXPECT_EQ(std::ranges::count(run.events, "checkpoint", &Event::type), 3);
  EXPECT_TRUE(memory.files.at("last") == run.trainer->save_checkpoint().get());
  EXPECT_EQ(run.fit().step, 21);
}

TEST(Trainer, AccumulatedBatchesAreOneLargeBatch) {
  Experiment small({.epochs = 2, .accumulate = 3}, 1, 6, false), large({.epochs = 2}, 1, 18, false);
  EXPECT_EQ(small.fit().step, 6);
  EXPECT_EQ(large.fit().step, 6);
  EXPECT_TRUE(allclose(small.model.forward(small.x), large.model.forward(small.x), 1e-4, 1e-4).get());
}

TEST(Trainer, StopsEarlyAndEndsWithTheBestWeights) {
  Memory memory;
  for (const io::Storage& storage : {io::Storage(), memory.storage()}) {
    Experiment run({.epochs = 20, .patience = 2, .restore_best = true, .storage = storage}), short_run({.epochs = 3});
    run.validation_scale = [&] { return run.trainer->summary().step > 21 ? 100 : 1; };
    const train::Summary summary = run.fit();
    EXPECT_EQ(summary.status, "stopped_early");
    EXPECT_EQ(summary.step, 35);
    EXPECT_EQ(summary.best_step, 21);
    EXPECT_EQ(summary.metrics, short_run.fit().metrics);
    EXPECT_TRUE(run.weights() == short_run.weights());
  }
}

TEST(Trainer, SchedulesStepByEpochOrByTheMonitoredMetric) {
  Experiment by_epoch({.epochs = 3, .scheduler_interval = "epoch"});
  by_epoch.fit();
  EXPECT_EQ(by_epoch.schedule->last_epoch(), 3);

  nn::Linear model(1, 1);
  optim::SGD sgd(model.parameters(), {.lr = 1});
  optim::lr_scheduler::ReduceLROnPlateau plateau(sgd, {.patience = 0});
  data::DataLoader loader({ones({2, 1})});
  const auto constant = [&](const data::Batch& batch) {
    return train::StepOutput{model.forward(batch[0]).sum() * 0 + 1};
  };
  train::Trainer(model, sgd, loader, constant, {.epochs = 3, .scheduler = &plateau}).fit().get();
  EXPECT_NEAR(sgd.option(0, "lr"), 0.01, 1e-9);
}

TEST(Trainer, NeitherDivergingNorAFailedSaveHarmsTheLastCheckpoint) {
  Memory memory;
  Experiment run({.epochs = 3, .storage = memory.storage(), .checkpoint_every = 1});
  run.fit(at_step(3));
  const io::Bytes last = memory.files.at("last");
  memory.is_full = true;
  EXPECT_TRUE(throws(ErrorKind::io, {"disk is full"}, [&] { run.fit(); }));
  memory.is_full = false;
  run.training_scale = NAN;
  EXPECT_TRUE(throws(kInvalid, {"loss is", "step 5"}, [&] { run.fit(); }));
  run.trainer->cancel();
  EXPECT_TRUE(throws(kInvalid, {"weight is not finite"}, [&] { run.fit(); }));
  EXPECT_TRUE(memory.files.at("last") == last);
  run.training_scale = 1;
  run.trainer->load_checkpoint(last);
  EXPECT_EQ(run.fit().status, "finished");
}

TEST(Trainer, ACheckpointThatDoesNotFitIsRefusedAndChangesNothing) {
  Experiment run({.epochs = 2}), other_batches({}, 1, 5), other_settings({.settings = {{"lr", "3"}}});
  run.fit(at_step(9));
  const io::Bytes before = run.trainer->save_checkpoint().get();
  const auto refuses = [&](const io::Bytes& bytes, ErrorKind kind, std::string_view cause) {
    return throws(kind, {"checkpoint", cause}, [&] { run.trainer->load_checkpoint(bytes); });
  };
  EXPECT_TRUE(refuses(other_batches.trainer->save_checkpoint().get(), kInvalid, "number of batches is 8"));
  EXPECT_TRUE(refuses(other_settings.trainer->save_checkpoint().get(), kInvalid, "its lr is 3"));
  EXPECT_TRUE(refuses(run.weights(), ErrorKind::format, "plain tensors"));
  EXPECT_TRUE(refuses({before.begin(), before.end() - 1}, ErrorKind::format, "cut short"));

  io::TensorFile file = io::load_safetensors(Experiment({}).trainer->save_checkpoint().get());
  file.tensors.set("model.0.bias", zeros(3));
  EXPECT_TRUE(refuses(io::save_safetensors(file.tensors, file.metadata).get(), kInvalid, "0.bias"));
  file.metadata["version"] = "2";
  EXPECT_TRUE(refuses(io::save_safetensors(file.tensors, file.metadata).get(), ErrorKind::format, "version 2"));
  EXPECT_TRUE(run.trainer->save_checkpoint().get() == before);
}

/// A run of one step an epoch, whose loss keeps falling. Its fields may be changed before `fit`.
struct SmallRun {
  train::Summary fit(const TrainerOptions& options, const std::function<void(const Event&)>& on_event = {}) {
    data::TensorDataset all({x, y});
    data::Subset part(all, rows);
    data::DataLoader loader(part, loading);
    optim::SGD sgd(model.parameters(), {.lr = lr, .momentum = momentum});
    model.bias.requires_grad_(trains_bias);
    model.bias.detach().fill_(bias);
    const auto step = [&](const data::Batch& batch) {
      return train::StepOutput{mse_loss(model.forward(batch[0]), batch[1])};
    };
    return train::Trainer(model, sgd, loader, step, options).fit(on_event).get();
  }
  SmallRun() {
    manual_seed(1);
    model.weight.detach().zero_();
  }

  Tensor x = seeded(1, {8, 2}), y = x.sum(1, true);
  std::vector<int64_t> rows{0, 1, 2, 3, 4, 5};
  nn::Linear model{2, 1};
  data::DataLoaderOptions loading{.batch_size = 8};
  double lr = 1e-4, momentum = 0, bias = 0;
  bool trains_bias = false;
};

TEST(Trainer, ResumesOnlyTheSameRunAndMayBeGivenMoreEpochs) {
  Memory memory;
  TrainerOptions options{.epochs = 2, .storage = memory.storage(), .save_frozen = false};
  SmallRun().fit(options);
  const io::Files before = memory.files;
  options.epochs = 4;
  const std::pair<const char*, std::function<void(SmallRun&, TrainerOptions&)>> changes[] = {
      {"lr", [](SmallRun& run, TrainerOptions&) { run.lr = 1e-5; }},
      {"momentum", [](SmallRun& run, TrainerOptions&) { run.momentum = 0.9; }},
      {"batch_size", [](SmallRun& run, TrainerOptions&) { run.loading.batch_size = 7; }},
      {"shuffle", [](SmallRun& run, TrainerOptions&) { run.loading.shuffle = true; }},
      {"training data", [](SmallRun& run, TrainerOptions&) { run.x[3][1].add_(0.1); }},
      {"training data", [](SmallRun& run, TrainerOptions&) { run.y = run.y.flip(0); }},
      {"training data", [](SmallRun& run, TrainerOptions&) { run.rows[5] = 7; }},
      {"frozen weight bias", [](SmallRun& run, TrainerOptions&) { run.bias = 0.01; }},
      {"trained_parameters", [](SmallRun& run, TrainerOptions&) { run.trains_bias = true; }},
      {"accumulate", [](SmallRun&, TrainerOptions& other) { other.accumulate = 2; }},
      {"max_grad_norm", [](SmallRun&, TrainerOptions& other) { other.max_grad_norm = 1; }}};
  for (const auto& [cause, change] : changes) {
    SmallRun run;
    TrainerOptions other = options;
    change(run, other);
    EXPECT_TRUE(throws(kInvalid, {"another run", cause}, [&] { run.fit(other); }));
    EXPECT_TRUE(memory.files == before) << cause;
  }
  SmallRun rounded;
  rounded.x.mul_(1 + 2e-7);
  EXPECT_EQ(rounded.fit(options).history.size(), 4U);
}

/// A data set of a user's own, whose samples are known only by asking for them.
class OwnSamples : public data::Dataset {
 public:
  OwnSamples(double offset, bool is_noisy) : offset_(offset), is_noisy_(is_noisy) {}
  int64_t size() const override { return 8; }
  Future<data::Batch> get(int64_t index) override {
    const Tensor input = full({2}, static_cast<double>(index));
    co_return data::Batch{is_noisy_ ? input + randn({2}) : input, full({1}, offset_ + static_cast<double>(index))};
  }

  train::Summary fit(const TrainerOptions& options) {
    nn::Linear model(2, 1);
    data::DataLoader loader(*this, {.batch_size = 8});
    optim::SGD sgd(model.parameters());
    const auto step = [&](const data::Batch& batch) {
      ++steps;
      return train::StepOutput{mse_loss(model.forward(batch[0]), batch[1])};
    };
    return train::Trainer(model, sgd, loader, step, options).fit().get();
  }

  int64_t steps = 0;

 private:
  double offset_;
  bool is_noisy_;
};

TEST(Trainer, RefusesOtherSamplesOfAUsersOwnDatasetButAllowsRandomAugmentation) {
  for (const bool is_noisy : {false, true}) {
    Memory memory;
    OwnSamples(0, is_noisy).fit({.epochs = 2, .storage = memory.storage()});
    const TrainerOptions longer{.epochs = 3, .storage = memory.storage()};
    EXPECT_TRUE(throws(kInvalid, {"another run", "training samples"}, [&] { OwnSamples(1, is_noisy).fit(longer); }));
    OwnSamples same(0, is_noisy);
    EXPECT_EQ(same.fit(longer).step, 3);
    EXPECT_EQ(same.steps, 1);
  }
}

TEST(Trainer, FailsBeforeItsFirstStepIfItCannotClaimItsStorage) {
  Memory memory;
  io::Storage storage = memory.storage();
  OwnSamples(0, false).fit({.epochs = 2, .storage = storage});
  storage.claim = []() -> Future<> { throw Error(ErrorKind::io, "another run is saving"); };
  for (const bool resume : {false, true}) {
    OwnSamples run(0, false);
    EXPECT_TRUE(
        throws(ErrorKind::io, {"another run"}, [&] { run.fit({.epochs = 3, .storage = storage, .resume = resume}); }));
    EXPECT_EQ(run.steps, 0);
  }
  // A run that has ended saves nothing, so it may be opened from a storage that is read-only.
  EXPECT_EQ(OwnSamples(0, false).fit({.epochs = 2, .storage = storage}).status, "finished");
}

TEST(Trainer, ARunThatStartsAfreshLeavesNoBestOfAnEarlierOne) {
  Memory memory;
  Experiment({.epochs = 2, .storage = memory.storage()}).fit();
  Experiment({.epochs = 2, .storage = memory.storage(), .resume = false}, 2).fit(at_step(3));
  EXPECT_TRUE(memory.files.at("best") == memory.files.at("last"));
}

TEST(Trainer, WritesInProportionToItsEpochsAndStillResumesWhole) {
  Memory few, many, killed;
  SmallRun().fit({.epochs = 400, .storage = few.storage()});
  const train::Summary whole = SmallRun().fit({.epochs = 2000, .storage = many.storage()});
  EXPECT_LT(many.written, 8 * few.written);
  EXPECT_EQ(whole.best_step, 2000);
  EXPECT_TRUE(many.files.at("best") == many.files.at("last"));

  const TrainerOptions options{.epochs = 2000, .storage = killed.storage()};
  EXPECT_THROW(SmallRun().fit(options, [&](const Event& event) { killed.is_full = event.step >= 1500; }), Error);
  killed.is_full = false;
  int64_t first_step = 0;
  const auto note = [&](const Event& event) { first_step = first_step == 0 ? event.step : first_step; };
  EXPECT_EQ(SmallRun().fit(options, note).history, whole.history);
  EXPECT_GT(first_step, 1450);
  EXPECT_TRUE(killed.files == many.files);
}

TEST(Trainer, RefusesWrongOptions) {
  EXPECT_TRUE(throws(kInvalid, {"Trainer", "val_accuracy"}, [] { Experiment({.monitor = "val_accuracy"}).fit(); }));
  EXPECT_TRUE(throws(kInvalid, {"need a storage"}, [] { Experiment({.checkpoint_every = 5}); }));
  EXPECT_TRUE(throws(kInvalid, {"accumulate"}, [] { Experiment({.accumulate = 0}); }));
}

}  // namespace
}  // namespace everygrad::testing
