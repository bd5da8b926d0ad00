// Quantized weights in files. tests/fixtures/quantized.py records what bitsandbytes writes.
#include <map>

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/simulation.h"

namespace everygrad::testing {
namespace {

io::Bytes fixture() { return io::read_file(source_path("tests/fixtures/quantized.safetensors").string()); }

/// The tensors of a safetensors file as they are stored, by name. They point into `bytes`.
std::map<std::string, io::StoredTensor> stored_in(const io::Bytes& bytes) {
  const auto tensors = io::parse_safetensors(bytes).tensors;
  return {tensors.begin(), tensors.end()};
}

using QuantizedFiles = BackendTest;

TEST_P(QuantizedFiles, WhatBitsandbytesSavedIsLoadedWithItsValues) {
  const StateDict tensors = io::load_safetensors(fixture()).tensors;
  const std::vector<Json> records = read_records(source_path("tests/fixtures/quantized.jsonl"));
  ASSERT_EQ(tensors.size(), 3U);
  ASSERT_EQ(records.size(), 3U);
  for (const Json& record : records) {
    const Tensor weight = tensors.at(record.at("name").get<std::string>());
    EXPECT_EQ(nn::quantized_bits(weight), 4);
    EXPECT_TRUE(matches(weight.to(DType::float32), record.at("values"), 1e-5)) << record.at("name");
  }
}

TEST_P(QuantizedFiles, FourBitsAreSavedAsBitsandbytesSavesThem) {
  const io::Bytes theirs = fixture();
  const StateDict weights{{"plain.weight", seeded(0, {7, 75})}, {"nested.weight", seeded(2, {33, 512})}};
  nn::quantize(weights, {.bits = 4});
  const io::Bytes ours = io::save_safetensors(weights).get();
  const auto expected = stored_in(theirs), saved = stored_in(ours);
  EXPECT_EQ(saved.size(), 8U);
  for (const char* name : {"plain.weight", "plain.weight.absmax", "plain.weight.quant_map", "nested.weight"}) {
    EXPECT_EQ(saved.at(name).type, expected.at(name).type) << name;
    EXPECT_EQ(saved.at(name).shape, expected.at(name).shape) << name;
    EXPECT_TRUE(std::ranges::equal(saved.at(name).bytes, expected.at(name).bytes)) << name;
  }
  const std::string state = "plain.weight.quant_state.bitsandbytes__nf4";
  EXPECT_EQ(Json::parse(io::as_text(saved.at(state).bytes)), Json::parse(io::as_text(expected.at(state).bytes)));
}

TEST_P(QuantizedFiles, AModelComesBackExactly) {
  for (const int64_t bits : {8, 4}) {
    nn::Linear model(75, 7), copy(75, 7);
    for (nn::Linear* layer : {&model, &copy}) {
      layer->to(DType::float16);
      nn::quantize(*layer, {.bits = bits});
    }
    const io::Bytes bytes = io::save_safetensors(model.state_dict()).get();
    copy.load_state_dict(io::load_safetensors(bytes).tensors);
    EXPECT_EQ(copy.weight.dtype(), DType::float16);
    EXPECT_EQ(copy.weight.to_vector<float>(), model.weight.to_vector<float>());
    EXPECT_EQ(io::save_safetensors(copy.state_dict()).get(), bytes);
  }
}

INSTANTIATE_TEST_SUITE_P(, QuantizedFiles, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(QuantizedFile, EightBitsAreCodesTimesScales) {
  const StateDict weights{{"w", seeded(1, {3, 20})}};
  nn::quantize(weights, {.bits = 8});
  const io::Bytes bytes = io::save_safetensors(weights).get();
  const auto saved = stored_in(bytes);
  EXPECT_EQ(saved.at("w").type.name(), "int8");
  const Tensor scales = saved.at("w.scales").decode({}).repeat_interleave(32).narrow(0, 0, 60).reshape({3, 20});
  EXPECT_EQ((saved.at("w").decode({}) * scales).to_vector<float>(), weights.at("w").to_vector<float>());
}

TEST(QuantizedFile, ThatContradictsItselfIsRefused) {
  const io::Bytes bytes = fixture();
  const std::string_view cases[][3] = {
      {R"("shape": [7, 75])", R"("shape": [7, 76])", "bytes of codes"},
      {R"("shape": [7, 75])", R"("shape": [0, 75])", "no elements"},
      {R"("shape": [7, 75])", R"("shape": [7, -5])", "impossible shape"},
      {R"("blocksize": 64)", R"("blocksize": 32)", "multiples of 64"},
      {R"("blocksize": 128)", R"("blocksize": 256)", "must be 2 float32"},
      {R"("nested_blocksize": 256)", R"("nested_blocksize": -56)", "blocks of -56"},
      {R"("quant_type": "nf4")", R"("quant_type": "fp4")", "fp4"},
      {R"("dtype": "float32")", R"("dtype": "float64")", "float64"},
      {R"("blocksize")", R"("blocksizf")", "blocksize"},
      {"plain.weight.absmax", "plain.weight.absmay", "lacks"},
  };
  for (const auto& [original, changed, message] : cases) {
    std::string text(io::as_text(bytes));
    text.replace(text.find(original), original.size(), changed);
    EXPECT_TRUE(throws(ErrorKind::format, {message}, [&] { io::load_safetensors(io::bytes_of(text)); })) << changed;
  }
}

/// A text, and an untrained model for it.
struct Base {
  std::string text = [] {
    std::string repeated;
    for (int i = 0; i < 20; ++i) repeated += "the quick brown fox jumps over the lazy dog. ";
    return repeated;
  }();
  tasks::Pipeline model = tasks::text_job(text, {.context = 8, .layers = 1, .heads = 2, .width = 16}).pipeline();
};

TEST(QuantizedJob, ResumesExactlyAndSavesTheModelThatItTrained) {
  const Base base;
  const auto make_job = [&](int64_t bits) {
    return tasks::text_job(base.text, {.base = base.model, .context = 8, .bits = bits}, {.steps = 6, .lr = 0.02});
  };
  const tasks::Job job = make_job(4), resumed = make_job(4);
  while (job.trainer()->summary().step < 3) job.trainer()->advance().get();
  const io::Bytes checkpoint = job.trainer()->save_checkpoint().get();
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"bits"}, [&] { make_job(8).trainer()->load_checkpoint(checkpoint); }));
  resumed.trainer()->load_checkpoint(checkpoint);
  job.trainer()->fit().get();
  resumed.trainer()->fit().get();
  const io::Bytes file = job.pipeline().save().get();
  EXPECT_TRUE(resumed.pipeline().save().get() == file);

  // The adapted layers are merged and not quantized again, which would round their updates away.
  const tasks::Pipeline loaded = tasks::load_pipeline(file);
  const StateDict weights = loaded.model()->state_dict();
  EXPECT_EQ(nn::quantized_bits(weights.at("lm_head.weight")), 4);
  EXPECT_EQ(nn::quantized_bits(weights.at("transformer.h.0.attn.c_attn.weight")), 0);
  EXPECT_NEAR(loaded.evaluate(base.text).get().at("loss"), job.pipeline().evaluate(base.text).get().at("loss"), 1e-5);
  EXPECT_TRUE(loaded.save().get() == file);
  EXPECT_TRUE(tasks::text_job(base.text, {.base = loaded}).pipeline().model()->parameters()[0].requires_grad());
}

TEST(QuantizedJob, SendsItsBaseToWorkersPacked) {
  const Base base;
  const auto make_job = [&] {
    return tasks::text_job(base.text, {.base = base.model, .context = 8, .bits = 4}, {.steps = 4, .lr = 0.02});
  };
  const tasks::Job job = make_job(), alone = make_job();
  Simulation net;
  net.start({.job = job});
  const Simulation::Node& node = net.add(distributed::WorkerOptions());
  ASSERT_TRUE(net.run());
  alone.trainer()->fit().get();
  EXPECT_GT(node.worker->summary().bytes_sent, 0);
  EXPECT_NEAR(job.pipeline().evaluate(base.text).get().at("loss"),
              alone.pipeline().evaluate(base.text).get().at("loss"), 1e-3);
}

TEST(QuantizedFile, ACheckpointHoldsFrozenWeightsPacked) {
  const auto train = [](int64_t seed, const io::Bytes& checkpoint) {
    manual_seed(seed);
    nn::Linear model(512, 64);
    nn::quantize(model, {.bits = 4});
    optim::Adam adam(model.parameters());
    data::TensorDataset samples({seeded(1, {4, 512})});
    data::DataLoader loader(samples, {.batch_size = 2});
    const auto step = [&](const data::Batch& batch) {
      return train::StepOutput{model.forward(batch[0]).square().mean()};
    };
    train::Trainer trainer(model, adam, loader, step, {.epochs = 1});
    if (!checkpoint.empty()) trainer.load_checkpoint(checkpoint);
    trainer.fit().get();
    return std::pair(trainer.save_checkpoint().get(), model.weight.to_vector<float>());
  };
  const auto [checkpoint, weight] = train(0, {});
  EXPECT_LT(checkpoint.size(), 0.75 * 512 * 64);
  EXPECT_EQ(train(1, checkpoint).second, weight);
}

TEST(QuantizedFile, ExportsToOnnxAsItsUnpackedValues) {
  nn::Linear model(8, 4);
  nn::quantize(model, {.bits = 4});
  const auto exported = [&] {
    const auto forward = [&](const std::vector<Tensor>& inputs) { return model.forward(inputs[0]); };
    return io::export_onnx(forward, zeros({2, 8}), {.state_dict = model.state_dict()}).get();
  };
  const io::Bytes quantized = exported();
  nn::dequantize(model);
  EXPECT_EQ(quantized, exported());
}

}  // namespace
}  // namespace everygrad::testing
