// Every family that `pretrained::load` reads, against what transformers gave for its tiny models.
#include <algorithm>
#include <set>

#include "everygrad/everygrad.h"
#include "pretrained/family.h"
#include "pretrained/hub_model.h"
#include "support/backends.h"
#include "support/hub_fixtures.h"
#include "support/replay.h"

namespace everygrad::testing {
namespace {

/// Errors add up through a whole model, so this is above an op's tolerance.
constexpr double kTolerance = 1e-3;

std::vector<std::string> fixture_names() {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(source_path("tests/fixtures/hub/architectures"))) {
    names.insert(file.path().stem().string());
  }
  return {names.begin(), names.end()};
}

std::shared_ptr<pretrained::Model> load(const Json& record, const pretrained::LoadModelOptions& options = {}) {
  return pretrained::load(folder_of(files_of(record)), options).get();
}

const pretrained::Family& family_of(const Json& record) {
  return pretrained::family_of(record.at("config").at("model_type"));
}

void expect_results(pretrained::Model& model, const Json& record) {
  SCOPED_TRACE(record.at("name").get<std::string>());
  const Tensor output = output_for(model, record);
  (output * weights(kOutputSeed, output.shape())).sum().backward();
  EXPECT_TRUE(matches(output, record.at("output"), kTolerance));
  for (const auto& [key, parameter] : model.named_parameters()) {
    ASSERT_TRUE(record.at("grads").contains(key)) << key << " is no key of the checkpoint";
    const Tensor grad = parameter.grad().defined() ? parameter.grad() : zeros_like(parameter);
    EXPECT_TRUE(matches(grad, record.at("grads").at(key), kTolerance)) << "the gradient of " << key;
  }
}

class Architectures : public ::testing::TestWithParam<std::string> {
 protected:
  DefaultDevice use_{shared_device("cpu")};
  std::vector<Json> records_ = architecture_records(GetParam());
};

TEST_P(Architectures, MatchTransformers) {
  for (const Json& record : records_) expect_results(*load(record), record);
}

#ifdef EVERYGRAD_TEST_WEBGPU
TEST_P(Architectures, MatchTransformersOnWebGpu) {
  const DefaultDevice use(shared_device("webgpu"));
  expect_results(*load(records_[0]), records_[0]);
}
#endif

TEST_P(Architectures, MatchWithActivationCheckpoints) {
  const auto model = load(records_[0]);
  model->gradient_checkpointing_enable();
  expect_results(*model, records_[0]);
}

TEST_P(Architectures, TrainAdaptersOnQuantizedHalfWeights) {
  for (const DType dtype : {DType::float16, DType::bfloat16}) {
    const Json& record = records_[0];
    const auto model = load(record, {.dtype = dtype, .bits = 8});
    const Tensor exact = output_for(*load(record), record);
    EXPECT_LT(((output_for(*model, record) - exact).norm() / exact.norm()).item<double>(), 0.1);

    manual_seed(0);
    const nn::LoRA lora(*model, {.target_modules = family_of(record).lora_targets});
    optim::Adam adam(lora.parameters(), {.lr = 1e-2});
    std::vector<double> losses;
    for (int step = 0; step < 4; ++step) {
      adam.zero_grad();
      const Tensor loss = output_for(*model, record).to(DType::float32).square().mean();
      loss.backward();
      adam.step();
      losses.push_back(loss.item<double>());
    }
    EXPECT_LT(losses.back(), losses.front());
  }
}

INSTANTIATE_TEST_SUITE_P(, Architectures, ::testing::ValuesIn(fixture_names()),
                         [](const auto& info) { return info.param; });

TEST(ArchitectureFixtures, CoverEveryFamily) {
  std::set<std::string_view> covered;
  for (const std::string& name : fixture_names()) {
    for (const Json& record : architecture_records(name)) covered.insert(family_of(record).name);
  }
  for (const pretrained::Family& family : pretrained::families()) {
    EXPECT_TRUE(family.make_architecture == nullptr || covered.contains(family.name)) << family.name;
  }
}

}  // namespace
}  // namespace everygrad::testing
