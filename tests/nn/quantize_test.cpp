// Quantized weights: their values, the ops that take them, what they cost in memory, and LoRA on top of them.
#include <cmath>
#include <limits>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;

float largest_difference(const Tensor& a, const Tensor& b) {
  return (a.to(DType::float32) - b.to(DType::float32)).abs().max().item<float>();
}

/// A language model in miniature, whose head is tied to its embedding.
struct Tied : nn::Layer {
  Tied() {
    head.weight = tokens.weight;
    register_module("tokens", tokens);
    register_module("norm", norm);
    register_module("hidden", hidden);
    register_module("head", head);
  }
  Tensor forward(const Tensor& input) override {
    return head.forward(hidden.forward(norm.forward(tokens.forward(input))));
  }

  nn::Embedding tokens{11, 24};
  nn::LayerNorm norm{24};
  nn::Linear hidden{24, 24}, head{24, 11, {.bias = false}};
};

using Quantized = BackendTest;

TEST_P(Quantized, EachValueIsTheNearestLevelOfItsBlock) {
  // A block of zeros comes first, and the last block is cut short.
  const Tensor original = cat({zeros(64), seeded(1, 461)}).reshape({7, 75});
  for (const auto& [bits, half_step] : {std::pair{8, 2.0 / 254}, {4, 0.304}}) {
    nn::Linear layer(75, 7);
    layer.weight = original.clone();
    nn::quantize(layer, {.bits = bits});
    EXPECT_EQ(nn::quantized_bits(layer.weight), bits);
    EXPECT_EQ(layer.weight.shape(), original.shape());
    EXPECT_LE(largest_difference(layer.weight, original), half_step);
    EXPECT_GT(largest_difference(layer.weight, original), half_step / 2);
    EXPECT_EQ(layer.weight.flatten().narrow(0, 0, 64).to_vector<float>(), std::vector<float>(64));
  }
}

TEST_P(Quantized, OpsAndGradientsSeeTheUnpackedValues) {
  for (const int64_t bits : {8, 4}) {
    nn::Linear layer(75, 14);
    nn::quantize(layer, {.bits = bits});
    const Tensor unpacked = layer.weight.clone();
    EXPECT_EQ(nn::quantized_bits(unpacked), 0);
    const auto results = [](const Tensor& weight) {
      const Tensor x = seeded(2, {5, 75}, true);
      const Tensor y = linear(x, weight);
      (y * seeded(3, {5, 14})).sum().backward();
      return cat({y.detach().flatten(), x.grad().flatten(), mv(weight, x.detach()[0]), weight.sum(0),
                  embedding(tensor({13, 0, 6}), weight).flatten(), pad(weight[3], {1, 2}), weight.t().flatten()});
    };
    EXPECT_LT(largest_difference(results(layer.weight), results(unpacked)), 1e-5) << bits;
  }
}

TEST_P(Quantized, ALayerIsNeverUnpackedWhole) {
  // Making, converting and quantizing a layer store neither its float32 values nor its float16 ones.
  constexpr int64_t kSize = 512, kWeights = kSize * kSize;
  const bool fuses = GetParam().name != "cpu_unfused";
  const uint64_t before = device_.memory().bytes;
  nn::Sequential model;
  for (int i = 0; i < 4; ++i) model.emplace<nn::Linear>(kSize, kSize, nn::LinearOptions{.bias = false});
  nn::init::normal_(model.parameters()[0], 0, 0.02);
  model.to(DType::float16);
  nn::quantize(model, {.bits = 4});
  EXPECT_LT(device_.memory().bytes - before, 0.6 * 4 * kWeights);

  const StateDict state = model.state_dict();
  model.load_state_dict(state);
  model.to(DType::float32);
  const Tensor x = seeded(1, {2, kSize}, true);
  {
    const AutocastGuard autocast(DType::bfloat16);
    model.forward(x).sum().backward();
  }
  EXPECT_GT(x.grad().abs().sum().item<float>(), 0);
  EXPECT_GT(embedding(tensor({1, 2}), state.at("0.weight").to(DType::float16)).abs().sum().item<float>(), 0);
  // Unpacking one layer would add at least two bytes for each of its weights.
  if (fuses) EXPECT_LT(device_.memory().peak_bytes - before, (0.6 * 4 + 0.6) * kWeights);
}

TEST_P(Quantized, AWeightMovesBetweenDevicesPacked) {
  nn::Linear layer(75, 7);
  nn::quantize(layer, {.bits = 4});
  const std::vector<float> values = layer.weight.to_vector<float>();
  const Device other = shared_device("reference");
  EXPECT_TRUE(equal(layer.weight.t().to(other), tensor(values, {7, 75}, {.device = other}).t()).get());
  EXPECT_EQ(layer.weight[1].to(other).to_vector<float>(), std::vector<float>(&values[75], &values[150]));
  layer.to(other);
  EXPECT_EQ(nn::quantized_bits(layer.weight), 4);
  layer.to(device_);
  EXPECT_EQ(nn::quantized_bits(layer.weight), 4);
  EXPECT_EQ(layer.weight.to_vector<float>(), values);
}

TEST_P(Quantized, AWeightThatIsNotFiniteIsAnErrorAndChangesNothing) {
  for (const auto& [value, word] : {std::pair{std::nan(""), "NaN"}, {-HUGE_VAL, "infinity"}}) {
    Tied model;
    const NoGradGuard no_grad;
    model.hidden.weight.index_put_({5, 7}, value);
    EXPECT_TRUE(throws(kInvalid, {"quantize", "hidden.weight", word}, [&] { nn::quantize(model); }));
    EXPECT_EQ(nn::quantized_bits(model.tokens.weight), 0);
    EXPECT_TRUE(model.tokens.weight.requires_grad());
  }
}

INSTANTIATE_TEST_SUITE_P(, Quantized, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(Quantize, KeepsTiesAndSkipsModules) {
  Tied model;
  const StateDict earlier = model.state_dict();
  model.forward(tensor({1, 2})).sum().backward();
  nn::quantize(model, {.bits = 4, .skip_modules = {"head"}});
  EXPECT_EQ(nn::quantized_bits(model.tokens.weight), 0);
  EXPECT_EQ(nn::quantized_bits(earlier.at("hidden.weight")), 4);
  EXPECT_FALSE(model.hidden.weight.requires_grad());
  EXPECT_FALSE(model.hidden.weight.grad().defined());
  EXPECT_TRUE(model.hidden.bias.requires_grad());

  nn::quantize(model, {.bits = 8, .skip_modules = {"hidden"}});
  EXPECT_EQ(nn::quantized_bits(model.head.weight), 8);
  EXPECT_EQ(nn::quantized_bits(model.norm.weight), 0);
  EXPECT_TRUE(model.head.weight.is_same(model.tokens.weight));
  EXPECT_NE(model.summary().find("[24, 24] frozen in 4 bits"), std::string::npos) << model.summary();

  const Tensor logits = model.forward(tensor({1, 2}));
  nn::dequantize(model);
  EXPECT_EQ(nn::quantized_bits(model.head.weight), 0);
  EXPECT_LT(largest_difference(model.forward(tensor({1, 2})), logits), 1e-5);
  model.requires_grad_(true);
}

TEST(Quantize, RefusesWhatItCannotDo) {
  Tied model;
  EXPECT_TRUE(throws(kInvalid, {"8 or 4", "3"}, [&] { nn::quantize(model, {.bits = 3}); }));
  EXPECT_TRUE(throws(kInvalid, {"\"ead\""}, [&] { nn::quantize(model, {.skip_modules = {"ead"}}); }));
  EXPECT_TRUE(throws(kInvalid, {"no Linear"}, [&] { nn::quantize(model.norm); }));
  nn::quantize(model);
  const Tensor& weight = model.hidden.weight;
  const std::vector<float> values = weight.to_vector<float>();
  EXPECT_TRUE(throws(kInvalid, {"gradient", "dequantize"}, [&] { weight.requires_grad_(); }));
  EXPECT_TRUE(throws(kInvalid, {"mul_", "in place"}, [&] { weight.mul_(2); }));
  EXPECT_TRUE(throws(kInvalid, {"in place"}, [&] { weight[0].zero_(); }));
  EXPECT_TRUE(throws(kInvalid, {"in place"}, [&] { weight.index_put_({0, 0}, 1); }));
  EXPECT_EQ(weight.to_vector<float>(), values);
}

TEST(Quantize, LoadingKeepsCodesQuantizesFloatsAndUnpacksIntoFloats) {
  Tied source, same, plain;
  const StateDict floats = plain.state_dict();
  nn::quantize(source, {.bits = 4});
  nn::quantize(same, {.bits = 8});

  same.load_state_dict(floats);
  EXPECT_EQ(nn::quantized_bits(same.hidden.weight), 8);
  EXPECT_LT(largest_difference(same.hidden.weight, plain.hidden.weight), 1e-3);

  same.load_state_dict(source.state_dict());
  EXPECT_EQ(nn::quantized_bits(same.head.weight), 4);
  EXPECT_EQ(same.head.weight.to_vector<float>(), source.tokens.weight.to_vector<float>());

  floats.at("hidden.weight").fill_(std::numeric_limits<double>::infinity());
  EXPECT_TRUE(throws(kInvalid, {"hidden.weight", "infinity"}, [&] { same.load_state_dict(floats); }));
  EXPECT_EQ(same.head.weight.to_vector<float>(), source.tokens.weight.to_vector<float>());

  plain.load_state_dict(source.state_dict());
  EXPECT_EQ(nn::quantized_bits(plain.hidden.weight), 0);
  EXPECT_TRUE(plain.hidden.weight.requires_grad());
  EXPECT_EQ(plain.hidden.weight.to_vector<float>(), source.hidden.weight.to_vector<float>());
}

TEST(Quantize, AWeightThatOverflowsFloat16IsAnErrorInEitherOrder) {
  nn::Linear first(64, 2), second(64, 2);
  for (const nn::Linear* layer : {&first, &second}) layer->weight.detach().mul_(1e7);
  first.to(DType::float16);
  EXPECT_TRUE(throws(kInvalid, {"weight", "overflows"}, [&] { nn::quantize(first); }));
  nn::quantize(second);
  EXPECT_TRUE(throws(kInvalid, {"weight", "overflows"}, [&] { second.to(DType::float16); }));
  second.to(DType::bfloat16);
  EXPECT_EQ(nn::quantized_bits(second.weight), 8);
}

TEST(Quantize, WorksInDebugMode) {
  Tied model;
  set_debug_mode(true);
  nn::quantize(model, {.bits = 4});
  const Tensor logits = model.forward(tensor({1, 2}));
  set_debug_mode(false);
  EXPECT_LT(largest_difference(logits, model.forward(tensor({1, 2}))), 1e-5);
}

using QLoRA = BackendTest;

TEST_P(QLoRA, TrainsFloat32AdaptersOnASixteenBitBaseInOnePlan) {
  manual_seed(0);
  Tied model;
  model.to(DType::bfloat16);
  nn::quantize(model, {.bits = 4});
  nn::LoRA lora(model, {.r = 4, .target_modules = {"hidden"}});
  nn::quantize(lora, {.bits = 4});
  optim::Adam adam(lora.parameters(), {.lr = 0.02});
  const Tensor input = arange(11), target = input.flip({0});
  std::vector<float> losses;
  uint64_t plans = 0;
  for (int step = 0; step < 20; ++step) {
    if (step == 3) plans = device_.memory().plans_built;
    adam.zero_grad();
    const Tensor logits = model.forward(input);
    ASSERT_EQ(logits.dtype(), DType::bfloat16);
    const Tensor loss = cross_entropy(logits.to(DType::float32), target);
    loss.backward();
    adam.step();
    losses.push_back(loss.item<float>());
  }
  EXPECT_LT(losses.back(), losses.front() / 2);
  EXPECT_EQ(device_.memory().plans_built, plans);
  for (const auto& [name, weight] : lora.adapter_state_dict()) EXPECT_EQ(weight.dtype(), DType::float32) << name;
}

INSTANTIATE_TEST_SUITE_P(, QLoRA, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(MergedLoRA, IsQuantizedAgainUnlessTheModelIsUnpackedFirst) {
  for (const bool unpacks : {false, true}) {
    Tied model;
    nn::quantize(model, {.bits = 8});
    nn::LoRA lora(model, {.r = 4, .target_modules = {"hidden"}});
    lora.adapter_state_dict().at("hidden.lora_B.weight").copy_(seeded(1, {24, 4}) / 8);
    const Tensor x = seeded(2, {3, 24});
    const Tensor adapted = model.hidden.forward(x).detach();
    const Tensor merged = lora.merged_weights().at("hidden.weight");
    EXPECT_EQ(nn::quantized_bits(merged), 0);
    EXPECT_LT(largest_difference(linear(x, merged, model.hidden.bias), adapted), 1e-5);

    if (unpacks) nn::dequantize(model);
    lora.merge();
    EXPECT_EQ(nn::quantized_bits(model.hidden.weight), unpacks ? 0 : 8);
    EXPECT_LE(largest_difference(model.hidden.weight, merged), unpacks ? 0 : merged.abs().max().item<float>() / 254);
    EXPECT_LT(largest_difference(model.hidden.forward(x), adapted), unpacks ? 1e-5 : 0.02);
  }
}

TEST(MergedLoRA, KeepsASixteenBitDtype) {
  nn::Linear layer(8, 6);
  layer.to(DType::float16);
  nn::LoRA lora(layer, {.r = 2});
  lora.adapter_state_dict().at("lora_B.weight").copy_(seeded(1, {6, 2}) / 8);
  const Tensor x = seeded(2, {3, 8}).to(DType::float16);
  const Tensor adapted = layer.forward(x).detach();
  EXPECT_EQ(lora.merged_weights().at("weight").dtype(), DType::float16);
  lora.merge();
  EXPECT_EQ(layer.weight.dtype(), DType::float16);
  EXPECT_LT(largest_difference(layer.forward(x), adapted), 5e-3);
}

}  // namespace
}  // namespace everygrad::testing
