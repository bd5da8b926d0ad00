// What changes a model from outside: hooks, other layers in the place of its own, norms on weights, and averages.
#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

std::vector<std::string> keys_of(const nn::Module& module) {
  std::vector<std::string> keys;
  for (const auto& [key, tensor] : module.state_dict()) keys.push_back(key);
  std::ranges::sort(keys);
  return keys;
}

TEST(Hooks, ChangeALayersInputAndOutputUntilTheyAreRemoved) {
  nn::ReLU layer;
  const Tensor x = tensor({-1.F, 2.F});
  const RemovableHandle before = layer.register_forward_pre_hook([](const Tensor& input) { return -input; });
  const RemovableHandle after =
      layer.register_forward_hook([](const Tensor& input, const Tensor& output) { return output * 10 + input; });
  layer.register_forward_hook([](const Tensor&, const Tensor&) { return OptionalTensor(); });
  EXPECT_EQ(layer.forward(x).to_vector<float>(), (std::vector{11.F, -2.F}));
  before.remove();
  after.remove();
  after.remove();
  EXPECT_EQ(layer.forward(x).to_vector<float>(), (std::vector{0.F, 2.F}));
}

TEST(Hooks, SeeATensorsWholeGradientOnceAndMayReplaceIt) {
  const Tensor leaf = ones({}).requires_grad_(), inner = leaf * 2;
  std::vector<float> seen;
  inner.register_hook([&](const Tensor& grad) {
    seen.push_back(grad.item<float>());
    return grad * 10;
  });
  const RemovableHandle handle = leaf.register_hook([](const Tensor& grad) { return grad + 1; });
  (inner * 3 + inner * 4).backward();
  EXPECT_EQ(seen, std::vector{7.F});
  EXPECT_EQ(leaf.grad().item<float>(), 141);
  handle.remove();
  (leaf * 1).backward();
  EXPECT_EQ(leaf.grad().item<float>(), 142);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"register_hook"},
                     [] { ones({}).register_hook([](const Tensor& grad) { return grad; }); }));
}

TEST(Replacing, ABuiltInModelCallsAndSavesTheNewLayer) {
  models::ResNet18 model;
  const auto head = std::make_shared<nn::Linear>(512, 3, nn::LinearOptions{.bias = false});
  model.set_submodule("fc", head);
  model.set_submodule("layer1.0.bn1", std::make_shared<nn::Identity>());
  const Tensor output = model.forward(seeded(1, {2, 3, 32, 32}));
  EXPECT_EQ(output.shape(), Shape({2, 3}));
  output.square().sum().backward();
  for (const auto& [key, parameter] : model.named_parameters()) EXPECT_TRUE(parameter.grad().defined()) << key;
  EXPECT_FALSE(model.state_dict().contains("fc.bias") || model.state_dict().contains("layer1.0.bn1.weight"));
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"no submodule \"head\""}, [&] { model.set_submodule("head", head); }));
}

TEST(WeightNorm, KeepsTheOutputAndTrainsTheLengthApartFromTheDirection) {
  nn::Conv1d layer(2, 3, 2);
  const Tensor x = seeded(1, {4, 2, 5}), before = layer.forward(x).detach();
  nn::utils::weight_norm(layer);
  EXPECT_EQ(keys_of(layer), (std::vector<std::string>{"bias", "weight_g", "weight_v"}));
  const Tensor after = layer.forward(x);
  EXPECT_TRUE(matches(after, summarize(before), 1e-5));
  after.square().sum().backward();
  const StateDict parameters = layer.named_parameters();
  const Tensor &direction = parameters.at("weight_v"), &length = parameters.at("weight_g");
  EXPECT_EQ(length.grad().shape(), Shape({3, 1, 1}));
  EXPECT_TRUE(matches((direction * direction.grad()).sum({1, 2}), summarize(zeros({3})), 1e-4));
  length.detach().mul_(2);
  const Tensor doubled = layer.forward(x).detach();
  nn::utils::remove_weight_norm(layer);
  EXPECT_EQ(keys_of(layer), (std::vector<std::string>{"bias", "weight"}));
  EXPECT_TRUE(matches(layer.forward(x), summarize(doubled), 1e-5));
}

TEST(SpectralNorm, BringsTheLargestSingularValueToOneWhileTraining) {
  manual_seed(0);
  nn::Linear layer(4, 6, {.bias = false});
  layer.weight.detach().copy_(seeded(1, {6, 4}));
  nn::utils::spectral_norm(layer);
  EXPECT_EQ(keys_of(layer), (std::vector<std::string>{"weight_orig", "weight_u", "weight_v"}));
  // A discriminator runs twice before one backward pass.
  for (int step = 0; step < 40; ++step) (layer.forward(eye(4)) + layer.forward(eye(4))).sum().backward();
  layer.eval();
  const Tensor vector = layer.state_dict().at("weight_u").clone();
  EXPECT_NEAR(linalg::svdvals(layer.forward(eye(4)))[0].item<double>(), 1, 1e-3);
  EXPECT_TRUE(matches(layer.state_dict().at("weight_u"), summarize(vector), 0));
}

TEST(AveragedModel, KeepsAnEqualOrAnExponentialAverage) {
  const auto average_of = [](const optim::swa_utils::AveragingOptions& options) {
    nn::BatchNorm1d model(1), copy(1);
    optim::swa_utils::AveragedModel averaged(copy, options);
    for (const double value : {8, 4, 0}) {
      for (const char* key : {"weight", "running_mean"}) model.state_dict().at(key).detach().fill_(value);
      averaged.update_parameters(model);
    }
    const StateDict state = averaged.state_dict();
    return std::vector{state.at("module.weight").item<float>(), state.at("module.running_mean").item<float>(),
                       state.at("n_averaged").item<float>()};
  };
  EXPECT_EQ(average_of({}), (std::vector{4.F, 0.F, 3.F}));
  EXPECT_EQ(average_of({.decay = 0.75, .use_buffers = true}), (std::vector{5.25F, 5.25F, 3.F}));
}

}  // namespace
}  // namespace everygrad::testing
