// The four models against PyTorch: the first step closely, and ten steps as closely as float32 allows.
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

template <class Model>
void expect_training_like_pytorch(Model& model, const Json& record) {
  const StateDict parameters = model.named_parameters();
  ASSERT_EQ(parameters.size(), record["parameters"].size());
  for (const auto& [key, parameter] : parameters) parameter.detach().copy_(make_input(record["parameters"].at(key)));

  optim::SGD sgd(model.parameters(), {.lr = record["sgd"]["lr"], .momentum = record["sgd"]["momentum"]});
  const double gap = record["gap"];
  for (size_t step = 0; step < record["batches"].size(); ++step) {
    const Json& batch = record["batches"][step];
    sgd.zero_grad();
    const Tensor loss =
        cross_entropy(model.forward(make_input(batch["input"])).flatten(0, -2), make_input(batch["target"]).flatten());
    loss.backward();
    sgd.step();
    if (step == 0) {
      for (const auto& [key, parameter] : parameters) {
        EXPECT_TRUE(matches(parameter.grad(), record["grads"][key], 1e-4)) << key;
      }
    }
    ASSERT_NEAR(loss.item<double>(), record["losses"][step], std::min(1e-4, 10 * gap)) << "step " << step;
  }
  model.eval();
  EXPECT_TRUE(matches(model.forward(make_input(record["batches"][0]["input"])), record["logits"], 1e-3));
}

class Models : public BackendTest {
 protected:
  /// Trains a Model as each of its records says. `read_options` turns a record's options into the class's.
  template <class Model, class ReadOptions>
  void check(const char* name, ReadOptions read_options, const std::string& file = "models") {
    int found = 0;
    for (const Json& record : read_records(source_path("tests/fixtures/" + file + ".jsonl"))) {
      if (record["model"] != name) continue;
      SCOPED_TRACE(record["name"].dump());
      Model model(read_options(record["options"]));
      expect_training_like_pytorch(model, record);
      ++found;
    }
    EXPECT_GT(found, 0);
  }
};

TEST_P(Models, MLP) {
  check<models::MLP>("MLP", [](const Json& o) {
    return models::MLPOptions{o["in_features"], o["hidden_features"].get<std::vector<int64_t>>(), o["num_classes"]};
  });
}

TEST_P(Models, CNN) {
  check<models::CNN>("CNN", [](const Json& o) {
    return models::CNNOptions{o["in_channels"], o["image_size"].get<int64_t>(), o["num_classes"]};
  });
}

models::ResNet18Options resnet_options(const Json& o) {
  return {.num_classes = o["num_classes"], .small_images = o["small_images"], .width = o["width"]};
}

TEST_P(Models, ResNet18) { check<models::ResNet18>("ResNet18", resnet_options); }

TEST_P(Models, ResNet18AtFullWidth) { check<models::ResNet18>("ResNet18", resnet_options, "full_width"); }

TEST_P(Models, GPT) {
  check<models::GPT>("GPT", [](const Json& o) {
    return models::GPTOptions{.block_size = o["block_size"],
                              .vocab_size = o["vocab_size"],
                              .n_layer = o["n_layer"],
                              .n_head = o["n_head"],
                              .n_embd = o["n_embd"],
                              .bias = o["bias"],
                              .tie_weights = o["tie_weights"],
                              .lm_head_bias = o["lm_head_bias"],
                              .approximate = o["approximate"] == "tanh" ? "tanh" : "none"};
  });
}

INSTANTIATE_TEST_SUITE_P(, Models, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace everygrad::testing
