// The trainer and jobs in mixed precision, and what they do when float16 overflows.
#include <cmath>

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using train::TrainerOptions;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;
constexpr const char* kRemedy = "use bfloat16 or float32";

/// A small classifier with a batch norm, on noisy labels, so that its loss stays well above zero.
struct Experiment {
  explicit Experiment(TrainerOptions options, DType weights = DType::float32, int64_t batch_size = 32) {
    manual_seed(1);
    model.emplace<nn::Linear>(6, 16);
    model.emplace<nn::BatchNorm1d>(16);
    model.emplace<nn::Tanh>();
    model.emplace<nn::Linear>(16, 4);
    model.to(weights);
    const data::Batch samples{x.to(weights), (x.narrow(1, 0, 4) + seeded(2, {256, 4})).argmax(1)};
    loader.emplace(samples, data::DataLoaderOptions{batch_size, true});
    validation.emplace(samples, data::DataLoaderOptions{128});
    adam.emplace(model.parameters(), optim::AdamOptions{0.01});
    options.validation = &*validation;
    options.metrics = {"accuracy"};
    trainer.emplace(model, *adam, *loader, [this](const data::Batch& batch) { return step(batch); }, options);
  }

  train::StepOutput step(const data::Batch& batch) {
    const Tensor logits = model.forward(batch[0] * (is_grad_enabled() ? training_gain : validation_gain));
    dtypes.push_back(logits.dtype());
    return {cross_entropy(logits, batch[1]) * loss_gain, logits, batch[1]};
  }

  Numbers fit() {
    const auto count = [this](const train::Event& event) {
      skipped += event.metrics.contains("skipped") ? event.metrics.at("skipped") : 0;
    };
    return trainer->fit(count).get().metrics;
  }

  io::Bytes weights() const { return io::save_safetensors(model.state_dict()).get(); }

  Tensor x = seeded(1, {256, 6});
  nn::Sequential model;
  std::optional<data::DataLoader> loader, validation;
  std::optional<optim::Adam> adam;
  std::optional<train::Trainer> trainer;
  double training_gain = 1, validation_gain = 1, loss_gain = 1, skipped = 0;
  std::vector<DType> dtypes;
};

TEST(MixedPrecision, SixteenBitsEndWithinAPercentOfFloat32) {
  const auto options_for = [](DType precision) {
    return TrainerOptions{.epochs = 15, .accumulate = 3, .max_grad_norm = 0.2, .precision = precision};
  };
  const Numbers expected = Experiment(options_for(DType::float32)).fit();
  for (const DType dtype : {DType::float16, DType::bfloat16}) {
    for (const bool has_half_weights : {false, true}) {
      SCOPED_TRACE(concat(dtype, has_half_weights ? " weights" : " autocast"));
      Experiment half(options_for(has_half_weights ? DType::float32 : dtype),
                      has_half_weights ? dtype : DType::float32);
      const Numbers metrics = half.fit();
      for (const char* name : {"loss", "val_loss"}) EXPECT_NEAR(metrics.at(name) / expected.at(name), 1, 0.01) << name;
      EXPECT_EQ(half.dtypes, std::vector(half.dtypes.size(), dtype));
      EXPECT_EQ(half.skipped, 0);
    }
  }
}

// Adam hides a wrong factor in the gradients, so this uses SGD.
TEST(MixedPrecision, AccumulatedClippedAndSharedGradientsHaveTheirTrueSize) {
  std::vector<float> sent;
  const auto change_of = [&](TrainerOptions options, int64_t rank = 0) {
    manual_seed(1);
    nn::Linear model(4, 3);
    const Tensor before = model.weight.detach().clone();
    optim::SGD sgd(model.parameters(), {.lr = 1});
    data::DataLoader loader({seeded(1, {3000, 4}), seeded(1, {3000, 4}).narrow(1, 0, 3).argmax(1)}, {2000});
    // Rank 1 runs first and notes what it would send. Rank 0 then adds that to its own.
    options.group.rank = rank;
    options.group.all_reduce = [&](std::span<float> values) {
      if (rank == 1) sent.assign(values.begin(), values.end());
      for (size_t i = 0; rank == 0 && i < values.size(); ++i) values[i] += sent.at(i);
      return [] { return true; };
    };
    const auto step = [&](const data::Batch& batch) {
      return train::StepOutput{cross_entropy(model.forward(batch[0]), batch[1])};
    };
    train::Trainer(model, sgd, loader, step, options).fit().get();
    return model.weight.detach() - before;
  };
  for (const double limit : {0.5, 100.0}) {
    TrainerOptions options{.accumulate = 2, .max_grad_norm = limit};
    const Json expected = summarize(change_of(options));
    options.precision = DType::float16;
    EXPECT_TRUE(matches(change_of(options), expected, 2e-3));
    options.group.size = 2;
    change_of(options, 1);
    EXPECT_TRUE(matches(change_of(options), expected, 2e-3));
  }
}

TEST(MixedPrecision, AResumedRunEndsWithTheSameBits) {
  for (const DType weights : {DType::float32, DType::float16, DType::bfloat16}) {
    const TrainerOptions options{.max_steps = 16, .precision = weights == DType::bfloat16 ? weights : DType::float16};
    Experiment whole(options, weights), resumed(options, weights);
    // In float16, the first steps overflow.
    whole.loss_gain = resumed.loss_gain = 4096;
    while (whole.trainer->summary().step < 11) whole.trainer->advance().get();
    const io::Bytes checkpoint = whole.trainer->save_checkpoint().get();
    resumed.trainer->load_checkpoint(checkpoint);
    EXPECT_EQ(resumed.fit(), whole.fit());
    EXPECT_TRUE(resumed.trainer->save_checkpoint().get() == whole.trainer->save_checkpoint().get());
    const StateDict saved = io::load_safetensors(checkpoint).tensors;
    if (weights != DType::bfloat16) EXPECT_LT(saved.at("scaler.scale").item<float>(), 1024);
    EXPECT_TRUE(throws(kInvalid, {"its precision is", "float16"},
                       [&] { Experiment({.max_steps = 16}, weights).trainer->load_checkpoint(checkpoint); }));
  }
}

TEST(MixedPrecision, AForwardPassThatOverflowsEndsTheRunAndSparesTheModel) {
  Experiment half({.precision = DType::float16});
  const StateDict before = io::load_safetensors(half.weights()).tensors;
  half.training_gain = 1e6;
  EXPECT_TRUE(throws(kInvalid, {"at step 1", kRemedy}, [&] { half.fit(); }));
  for (const auto& [name, tensor] : half.model.state_dict()) {
    if (!name.ends_with("num_batches_tracked")) EXPECT_TRUE(equal(tensor, before.at(name)).get()) << name;
  }

  Experiment wide({.precision = DType::bfloat16});
  wide.training_gain = wide.validation_gain = 1e6;
  EXPECT_LT(wide.fit().at("loss"), 2);

  Experiment validated({.precision = DType::float16});
  validated.validation_gain = 1e6;
  EXPECT_TRUE(throws(kInvalid, {"validation's loss", kRemedy}, [&] { validated.fit(); }));
}

TEST(MixedPrecision, GradientsThatAlwaysOverflowEndTheRun) {
  Experiment brief({.max_steps = 5, .precision = DType::float16}),
      lengthy({.max_steps = 500, .precision = DType::float16});
  brief.loss_gain = lengthy.loss_gain = 1e20;
  EXPECT_TRUE(throws(kInvalid, {"each of the 5 steps", kRemedy}, [&] { brief.fit(); }));
  EXPECT_TRUE(throws(kInvalid, {"at step 27", kRemedy}, [&] { lengthy.fit(); }));
  EXPECT_TRUE(throws(kInvalid, {"precision", "int32"}, [] { Experiment({.precision = DType::int32}); }));
}

std::string repeated_text() {
  std::string text;
  for (int i = 0; i < 40; ++i) text += "abcde";
  return text;
}

tasks::Pipeline small_gpt() {
  const tasks::Job job =
      tasks::text_job(repeated_text(), {.context = 4, .layers = 1, .heads = 1, .width = 16}, {.steps = 40, .lr = 0.02});
  job.trainer()->fit().get();
  return job.pipeline();
}

TEST(MixedPrecision, AJobHoldsItsFrozenBaseInSixteenBits) {
  const tasks::Pipeline base = small_gpt();
  for (const DType precision : {DType::float16, DType::bfloat16}) {
    const tasks::Job job =
        tasks::text_job(repeated_text(), {.base = base, .lora_rank = 2}, {.steps = 4, .precision = precision});
    const Numbers trained = job.trainer()->fit().get().metrics;
    const tasks::Pipeline tuned = job.pipeline();
    for (const auto& [name, parameter] : tuned.model()->named_parameters()) {
      EXPECT_EQ(parameter.dtype(), parameter.dim() == 2 ? precision : DType::float32) << name;
    }
    EXPECT_LT(trained.at("val_loss"), 0.2);
    for (const tasks::Pipeline& used : {tuned, tasks::load_pipeline(tuned.save().get())}) {
      EXPECT_EQ(used.generate("ab", {.max_new_tokens = 5, .temperature = 0}).get(), "cdeab");
      EXPECT_LT(used.evaluate(repeated_text()).get().at("loss"), 0.2);
    }
  }
}

TEST(MixedPrecision, AHalfModelFileComesBackBitForBitAndReportsOverflows) {
  const tasks::Pipeline half = tasks::load_pipeline(small_gpt().save().get(), DType::float16);
  const io::Bytes file = half.save().get();
  EXPECT_EQ(io::inspect(file).get().tensors[0].dtype, "float16");
  EXPECT_TRUE(tasks::load_pipeline(file, DType::float16).save().get() == file);

  half.model()->state_dict().at("transformer.ln_f.weight").fill_(60000);
  EXPECT_TRUE(throws(kInvalid, {kRemedy}, [&] { half.generate("ab").get(); }));
  EXPECT_TRUE(throws(kInvalid, {kRemedy}, [&] { half.evaluate(repeated_text()).get(); }));
}

TEST(MixedPrecision, ATableKeepsTheDigitsOfALargeTarget) {
  std::string rows = "size,price\n";
  for (int i = 0; i < 64; ++i) rows += concat(i % 32, ",", 1000000 + i % 32 * 50000, "\n");
  const io::Table table = io::read_table(io::bytes_of(rows));
  const tasks::Job job = tasks::table_job(table, "price", {}, {.steps = 60, .precision = DType::float16});
  job.trainer()->fit().get();
  const double expected = job.pipeline().predict(table).get()[20].value;
  EXPECT_NEAR(expected, 2e6, 1e5);
  const tasks::Pipeline half = tasks::load_pipeline(job.pipeline().save().get(), DType::float16);
  EXPECT_NEAR(half.predict(table).get()[20].value, expected, 2e3);
  for (const Tensor& parameter : half.model()->parameters()) parameter.detach().fill_(60000);
  EXPECT_TRUE(throws(kInvalid, {kRemedy}, [&] { half.predict(table).get(); }));
}

}  // namespace
}  // namespace everygrad::testing
