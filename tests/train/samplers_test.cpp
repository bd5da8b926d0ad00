// Samplers, and the random changes to pictures that vary them from epoch to epoch.
#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using Batches = std::vector<std::vector<int>>;

Batches epoch_of(data::DataLoader& loader) {
  Batches batches;
  for (const auto& batch : loader) batches.push_back(batch[0].to_vector<int>());
  return batches;
}

TEST(Samplers, DrawInProportionToTheWeights) {
  manual_seed(0);
  const std::vector<int64_t> drawn = data::WeightedRandomSampler({1, 0, 3}, 8000).indices();
  EXPECT_NEAR(std::ranges::count(drawn, 0), 2000, 160);
  EXPECT_EQ(std::ranges::count(drawn, 1), 0);
  std::vector<int64_t> once = data::WeightedRandomSampler({1, 0, 3, 1e-9}, 3, false).indices();
  std::ranges::sort(once);
  EXPECT_EQ(once, (std::vector<int64_t>{0, 2, 3}));
  for (const std::vector<double>& weights : {std::vector{0., 0.}, {1., -1.}, {1., NAN}})
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"weights"}, [&] { data::WeightedRandomSampler(weights, 1); }));
}

TEST(Samplers, GiveALoaderEpochsThatDependOnlyOnItsSeed) {
  const auto make = [] {
    return data::DataLoader({arange(50)}, {.batch_size = 8, .seed = 3, .sampler = data::RandomSampler(50, true, 20)});
  };
  data::DataLoader first = make(), second = make();
  EXPECT_EQ(first.size(), 3);
  const Batches opening = epoch_of(first);
  manual_seed(7);
  EXPECT_EQ(epoch_of(second), opening);
  EXPECT_NE(epoch_of(first), opening);
}

TEST(Samplers, ChooseWholeBatchesAndNoSampleThatIsMissing) {
  const auto fixed = [](const std::vector<int64_t>& indices) { return [=] { return indices; }; };
  data::DataLoader loader({arange(5)}, {.batch_sampler = data::BatchSampler(fixed({4, 0, 0, 2, 1}), 2, true)});
  EXPECT_EQ(epoch_of(loader), (Batches{{4, 0}, {0, 2}}));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"sampler", "5"}, [&] {
    data::DataLoader beyond({arange(5)}, {.sampler = fixed({5})});
    epoch_of(beyond);
  }));
}

TEST(ImageTransforms, AResizedCropOfEverythingIsAResize) {
  const Tensor images = seeded(1, {2, 3, 12, 12});
  const Tensor resized = interpolate(images, {.size = {5, 5}, .mode = "bilinear", .antialias = true});
  EXPECT_TRUE(matches(data::random_resized_crop(images, {5, 5}, {{1, 1}, {1, 1}}), summarize(resized), 1e-5));
}

TEST(ImageTransforms, EachPictureGetsACropOfItsOwnWithinTheScale) {
  manual_seed(0);
  const Tensor ramp = arange(64).to(DType::float32).expand({200, 1, 64, 64});
  const Tensor crops = data::random_resized_crop(ramp, {64, 64}, {{0.25, 0.25}, {1, 1}}).flatten(1);
  EXPECT_TRUE(matches(crops.amax(1) - crops.amin(1), summarize(full({200}, 31)), 0.05));
  EXPECT_GT(crops.amin(1).std().item<double>(), 7);
}

TEST(ImageTransforms, JitterChangesOnlyWhatItIsAskedTo) {
  manual_seed(0);
  const Tensor images = (seeded(1, {1, 3, 4, 4}) / 16 + 0.4).expand({200, 3, 4, 4});
  const Tensor factors = (data::color_jitter(images, 0.5) / images).flatten(1);
  EXPECT_TRUE(matches(factors.amax(1), summarize(factors.amin(1)), 1e-5));
  EXPECT_NEAR(factors.amin().item<double>(), 0.5, 0.05);
  EXPECT_NEAR(factors.amax().item<double>(), 1.5, 0.05);
  const Tensor turned = data::color_jitter(images, 0, 0, 0, 0.5);
  EXPECT_TRUE(matches(turned.amax(1), summarize(images.amax(1)), 1e-5));
  EXPECT_TRUE(matches(turned.amin(1), summarize(images.amin(1)), 1e-5));
  EXPECT_GT((turned - images).abs().mean().item<double>(), 0.02);
  const Tensor luma = tensor({0.2989F, 0.587F, 0.114F}).view({3, 1, 1});
  EXPECT_TRUE(matches((data::color_jitter(images, 0, 0, 0.5) * luma).sum(1), summarize((images * luma).sum(1)), 1e-3));
}

}  // namespace
}  // namespace everygrad::testing
