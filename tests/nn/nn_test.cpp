// Modules: their trees and state dicts, each layer's initialisation, and the models' keys. models_test.cpp has the
// models' arithmetic.
#include <cmath>

#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using Floats = std::vector<float>;
using Names = std::vector<std::string>;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;
const models::GPTOptions kTinyGpt = {.block_size = 4, .vocab_size = 5, .n_layer = 1, .n_head = 2, .n_embd = 8};

Names keys(const StateDict& state) {
  Names names;
  for (const auto& entry : state) names.push_back(entry.first);
  return names;
}

int64_t count_parameters(const nn::Module& model) {
  int64_t count = 0;
  for (const Tensor& parameter : model.parameters()) count += parameter.numel();
  return count;
}

double deviation(const Tensor& values) { return values.var().sqrt().item<double>(); }

struct Net : nn::Module {
  nn::Linear fc{3, 2};
  nn::BatchNorm2d norm{2};
  Tensor scale = ones({});
  Tensor cache = zeros(2);

  Net() {
    register_module("fc", fc);
    register_module("norm", norm);
    register_parameter("scale", scale);
    register_buffer("cache", cache, false);
  }
};

struct Tied : nn::Module {
  nn::Embedding table{3, 2};
  nn::Linear head{2, 3, {.bias = false}};

  Tied() {
    register_module("table", table);
    register_module("head", head);
    head.weight = table.weight;
  }
};

TEST(Module, NamesItsStateAsPyTorchDoes) {
  const Net net;
  EXPECT_EQ(keys(net.named_parameters()), (Names{"scale", "fc.weight", "fc.bias", "norm.weight", "norm.bias"}));
  EXPECT_EQ(keys(net.named_parameters("net", false)), Names{"net.scale"});
  EXPECT_EQ(keys(net.named_buffers()),
            (Names{"cache", "norm.running_mean", "norm.running_var", "norm.num_batches_tracked"}));
  EXPECT_EQ(net.state_dict().size(), 8U);
  EXPECT_FALSE(net.state_dict().contains("cache"));
  EXPECT_TRUE(net.scale.requires_grad());
  EXPECT_TRUE(net.state_dict().at("scale").is_same(net.scale));
  EXPECT_FALSE(net.state_dict().at("scale").requires_grad());
}

TEST(Module, RefusesBadNamesAndCycles) {
  Net net;
  nn::ReLU relu;
  EXPECT_TRUE(throws(kInvalid, {"already", "scale"}, [&] { net.register_module("scale", relu); }));
  EXPECT_TRUE(throws(kInvalid, {"dot"}, [&] { net.register_module("a.b", relu); }));
  EXPECT_TRUE(throws(kInvalid, {"itself"}, [&] { net.fc.register_module("parent", net); }));
}

TEST(Module, LoadsIntoTheSameCells) {
  const Net source;
  Net net;
  const Tensor weight = net.fc.weight;
  net.load_state_dict(source.state_dict());
  EXPECT_TRUE(weight.is_same(net.fc.weight) && weight.requires_grad() && !weight.is_same(source.fc.weight));
  EXPECT_EQ(weight.to_vector<float>(), source.fc.weight.to_vector<float>());
}

TEST(Module, AFailedLoadChangesNothing) {
  nn::Linear layer(2, 1);
  const Floats before = layer.weight.to_vector<float>();
  const StateDict wrong_shape = {{"weight", ones({1, 2})}, {"bias", ones(3)}};
  const StateDict wrong_key = {{"weight", ones({1, 2})}, {"b", ones(1)}};
  EXPECT_TRUE(throws(kInvalid, {"bias", "[3]", "[1]"}, [&] { layer.load_state_dict(wrong_shape); }));
  EXPECT_TRUE(
      throws(kInvalid, {R"(missing keys: "bias"; unexpected keys: "b")"}, [&] { layer.load_state_dict(wrong_key); }));
  EXPECT_EQ(layer.weight.to_vector<float>(), before);

  const nn::IncompatibleKeys passed = layer.load_state_dict(wrong_key, {.strict = false});
  EXPECT_EQ(passed.missing_keys, Names{"bias"});
  EXPECT_EQ(passed.unexpected_keys, Names{"b"});
  EXPECT_EQ(layer.weight.to_vector<float>(), (Floats{1, 1}));
}

TEST(Module, RenamingCanDropAndSwapEntries) {
  nn::LayerNorm norm(1);
  StateDict state = norm.state_dict();
  state.set("extra", ones(1));
  const auto swap = [](const std::string& key) { return key == "weight" ? "bias" : key == "bias" ? "weight" : ""; };
  norm.load_state_dict(state, {.rename = swap});
  EXPECT_EQ(norm.weight.item<float>(), 0);
  EXPECT_EQ(norm.bias.item<float>(), 1);
}

TEST(Module, ATiedWeightIsOneParameterAlsoAfterAReload) {
  Tied model;
  model.load_state_dict({{"table.weight", ones({3, 2})}});
  EXPECT_EQ(keys(model.state_dict()), (Names{"table.weight", "head.weight"}));
  ASSERT_EQ(model.parameters().size(), 1U);

  optim::SGD sgd({model.table.weight, model.head.weight}, {.lr = 1});
  model.head.forward(model.table.forward(tensor({1}))).sum().backward();
  sgd.step();
  EXPECT_EQ(model.head.weight.to_vector<float>(), (Floats{0, 0, -3, -3, 0, 0}));
}

TEST(Module, MovingKeepsTheOptimizerAttached) {
  Net net;
  optim::SGD sgd(net.parameters(), {.lr = 1, .momentum = 0.5});
  const Device other = graph::open_reference_device();
  for (const Device& device : {default_device(), other}) {
    net.to(device);
    net.zero_grad();
    (net.scale * 2).backward();
    sgd.step();
  }
  EXPECT_EQ(net.scale.item<float>(), 1 - 2 - 3);
  EXPECT_TRUE(net.scale.device() == other && net.norm.running_var.device() == other);
  net.zero_grad(false);
  EXPECT_EQ(net.scale.grad().item<float>(), 0);
}

TEST(Layers, StartAsPyTorchsDo) {
  const nn::Conv2d conv(32, 64, {5, 1}, {.groups = 2});
  EXPECT_EQ(conv.weight.shape(), (Shape{64, 16, 5, 1}));
  for (const Tensor& weight : {conv.weight, nn::Linear(80, 64).weight}) {
    EXPECT_NEAR(weight.abs().max().item<double>(), 1 / std::sqrt(80), 1e-3);
    EXPECT_NEAR(deviation(weight), 1 / std::sqrt(3 * 80), 3e-3);
  }
  const nn::Embedding table(100, 50, {.padding_idx = -1});
  EXPECT_NEAR(deviation(table.weight), 1, 0.05);
  EXPECT_EQ(table.weight.select(0, 99).to_vector<float>(), Floats(50, 0));
}

TEST(Layers, RecurrentAttentiveAndTransposedOnesStartAsPyTorchsDo) {
  const auto bound = [](const Tensor& values) { return values.abs().max().item<double>(); };
  for (const Tensor& parameter : nn::LSTM(30, 100).parameters()) EXPECT_NEAR(bound(parameter), 0.1, 0.003);
  EXPECT_NEAR(bound(nn::ConvTranspose2d(50, 4, 5).weight), 0.1, 0.001);
  const nn::MultiheadAttention attention(150, 3);
  EXPECT_NEAR(bound(attention.in_proj_weight), 0.1, 0.001);
  EXPECT_EQ(bound(attention.in_proj_bias) + bound(attention.out_proj.bias), 0);
  nn::TransformerEncoderLayer layer(4, 2, {.dim_feedforward = 6});
  layer.linear2.bias = {};
  layer.norm1.requires_grad_(false);
  layer.dropout.eval();
  nn::TransformerEncoder encoder(layer, 2);
  EXPECT_FALSE(encoder.layers[1].norm1.weight.requires_grad() || encoder.layers[1].dropout.training());
  EXPECT_TRUE(equal(encoder.layers[1].linear1.weight, layer.linear1.weight).get());
  EXPECT_EQ(encoder.parameters().size(), 2 * layer.parameters().size());
}

TEST(Layers, NameWhatIsWrongWithASequence) {
  nn::LSTM lstm(3, 4);
  EXPECT_TRUE(throws(kInvalid, {"LSTM", "3", "[5, 2, 4]"}, [&] { lstm.forward(ones({5, 2, 4})); }));
  EXPECT_TRUE(throws(kInvalid, {"LSTM", "cell", "[1, 2, 4]"},
                     [&] { lstm.forward(ones({5, 2, 3}), {ones({1, 2, 4}), ones({2, 4})}); }));
  EXPECT_TRUE(throws(kInvalid, {"MultiheadAttention", "divide"}, [] { nn::MultiheadAttention(5, 2); }));
  const Tensor x = ones({3, 2, 4});
  EXPECT_TRUE(throws(kInvalid, {"MultiheadAttention", "key_padding_mask", "[2, 3]"},
                     [&] { nn::MultiheadAttention(4, 2).forward(x, x, x, {.key_padding_mask = zeros({3, 2})}); }));
}

TEST(Layers, ACausalFlagIsTheCausalMask) {
  nn::TransformerEncoderLayer layer(4, 2, {.dim_feedforward = 6, .dropout = 0});
  const Tensor x = seeded(1, {5, 2, 4}),
               masked = layer.forward(x, {.src_mask = nn::generate_square_subsequent_mask(5)});
  EXPECT_TRUE(matches(layer.forward(x, {.is_causal = true}), summarize(masked), 1e-5));
}

TEST(Layers, APoolGivesIndicesByAnotherMethod) {
  nn::MaxPool1d pool(2, {.return_indices = true});
  const Tensor x = tensor(Floats{1, 2, 4, 3}, {1, 4});
  EXPECT_EQ(pool.forward_with_indices(x).indices.to_vector<float>(), (Floats{1, 2}));
  EXPECT_TRUE(throws(kInvalid, {"forward_with_indices"}, [&] { pool.forward(x); }));
}

TEST(Init, DrawsWithPyTorchsDeviations) {
  using namespace nn::init;
  const Tensor weight = zeros({200, 50, 2}, {.requires_grad = true});
  EXPECT_NEAR(deviation(xavier_uniform_(weight, 2)), 2 * std::sqrt(2.0 / 500), 0.002);
  EXPECT_NEAR(deviation(xavier_normal_(weight)), std::sqrt(2.0 / 500), 0.002);
  EXPECT_NEAR(deviation(kaiming_uniform_(weight, 1)), 0.1, 0.002);
  EXPECT_NEAR(deviation(kaiming_normal_(weight, 0, "fan_out", "tanh")), 5.0 / 3 / 20, 0.002);
  EXPECT_NEAR(deviation(trunc_normal_(weight, 0, 0.02)), 0.02, 0.001);
  EXPECT_NEAR(deviation(trunc_normal_(weight)), 0.8796, 0.02);
  EXPECT_NEAR(weight.abs().max().item<double>(), 1.99, 0.01);
  EXPECT_NEAR(nn::init::uniform_(weight, 2, 4).mean().item<double>(), 3, 0.02);
  EXPECT_NEAR(nn::init::normal_(weight, 5, 0.1).mean().item<double>(), 5, 0.01);
  EXPECT_EQ(ones_(weight).sum().item<float>(), 20000);
  EXPECT_TRUE(weight.is_leaf());
  EXPECT_TRUE(throws(kInvalid, {"xavier_normal_", "[3]"}, [] { xavier_normal_(zeros(3)); }));
  EXPECT_TRUE(throws(kInvalid, {"calculate_gain", "swish"}, [] { calculate_gain("swish"); }));
}

TEST(Init, MakesOrthogonalAndIdentityWeights) {
  const Tensor wide = nn::init::orthogonal_(zeros({5, 3, 3}), 2).flatten(1),
               tall = nn::init::orthogonal_(zeros({9, 5}));
  EXPECT_TRUE(matches(wide.mm(wide.t()), summarize(eye(5) * 4), 1e-6));
  EXPECT_TRUE(matches(tall.t().mm(tall), summarize(nn::init::eye_(ones({5, 5}))), 1e-6));
  const Tensor images = seeded(1, {1, 4, 3, 3});
  EXPECT_TRUE(
      equal(conv2d(images, nn::init::dirac_(ones({4, 2, 3, 3}), 2), {}, {.padding = "same", .groups = 2}), images)
          .get());
}

TEST(Module, FreezesAndSummarisesItself) {
  Net net;
  net.norm.requires_grad_(false);
  EXPECT_EQ(net.summary(),
            "Module               Tensors                             Parameters\n"
            "Net                  scale []                                    13\n"
            "  fc: Linear         weight [2, 3], bias [2]                      8\n"
            "  norm: BatchNorm2d  weight [2] frozen, bias [2] frozen           4\n"
            "13 parameters, of which 9 are trained");
  EXPECT_TRUE(Tied().summary().ends_with("\n6 parameters, of which 6 are trained"));
}

TEST(Module, ADictionaryHoldsModulesByName) {
  nn::ModuleDict heads;
  heads.emplace<Net>("net");
  heads.emplace<nn::ReLU>("act");
  EXPECT_EQ(heads.at("act").forward(full(1, -1)).item<float>(), 0);
  EXPECT_TRUE(heads.at<Net>("net").fc.weight.is_same(heads.state_dict().at("net.fc.weight")));
  EXPECT_TRUE(throws(kInvalid, {"net", "another class"}, [&] { heads.at("net"); }));
  EXPECT_TRUE(throws(kInvalid, {"other", "not in it"}, [&] { heads.at("other"); }));
  Names names;
  for (const auto& entry : heads.named_modules()) names.push_back(entry.first);
  EXPECT_EQ(names, (Names{"", "net", "net.fc", "net.norm", "act"}));
  std::vector<const nn::Module*> visited;
  heads.apply([&](nn::Module& module) { visited.push_back(&module); });
  EXPECT_EQ(visited.size(), 5U);
  EXPECT_EQ(visited.back(), &heads);
}

TEST(Clipping, LimitsValuesAndCanRefuseWhatIsNotFinite) {
  const Tensor parameter = zeros(3, {.requires_grad = true});
  parameter.set_grad(tensor({-3.0F, 0.5F, INFINITY}));
  nn::utils::clip_grad_value_(parameter, 1);
  EXPECT_EQ(parameter.grad().to_vector<float>(), (Floats{-1, 0.5, 1}));
  parameter.grad().fill_(NAN);
  const Tensor norm = nn::utils::clip_grad_norm_(parameter, 1, 2, true);
  EXPECT_TRUE(throws(kInvalid, {"clip_grad_norm_", "not finite"}, [&] { norm.item<float>(); }));
}

TEST(Layers, RefuseWrongSizes) {
  EXPECT_TRUE(throws(kInvalid, {"Conv2d", "groups"}, [] { nn::Conv2d(4, 6, 3, {.groups = 4}); }));
  EXPECT_TRUE(throws(kInvalid, {"Linear"}, [] { nn::Linear(-1, 2); }));
  EXPECT_TRUE(throws(kInvalid, {"Dropout", "1.5"}, [] { nn::Dropout(1.5); }));
  EXPECT_TRUE(throws(kInvalid, {"BatchNorm2d", "[4, 2]"}, [] { nn::BatchNorm2d(2).forward(ones({4, 2})); }));
}

TEST(Layers, BatchNormEvaluatesWithWhatTrainingSaw) {
  nn::BatchNorm2d norm(1);
  const Tensor images = tensor({1.0F, 2.0F, 3.0F, 4.0F}).reshape({4, 1, 1, 1});
  norm.forward(images);
  norm.eval();
  const Floats output = norm.forward(images).to_vector<float>();
  EXPECT_NEAR(output[0], 0.726181, 1e-5);
  EXPECT_NEAR(output[3], 3.630905, 1e-5);
  EXPECT_NEAR(norm.running_var.item<double>(), 1.066667, 1e-5);
  EXPECT_EQ(norm.num_batches_tracked.item<int32_t>(), 1);
}

TEST(Layers, ASequenceAppliesEachInItsMode) {
  nn::Sequential layers;
  layers.emplace<nn::MaxPool2d>(2);
  layers.emplace<nn::AvgPool2d>(IntList{1, 2});
  layers.emplace<nn::AdaptiveAvgPool2d>(1);
  layers.emplace<nn::Flatten>();
  layers.emplace<nn::Identity>();
  layers.emplace<nn::ReLU>();
  layers.emplace<nn::GELU>("tanh");
  layers.emplace<nn::Dropout>(1);
  const Tensor image = arange(16.0).reshape({1, 1, 4, 4});
  EXPECT_EQ(layers.forward(image).item<float>(), 0);
  layers.eval();
  EXPECT_FALSE(layers[7].training());
  EXPECT_EQ(layers.forward(image).shape(), (Shape{1, 1}));
  EXPECT_FLOAT_EQ(layers.forward(image).item<float>(), (5 + 7 + 13 + 15) / 4.0F);
}

TEST(Clipping, ScalesOnlyGradientsThatAreTooLarge) {
  const std::vector<Tensor> parameters = {seeded(1, 2, true), seeded(2, {}, true), seeded(3, 1, true)};
  parameters[0].set_grad(tensor({3.0F, -4.0F}));
  parameters[1].set_grad(full({}, 12));
  EXPECT_FLOAT_EQ(nn::utils::clip_grad_norm_(parameters, 100, 1).item<float>(), 19);
  EXPECT_FLOAT_EQ(nn::utils::clip_grad_norm_(parameters, 100, INFINITY).item<float>(), 12);
  EXPECT_FLOAT_EQ(nn::utils::clip_grad_norm_(parameters, 6.5).item<float>(), 13);
  EXPECT_NEAR(parameters[0].grad().to_vector<float>()[1], -2, 1e-5);
  EXPECT_NEAR(parameters[1].grad().item<float>(), 6, 1e-5);
}

TEST(ResNet18, HasTorchvisionsState) {
  models::ResNet18 model;
  const StateDict state = model.state_dict();
  EXPECT_EQ(count_parameters(model), 11'689'512);
  EXPECT_EQ(state.size(), 122U);
  EXPECT_EQ(state.at("layer2.0.downsample.0.weight").shape(), (Shape{128, 64, 1, 1}));
  EXPECT_NEAR(deviation(state.at("layer2.0.conv1.weight")), std::sqrt(2.0 / (128 * 9)), 1e-3);
}

TEST(GPT, StartsAsNanoGptDoes) {
  const models::GPT model(
      {.block_size = 64, .vocab_size = 65, .n_layer = 4, .n_head = 4, .n_embd = 128, .bias = false});
  const StateDict state = model.state_dict();
  EXPECT_EQ(count_parameters(model), 804'096);
  EXPECT_TRUE(state.at("lm_head.weight").is_same(state.at("transformer.wte.weight")));
  EXPECT_NEAR(deviation(state.at("transformer.h.3.attn.c_attn.weight")), 0.02, 5e-4);
  EXPECT_NEAR(deviation(state.at("transformer.h.3.mlp.c_proj.weight")), 0.02 / std::sqrt(8), 2e-4);
}

TEST(GPT, RefusesWhatItCannotModel) {
  models::GPT model(kTinyGpt);
  EXPECT_TRUE(throws(kInvalid, {"n_head"}, [] { models::GPT({.n_head = 5}); }));
  EXPECT_TRUE(throws(kInvalid, {"width", "not 0"}, [] { models::ResNet18({.width = 0}); }));
  EXPECT_TRUE(throws(kInvalid, {"block_size", "4"}, [&] { model.forward(randint(5, {1, 5})); }));
  EXPECT_TRUE(throws(kInvalid, {"int32", "[1, 0]"}, [&] { model.generate(randint(5, {1, 0}), 1).get(); }));
}

TEST(GPT, GeneratesPastItsContext) {
  models::GPT model(kTinyGpt);
  const Tensor text = model.generate(randint(5, {3, 2}), 6, {.temperature = 0}).get();
  ASSERT_EQ(text.shape(), (Shape{3, 8}));
  EXPECT_EQ(model.forward(text.narrow(1, 3, 4)).select(1, -1).argmax(1).to_vector<int32_t>(),
            text.select(1, -1).to_vector<int32_t>());
  EXPECT_EQ(model.generate(text.narrow(1, 0, 2), 6, {.top_k = 1}).get().to_vector<int32_t>(),
            text.to_vector<int32_t>());
}

TEST(GPT, SamplesFromTheSoftmaxOfItsLogits) {
  models::GPTOptions options = kTinyGpt;
  options.lm_head_bias = true;
  models::GPT model(options);
  const Tensor logits = tensor({1.0F, 5.0F, 3.0F, 2.0F, 0.5F}).log() * 2;
  model.load_state_dict({{"lm_head.weight", zeros({5, 8})}, {"lm_head.bias", logits}}, {.strict = false});
  manual_seed(1);
  const Tensor tokens = model.generate(randint(5, {4000, 1}), 1, {.temperature = 2, .top_k = 3}).get().select(1, 1);
  const double expected[] = {0, 0.5, 0.3, 0.2, 0};
  for (int token = 0; token < 5; ++token) {
    EXPECT_NEAR(tokens.eq(token).sum().item<double>() / 4000, expected[token], expected[token] > 0 ? 0.03 : 0);
  }
}

}  // namespace
}  // namespace everygrad::testing
