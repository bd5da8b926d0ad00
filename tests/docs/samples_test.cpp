// Runs the docs' C++ samples, which samples.cmake extracts. Each test supplies the variables that its sample assumes.
#include <iostream>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace eg = everygrad;

namespace {

using Floats = std::vector<float>;

/// Runs each test in a new folder, and captures standard output.
class Docs : public testing::Test, public eg::testing::Scratch {
 protected:
  Docs() { std::filesystem::current_path(path()); }
  ~Docs() override {
    std::cout.rdbuf(console_);
    std::filesystem::current_path(before_);
  }

  std::ostringstream printed_;
  std::filesystem::path before_ = std::filesystem::current_path();

 private:
  std::streambuf* console_ = std::cout.rdbuf(printed_.rdbuf());
  eg::testing::DefaultDevice restored_{eg::default_device()};
};

TEST_F(Docs, ALoaderOfPictures) {
  const auto pictures = before_ / eg::testing::source_path("tests/fixtures/pictures");
  for (const std::string name : {"rgb", "grey"}) {
    std::filesystem::create_directories("photos/" + name);
    std::filesystem::copy(pictures / (name + ".png"), "photos/" + name);
  }
  std::vector<eg::Shape> shapes;
  const auto use = [&](const eg::Tensor& x, const eg::Tensor& y) { shapes = {x.shape(), y.shape()}; };
#include "samples/data_1.inc"
  EXPECT_EQ(shapes, (std::vector<eg::Shape>{{2, 3, 32, 32}, {2}}));
}

TEST_F(Docs, OpeningADevice) {
  eg::nn::Linear model(1, 1);
#include "samples/devices_1.inc"
  EXPECT_TRUE(model.weight.device() == device && printed_.str().starts_with(device.name()));
}

TEST_F(Docs, ACustomKernel) {
  for (const eg::testing::Backend& backend : eg::testing::fast_backends()) {
    const eg::Tensor x = eg::tensor({2.0F, 4.0F}, {.device = backend.open(), .requires_grad = true});
#include "samples/devices_3.inc"
    y.sum().backward();
    EXPECT_EQ(eg::cat({y, x.grad()}).to_vector<float>(), (Floats{5, 10, 2.5, 2.5})) << backend.name;
  }
}

TEST_F(Docs, SavingWeights) {
  eg::nn::Linear model(2, 1);
#include "samples/formats_1.inc"
  EXPECT_TRUE(eg::io::load_file("weights.safetensors").tensors.at("weight").equal(model.weight).get());
}

TEST_F(Docs, AModule) {
#include "samples/modules_1.inc"
  EXPECT_EQ(Tagger().forward(eg::randint(1000, {2, 5})).shape(), (eg::Shape{2, 5, 64}));
}

TEST_F(Docs, ASequential) {
#include "samples/modules_2.inc"
  EXPECT_EQ(block.forward(eg::ones({1, 3, 4, 4})).shape(), (eg::Shape{1, 8, 8, 8}));
}

TEST_F(Docs, GroupsAndASchedule) {
  const eg::nn::Linear model(2, 1);
  const std::vector<eg::Tensor> matrices{model.weight}, biases{model.bias};
#include "samples/modules_3.inc"
  EXPECT_EQ(schedule.get_last_lr(), (std::vector{0.1, 1e-3}));
  EXPECT_EQ(adam.option(1, "weight_decay"), 0);
}

TEST_F(Docs, AProfile) {
  const auto step = [] { eg::randn({8, 8}).matmul(eg::randn({8, 8})).read_bytes().get(); };
#include "samples/profiling_1.inc"
  EXPECT_NE(printed_.str().find("matmul"), std::string::npos);
  EXPECT_NE(read("trace.json").find("matmul"), std::string::npos);
}

TEST_F(Docs, ATablesJob) {
  std::string houses = "rooms,price\n";
  for (int i = 0; i < 50; ++i) houses += std::to_string(i) + "," + std::to_string(10 * i) + "\n";
  write("houses.csv", houses);
#include "samples/tasks_1.inc"
  EXPECT_LT(eg::tasks::load_pipeline(eg::io::read_file("houses.safetensors")).evaluate(table).get().at("mae"), 50);
}

TEST_F(Docs, ABackwardOfYourOwn) {
  const eg::Tensor x = eg::tensor({0.0F, 1.0F}, {.requires_grad = true});
#include "samples/tensors_1.inc"
  y.sum().backward();
  EXPECT_TRUE(x.grad().equal(x.exp()).get());
}

TEST_F(Docs, Checkpoints) {
  eg::nn::ModuleList<eg::nn::Linear> blocks;
  for (int i = 0; i < 2; ++i) eg::nn::init::eye_(blocks.emplace(2, 2).weight);
  eg::Tensor x = eg::ones(2);
#include "samples/tensors_2.inc"
  x.sum().backward();
  EXPECT_EQ(blocks[0].weight.grad().to_vector<float>(), Floats(4, 1));
}

TEST_F(Docs, ATrainer) {
#include "samples/training_1.inc"
  EXPECT_GT(summary.metrics.at("val_accuracy"), 0.5);
  EXPECT_FALSE(read("run/last.safetensors").empty());
}

}  // namespace
