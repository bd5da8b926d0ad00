// Every family that `pretrained::load` reads, against what transformers gave for its tiny models.
#include <algorithm>
#include <set>

#include "everygrad/everygrad.h"
#include "pretrained/architecture.h"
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

void expect_results(pretrained::Model& model, const Json& record) {
  SCOPED_TRACE(record.at("name").get<std::string>());
  const Tensor output = output_for(model, record);
  (output * weights(kOutputSeed, output.shape())).sum().backward();
  EXPECT_TRUE(matches(output, record.at("output"), kTolerance));
  for (const auto& [key, parameter] : model.named_parameters()) {
    ASSERT_TRUE(record.at("grads").contains(key)) << key << " is no key of the checkpoint";
    Tensor grad = parameter.grad().defined() ? parameter.grad() : zeros_like(parameter);
    if (model.architecture().is_stored_transposed(key)) grad = grad.t();
    EXPECT_TRUE(matches(grad, record.at("grads").at(key), kTolerance)) << "the gradient of " << key;
  }
}

double relative_error(const Tensor& result, const Tensor& exact) {
  return ((result - exact).norm() / exact.norm()).item<double>();
}

class Architectures : public ::testing::TestWithParam<std::string> {
 protected:
  DefaultDevice use_{shared_device("cpu")};
  std::vector<Json> records_ = architecture_records(GetParam());
};

TEST_P(Architectures, MatchTransformers) {
  for (const Json& record : records_) expect_results(*load_record(record), record);
}

#ifdef EVERYGRAD_TEST_WEBGPU
TEST_P(Architectures, MatchTransformersOnWebGpu) {
  const DefaultDevice use(shared_device("webgpu"));
  EXPECT_TRUE(matches(output_for(*load_record(records_[0]), records_[0]), records_[0].at("output"), kTolerance));
}
#endif

TEST_P(Architectures, MatchWithActivationCheckpoints) {
  const auto model = load_record(records_[0]);
  model->gradient_checkpointing_enable();
  expect_results(*model, records_[0]);
}

TEST_P(Architectures, PrepareScoreAndGenerateAsTransformersDoes) {
  for (const Json& record : records_) {
    SCOPED_TRACE(record.at("name").get<std::string>());
    const auto model = load_record(record);
    const Tensor input = input_of(record, "input");
    if (record.contains("prepared")) {
      // transformers resizes in fixed point, which moves a few values by one level of 255.
      const Tensor raw = make_input(record.at("raw"));
      EXPECT_TRUE(matches(model->preprocess(raw.dim() == 3 ? raw.to(DType::uint8) : raw), record.at("prepared"),
                          raw.dim() == 3 ? 3e-2 : kTolerance));
    }
    if (record.contains("loss")) {
      const Tensor loss = model->loss(input, make_input(record.at("labels")),
                                      {input_of(record, "attention_mask"), input_of(record, "token_type_ids")});
      EXPECT_NEAR(loss.item<double>(), record.at("loss").get<double>(), 1e-4);
    }
    if (record.contains("generated")) {
      const Tensor mask = ones_like(input);
      mask.index_put_({1, Slice{0, 4}}, 0);
      const pretrained::SamplingOptions greedy{
          .max_new_tokens = 60, .repetition_penalty = 1.5, .eos_token_ids = std::vector<int64_t>()};
      const Tensor text = model->generate(input, greedy, {.attention_mask = mask}).get().narrow(1, input.size(1), 60);
      for (int row = 0; row < 2; ++row) EXPECT_EQ(Json(text[row].to_vector<int32_t>()), record.at("generated").at(row));
    }
  }
}

TEST_P(Architectures, TrainAdaptersOnQuantizedHalfWeightsAndSaveThemMerged) {
  for (const DType dtype : {DType::float16, DType::bfloat16}) {
    const Json& record = records_[0];
    const auto model = load_record(record, {.dtype = dtype, .bits = 8});
    EXPECT_LT(relative_error(output_for(*model, record), output_for(*load_record(record), record)), 0.1);

    manual_seed(0);
    const nn::LoRA lora(*model);
    model->gradient_checkpointing_enable();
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

    io::Files saved;
    pretrained::save(*model, writer_to(saved), {.dtype = DType::float32}).get();
    const auto merged = pretrained::load(folder_of(saved)).get();
    EXPECT_LT(relative_error(output_for(*model, record), output_for(*merged, record)),
              dtype == DType::float16 ? 0.01 : 0.08);
  }
}

TEST_P(Architectures, SaveTheTensorsThatTheyLoaded) {
  for (const Json& record : records_) {
    io::Files saved;
    pretrained::save(*load_record(record), writer_to(saved)).get();
    const StateDict tensors = io::load_safetensors(saved.at("model.safetensors")).tensors, stored = weights_of(record);
    EXPECT_EQ(tensors.size(), stored.size());
    for (const auto& [key, tensor] : stored) EXPECT_TRUE(equal(tensor, tensors.at(key)).get()) << key;
  }
}

INSTANTIATE_TEST_SUITE_P(, Architectures, ::testing::ValuesIn(fixture_names()),
                         [](const auto& info) { return info.param; });

TEST(ArchitectureFixtures, CoverEveryFile) {
  std::set<std::string> files;
  for (const auto& file : std::filesystem::directory_iterator(source_path("src/pretrained/architectures"))) {
    if (file.path().extension() == ".cpp") files.insert(file.path().stem().string());
  }
  EXPECT_EQ(std::vector(files.begin(), files.end()), fixture_names());
}

}  // namespace
}  // namespace everygrad::testing
