// Optimizers and schedules against the 20 steps of PyTorch in fixtures/optim.jsonl, and resuming from saved state.
#include <cmath>
#include <memory>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using namespace optim;
using namespace optim::lr_scheduler;
using Schedules = std::vector<std::shared_ptr<LRScheduler>>;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;

std::vector<Json> records_with(const char* field) {
  std::vector<Json> records = read_records(source_path("tests/fixtures/optim.jsonl"));
  std::erase_if(records, [&](const Json& record) { return !record.contains(field); });
  EXPECT_FALSE(records.empty());
  return records;
}

std::unique_ptr<Optimizer> make_optimizer(const std::string& name, const std::vector<ParamGroup>& groups) {
  if (name == "SGD") return std::make_unique<SGD>(groups);
  if (name == "Adam") return std::make_unique<Adam>(groups);
  if (name == "RMSprop") return std::make_unique<RMSprop>(groups);
  if (name == "Adagrad") return std::make_unique<Adagrad>(groups);
  if (name == "Muon") return std::make_unique<Muon>(groups);
  if (name == "AdamW") return std::make_unique<AdamW>(groups);
  if (name == "Adadelta") return std::make_unique<Adadelta>(groups);
  throw std::runtime_error("make_optimizer does not know " + name);
}

/// The schedules to step. Those that one of them follows are kept in `parts`.
Schedules make_schedules(const std::string& name, Optimizer& optimizer, Schedules& parts) {
  const auto linear = [&](const LinearLROptions& options) { return std::make_shared<LinearLR>(optimizer, options); };
  const auto cosine = [&](int64_t t_max, double eta_min) {
    return std::make_shared<CosineAnnealingLR>(optimizer, t_max, CosineAnnealingLROptions{eta_min});
  };
  const auto one_cycle = [&](const OneCycleLROptions& options) {
    return std::make_shared<OneCycleLR>(optimizer, 0.5, options);
  };
  const auto plateau = [&](const ReduceLROnPlateauOptions& options) {
    return std::make_shared<ReduceLROnPlateau>(optimizer, options);
  };
  if (name == "lambda") return {std::make_shared<LambdaLR>(optimizer, [](int64_t step) { return 1.0 / (1 + step); })};
  if (name == "step") return {std::make_shared<StepLR>(optimizer, 3, 0.5)};
  if (name == "multi_step") return {std::make_shared<MultiStepLR>(optimizer, IntList{0, 4, 4, 11}, 0.7)};
  if (name == "exponential") return {std::make_shared<ExponentialLR>(optimizer, 0.9)};
  if (name == "constant") return {std::make_shared<ConstantLR>(optimizer, 0.25, 6)};
  if (name == "plateau")
    return {plateau({.factor = 0.5, .patience = 1, .threshold = 0.05, .cooldown = 2, .min_lr = {0.02}})};
  if (name == "rising_plateau") return {plateau({"max", 0.5, 2, 0.1, "abs"})};
  if (name == "linear") return {linear({})};
  if (name == "cosine") return {cosine(7, 0.01)};
  if (name == "chained") return {linear({0.5, 0.1, 12}), cosine(30, 0)};
  if (name == "one_cycle") return {one_cycle({.total_steps = 20})};
  if (name == "three_phase") {
    return {one_cycle(
        {.epochs = 3, .steps_per_epoch = 7, .pct_start = 0.25, .anneal_strategy = "linear", .three_phase = true})};
  }
  parts = {linear({0.1, 1, 8}), cosine(15, 0)};
  return {std::make_shared<SequentialLR>(optimizer, std::vector{parts[0].get(), parts[1].get()}, 6)};
}

using Optimizers = BackendTest;

TEST_P(Optimizers, FollowPyTorch) {
  for (const Json& record : records_with("optimizer")) {
    SCOPED_TRACE(record["optimizer"].dump() + record["options"].dump());
    const std::vector<Tensor> parameters{weights(0, {3, 7}).requires_grad_(), weights(0, {7, 3}).requires_grad_()};
    const auto make = [&] {
      return make_optimizer(record["optimizer"], {{parameters, record["options"].get<Numbers>()}});
    };
    auto optimizer = make();
    for (uint32_t step = 0; step < 20; ++step) {
      for (const Tensor& p : parameters) p.set_grad(p.detach().sin() + weights(step + 1, p.shape()));
      optimizer->step();
      // Half way, a new optimizer takes over the state.
      if (step != 9) continue;
      const OptimizerState state = optimizer->state_dict();
      optimizer = make();
      optimizer->load_state_dict(state);
    }
    const Tensor joined = cat({parameters[0].flatten(), parameters[1].flatten()});
    EXPECT_TRUE(matches(joined, record["result"], GetParam().tolerance));
    if (record.contains("unpatched")) {
      EXPECT_TRUE(matches(joined, record["unpatched"], 0.02));
    }
  }
}

// PyTorch's GradScaler leaves out the optimizer's step on an overflow, so the same records apply.
TEST_P(Optimizers, FollowPyTorchWhenAScalerSkipsSteps) {
  for (const Json& record : records_with("optimizer")) {
    SCOPED_TRACE(record["optimizer"].dump() + record["options"].dump());
    const std::vector<Tensor> parameters{weights(0, {3, 7}).requires_grad_(), weights(0, {7, 3}).requires_grad_()};
    const auto make = [&] {
      return make_optimizer(record["optimizer"], {{parameters, record["options"].get<Numbers>()}});
    };
    auto optimizer = make();
    amp::GradScaler scaler;
    const auto take_step = [&](uint32_t seed, double added) {
      for (const Tensor& p : parameters) p.set_grad(scaler.scale(p.detach().sin() + weights(seed, p.shape())));
      parameters[1].grad().add_(added);
      scaler.step(*optimizer);
      scaler.update();
    };
    for (uint32_t step = 0; step < 20; ++step) {
      if (step % 9 == 0) take_step(0, step == 0 ? INFINITY : NAN);
      take_step(step + 1, 0);
      if (step != 9) continue;
      const OptimizerState state = optimizer->state_dict();
      optimizer = make();
      optimizer->load_state_dict(state);
    }
    EXPECT_TRUE(
        matches(cat({parameters[0].flatten(), parameters[1].flatten()}), record["result"], GetParam().tolerance));
    EXPECT_EQ(optimizer->state_dict().tensors.at("state.1.step").item<int32_t>(), 20);
    EXPECT_EQ(scaler.get_scale().get(), 8192);
  }
}

TEST_P(Optimizers, AdamTakesZeroAndTinyGradients) {
  const Tensor parameter = ones(2, {.requires_grad = true});
  Adam adam({parameter}, {.lr = 0.1});
  parameter.set_grad(tensor({0.0F, 1e-4F}));
  adam.step();
  EXPECT_EQ(parameter.to_vector<float>()[0], 1);
  EXPECT_NEAR(parameter.to_vector<float>()[1], 0.90001, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(, Optimizers, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(Schedules, FollowPyTorch) {
  for (const Json& record : records_with("schedule")) {
    Adam adam({seeded(1, 1, true)}, {.lr = 0.2});
    Schedules parts;
    const Schedules schedules = make_schedules(record["schedule"], adam, parts);
    for (size_t step = 0; step < 20; ++step) {
      SCOPED_TRACE(record["schedule"].dump() + " at step " + std::to_string(step));
      EXPECT_NEAR(schedules.back()->get_last_lr().at(0), record["lr"][step].get<double>(), 1e-10);
      EXPECT_NEAR(adam.option(0, "beta1"), record["beta1"][step].get<double>(), 1e-10);
      for (const auto& schedule : schedules) schedule->step(weight(0, step) + 1);
    }
  }
}

TEST(Schedules, APlateauNeedsAMetricAndResumes) {
  SGD sgd({seeded(1, 1, true)}, {.lr = 1});
  ReduceLROnPlateau first(sgd, {.patience = 2}), second(sgd, {.patience = 2});
  EXPECT_TRUE(throws(kInvalid, {"ReduceLROnPlateau", "metric"}, [&] { first.step(); }));
  for (const double loss : {1.0, 2.0, double{NAN}}) first.step(loss);
  second.load_state_dict(first.state_dict());
  EXPECT_EQ(sgd.option(0, "lr"), 1);
  second.step(1.5);
  EXPECT_EQ(sgd.option(0, "lr"), 0.1);
  EXPECT_EQ(second.last_epoch(), 4);
}

TEST(Schedules, ReachGroupsThatAreAddedLater) {
  SGD sgd({seeded(1, 1, true)}, {.lr = 1});
  ExponentialLR schedule(sgd, 0.5);
  sgd.add_param_group({{seeded(2, 1, true)}});
  schedule.step();
  EXPECT_EQ(schedule.get_last_lr(), (std::vector{0.5, 0.5}));
}

TEST(Schedules, GroupsCanHaveTheirOwn) {
  SGD sgd({ParamGroup{{seeded(1, 1, true)}}, ParamGroup{{seeded(2, 1, true)}}}, {.lr = 1});
  const LambdaLR lambda(sgd, {[](int64_t) { return 0.5; }, [](int64_t) { return 0.25; }});
  EXPECT_EQ(lambda.get_last_lr(), (std::vector{0.5, 0.25}));
  EXPECT_EQ(OneCycleLR(sgd, {25, 50}, {.total_steps = 9}).get_last_lr(), (std::vector{1.0, 2.0}));
  EXPECT_TRUE(throws(kInvalid, {"max_lr", "2 groups"}, [&] { OneCycleLR(sgd, {1, 2, 3}, {.total_steps = 9}); }));
}

TEST(Schedules, OneCycleMovesSgdsMomentumAndEnds) {
  SGD sgd({seeded(1, 1, true)});
  EXPECT_TRUE(throws(kInvalid, {"OneCycleLR", "total_steps"}, [&] { OneCycleLR(sgd, 1); }));
  OneCycleLR schedule(sgd, 1, {.total_steps = 10});
  EXPECT_EQ(sgd.option(0, "momentum"), 0.95);
  for (int step = 0; step < 10; ++step) schedule.step();
  EXPECT_TRUE(throws(kInvalid, {"OneCycleLR", "10"}, [&] { schedule.step(); }));
}

TEST(ParamGroups, HaveOptionsOfTheirOwn) {
  const std::vector<Tensor> parameters = {ones({}).requires_grad_(), ones({}).requires_grad_(),
                                          ones({}).requires_grad_()};
  SGD sgd({{.params = {parameters[0], parameters[2]}}, {.params = {parameters[1]}, .options = {{"lr", 2}}}},
          {.lr = 0.5});
  (parameters[0] + parameters[1]).backward();
  sgd.step();
  EXPECT_EQ(stack(parameters).to_vector<float>(), (std::vector<float>{0.5, -1, 1}));
  sgd.zero_grad();
  EXPECT_FALSE(parameters[1].grad().defined());
}

TEST(ParamGroups, RefuseWhatCannotBeTrained) {
  const Tensor parameter = seeded(1, 2, true);
  EXPECT_TRUE(throws(kInvalid, {"SGD", "no parameters"}, [] { SGD(std::vector<Tensor>{}); }));
  EXPECT_TRUE(throws(kInvalid, {"SGD", "leaf"}, [&] { SGD({parameter * 2}); }));
  EXPECT_TRUE(throws(kInvalid, {"SGD", "nesterov"}, [&] { SGD({parameter}, {.nesterov = true}); }));
  EXPECT_TRUE(throws(kInvalid, {"Adam", "lr", "-1"}, [&] { Adam({parameter}, {.lr = -1}); }));
  EXPECT_TRUE(throws(kInvalid, {"AdamW", "beta2"}, [&] { AdamW({parameter}, {.betas = {0.9, 1}}); }));
  EXPECT_TRUE(throws(kInvalid, {"Muon", "2 dimensions", "[2]"}, [&] { Muon({parameter}); }));
  EXPECT_TRUE(throws(kInvalid, {"ns_steps"}, [] { Muon({seeded(1, {2, 2}, true)}).set_option(0, "ns_steps", 1e15); }));
  Adam adam({parameter});
  EXPECT_TRUE(throws(kInvalid, {"more than one group"}, [&] { adam.add_param_group({{parameter}}); }));
  EXPECT_TRUE(throws(kInvalid, {"momentum"}, [&] { adam.set_option(0, "momentum", 0.9); }));
}

TEST(OptimizerState, AFailedLoadChangesNothing) {
  Adam adam({seeded(1, 2, true)}, {.lr = 0.25});
  const OptimizerState good = Adam({seeded(1, 2, true)}).state_dict();
  const auto refuses = [&](const OptimizerState& state, std::string_view cause) {
    return throws(kInvalid, {"load_state_dict", cause}, [&] { adam.load_state_dict(state); });
  };
  EXPECT_TRUE(refuses({{{"state.0.exp_avg", ones(3)}}, good.numbers}, "[3]"));
  EXPECT_TRUE(refuses({{{"state.1.exp_avg", ones(2)}}, good.numbers}, "state.1.exp_avg"));
  EXPECT_TRUE(refuses(SGD({seeded(1, 2, true)}).state_dict(), "missing key"));
  EXPECT_TRUE(refuses(Adam({seeded(1, 2, true), seeded(2, 2, true)}).state_dict(), "2 parameters"));
  EXPECT_EQ(adam.option(0, "lr"), 0.25);
}

/// A run with every kind of state: weights, moments, a schedule, a shuffled order and dropout.
struct TrainingRun {
  models::GPT model{{.block_size = 4, .vocab_size = 7, .n_layer = 1, .n_head = 2, .n_embd = 8, .dropout = 0.2}};
  AdamW adam{model.parameters()};
  OneCycleLR schedule{adam, 0.01, {.total_steps = 20}};
  data::DataLoader loader{{(arange(65).sin().abs() * 6).to(DType::int32).reshape({13, 5})},
                          {.batch_size = 4, .shuffle = true}};

  void train_until(int64_t step) {
    while (schedule.last_epoch() < step) {
      for (const auto& batch : loader) {
        adam.zero_grad();
        cross_entropy(model.forward(batch[0].narrow(1, 0, 4)).flatten(0, 1), batch[0].narrow(1, 1, 4).flatten())
            .backward();
        adam.step();
        schedule.step();
        if (schedule.last_epoch() == step) break;
      }
    }
  }
  std::vector<std::byte> saved_weights() const { return io::save_safetensors(model.state_dict()).get(); }
};

TEST(OptimizerState, AResumedRunEndsWithTheSameBits) {
  manual_seed(3);
  TrainingRun whole;
  whole.train_until(20);

  manual_seed(3);
  TrainingRun first;
  first.train_until(10);
  const Generator random = default_generator();
  const OptimizerState moments = first.adam.state_dict();

  TrainingRun second;
  second.model.load_state_dict(io::load_safetensors(first.saved_weights()).tensors);
  second.adam.load_state_dict(
      {io::load_safetensors(io::save_safetensors(moments.tensors).get()).tensors, moments.numbers});
  second.schedule.load_state_dict(first.schedule.state_dict());
  second.loader.load_state_dict(first.loader.state_dict());
  default_generator() = random;
  second.train_until(20);
  EXPECT_TRUE(second.saved_weights() == whole.saved_weights());
  EXPECT_FALSE(second.saved_weights() == first.saved_weights());
}

}  // namespace
}  // namespace everygrad::testing
