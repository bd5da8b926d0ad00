// Data sets, the loader's batches and position, and changes to images.
#include <algorithm>
#include <set>

#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using data::DataLoader;
using Ints = std::vector<int32_t>;

/// The first tensor's values, over one pass.
Ints epoch(DataLoader& loader) {
  Ints values;
  for (const auto& batch : loader) std::ranges::copy(batch[0].to_vector<int32_t>(), std::back_inserter(values));
  return values;
}

TEST(DataLoader, KeepsOrDropsTheLastBatch) {
  DataLoader keeping({arange(5)}, {.batch_size = 2});
  DataLoader dropping({arange(5)}, {.batch_size = 2, .drop_last = true});
  DataLoader empty({arange(0)}, {.shuffle = true});
  EXPECT_EQ((IntList{keeping.size(), dropping.size(), empty.size()}), (IntList{3, 2, 0}));
  EXPECT_EQ(epoch(keeping), (Ints{0, 1, 2, 3, 4}));
  EXPECT_EQ(epoch(dropping), (Ints{0, 1, 2, 3}));
  EXPECT_EQ(epoch(empty), Ints{});
}

TEST(DataLoader, ShufflesEachEpochAnewAndKeepsSamplesTogether) {
  DataLoader loader({arange(23), stack({arange(23.0), -arange(23.0)}, 1)}, {.batch_size = 5, .shuffle = true});
  const Ints first = epoch(loader);
  EXPECT_TRUE(std::ranges::is_permutation(first, arange(23).to_vector<int32_t>()));
  EXPECT_NE(epoch(loader), first);
  for (const auto& batch : loader) EXPECT_EQ(batch[1].select(1, 0).to_vector<int32_t>(), batch[0].to_vector<int32_t>());
}

TEST(DataLoader, EveryOrderIsEquallyLikely) {
  DataLoader loader({arange(3)}, {.batch_size = 3, .shuffle = true, .seed = 0});
  std::map<Ints, int> counts;
  for (int i = 0; i < 1200; ++i) ++counts[epoch(loader)];
  EXPECT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 200, 50);
}

TEST(DataLoader, ASeedFixesTheOrderOnEveryDevice) {
  const auto order = [](const Device& device, std::optional<int64_t> seed) {
    DataLoader loader({arange(20, {.device = device})}, {.batch_size = 8, .shuffle = true, .seed = seed});
    return epoch(loader);
  };
  EXPECT_EQ(order(default_device(), 1), order(graph::open_reference_device(), 1));
  EXPECT_NE(order(default_device(), 1), order(default_device(), 2));
  manual_seed(5);
  const Ints drawn = order(default_device(), {});
  EXPECT_NE(order(default_device(), {}), drawn);
  manual_seed(5);
  EXPECT_EQ(order(default_device(), {}), drawn);
}

TEST(DataLoader, ALoopStartsAfreshUnlessItResumes) {
  DataLoader loader({arange(9)}, {.batch_size = 2, .shuffle = true});
  DataLoader resumed({arange(9)}, {.batch_size = 2, .shuffle = true});
  Ints seen = loader.next().get()[0].to_vector<int32_t>();
  resumed.load_state_dict(loader.state_dict());
  std::ranges::copy(epoch(resumed), std::back_inserter(seen));
  EXPECT_TRUE(std::ranges::is_permutation(seen, arange(9).to_vector<int32_t>()));
  const Ints next = epoch(loader);
  EXPECT_EQ(next.size(), 9U);
  EXPECT_EQ(epoch(resumed), next);
}

TEST(DataLoader, RefusesWrongArguments) {
  constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;
  EXPECT_TRUE(throws(kInvalid, {"DataLoader", "[3]", "[4, 2]"}, [] { DataLoader({ones(3), ones({4, 2})}); }));
  EXPECT_TRUE(throws(kInvalid, {"batch_size"}, [] { DataLoader({ones(3)}, {.batch_size = 0}); }));
  EXPECT_TRUE(throws(kInvalid, {"batch 4"},
                     [] { DataLoader({ones(3)}).load_state_dict({{"seed", 0}, {"epoch", 0}, {"batch", 4}}); }));
}

/// Gives each index as its sample, but only when it is told to.
struct Slow : data::Dataset {
  int64_t size() const override { return 8; }
  Future<data::Batch> get(int64_t index) override {
    return asked.emplace_back(index, Promise<data::Batch>()).second.future();
  }
  void answer_backwards() {
    auto waiting = std::exchange(asked, {});
    for (; !waiting.empty(); waiting.pop_back()) {
      waiting.back().second.resolve(data::Batch{full({}, waiting.back().first)});
    }
  }
  std::vector<std::pair<int64_t, Promise<data::Batch>>> asked;
};

TEST(DataLoader, AsksASlowDataSetAheadAndKeepsTheOrder) {
  Slow slow;
  DataLoader loader(slow, {.batch_size = 2, .prefetch = 2});
  Future<data::Batch> first = loader.next();
  EXPECT_FALSE(first.ready());
  EXPECT_EQ(slow.asked.size(), 6U);
  slow.answer_backwards();
  EXPECT_EQ(first.get()[0].to_vector<int32_t>(), (Ints{0, 1}));
  EXPECT_EQ(loader.state_dict().at("batch"), 1);
  EXPECT_EQ(loader.next().get()[0].to_vector<int32_t>(), (Ints{2, 3}));
  EXPECT_EQ(slow.asked.size(), 2U);
  // What awaits a promise stays in memory until that is settled.
  slow.answer_backwards();
}

/// Seven numbers, from a hundred times the epoch.
struct Counting : data::IterableDataset {
  void restart(int64_t epoch) override { next_number = 100 * epoch; }
  Future<data::Batch> next() override {
    data::Batch sample;
    if (next_number % 100 < 7) sample.push_back(full({}, next_number++));
    co_return sample;
  }
  int64_t next_number = -1;
};

TEST(DataLoader, StreamsAndReadsUpToASavedPosition) {
  Counting stream, other;
  DataLoader loader(stream, {.batch_size = 3}), resumed(other, {.batch_size = 3, .drop_last = true});
  EXPECT_FALSE(loader.has_size());
  EXPECT_EQ(epoch(loader), (Ints{0, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(loader.next().get()[0].to_vector<int32_t>(), (Ints{100, 101, 102}));
  resumed.load_state_dict(loader.state_dict());
  EXPECT_EQ(epoch(resumed), (Ints{103, 104, 105}));
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"cannot be shuffled"}, [&] { DataLoader(stream, {.shuffle = true}); }));
}

TEST(DataLoader, ATransformsRandomNumbersFollowThePositionAlone) {
  const auto noisy = [](const data::Batch& batch) { return data::Batch{randint_like(batch[0], 1000000)}; };
  DataLoader loader({arange(6)}, {.batch_size = 2, .seed = 3, .transform = noisy});
  const Numbers start = loader.state_dict();
  const uint64_t drawn = default_generator().counter;
  const Ints first = epoch(loader);
  EXPECT_NE(epoch(loader), first);
  EXPECT_NE(first[0], first[2]);
  EXPECT_EQ(default_generator().counter, drawn);
  manual_seed(99);
  loader.load_state_dict(start);
  EXPECT_EQ(epoch(loader), first);
}

TEST(Datasets, ASplitDealsEachSampleOnce) {
  data::TensorDataset all({arange(11)});
  std::vector<data::Subset> parts = data::random_split(all, {0.5, 0.3, 0.2}, 1);
  EXPECT_EQ((IntList{parts[0].size(), parts[1].size(), parts[2].size()}), (IntList{6, 3, 2}));
  Ints seen;
  for (data::Subset& part : parts) {
    DataLoader loader(part, {.batch_size = 4});
    std::ranges::copy(epoch(loader), std::back_inserter(seen));
  }
  EXPECT_TRUE(std::ranges::is_permutation(seen, arange(11).to_vector<int32_t>()));
  EXPECT_FALSE(std::ranges::is_sorted(seen));
  EXPECT_EQ(parts[0].get(0).get()[0].item<int32_t>(), seen[0]);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"add up to 9"}, [&] { data::random_split(all, {4, 5}); }));
  EXPECT_TRUE(throws(ErrorKind::out_of_range, {"sample 11"}, [&] { data::Subset(all, {11}); }));
}

TEST(Datasets, TokensComeInWindowsWithTheirSuccessors) {
  data::TokenDataset windows(arange(10), 3), overlapping(arange(10), 3, 2);
  EXPECT_EQ((IntList{windows.size(), overlapping.size()}), (IntList{3, 4}));
  const data::Batch batch = overlapping.get_batch({3, 0}).get();
  EXPECT_EQ(batch[0].to_vector<int32_t>(), (Ints{6, 7, 8, 0, 1, 2}));
  EXPECT_EQ(batch[1].to_vector<int32_t>(), (Ints{7, 8, 9, 1, 2, 3}));
  EXPECT_EQ(windows.get(2).get()[1].to_vector<int32_t>(), (Ints{7, 8, 9}));
}

TEST(Datasets, PaddingFillsEachTensorWithItsOwnValue) {
  const std::vector<data::Batch> samples{{arange(1, 4), arange(3), ones({})}, {arange(1, 2), arange(1), zeros({})}};
  const data::Batch batch = data::pad_collate(samples, {.padding_value = {0, -100, 0}, .pad_to_multiple_of = 2});
  EXPECT_EQ(batch[0].to_vector<int32_t>(), (Ints{1, 2, 3, 0, 1, 0, 0, 0}));
  EXPECT_EQ(batch[1].to_vector<int32_t>(), (Ints{0, 1, 2, -100, 0, -100, -100, -100}));
  EXPECT_EQ(batch[2].shape(), Shape{2});
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"[3]", "[1]"}, [&] { data::default_collate(samples); }));
}

using Transforms = BackendTest;

TEST_P(Transforms, EachImageIsCroppedAndMirroredByItself) {
  manual_seed(0);
  const Tensor images = arange(1, 5).to(DType::uint8).view({1, 1, 2, 2}).expand({300, 1, 2, 2});
  const auto distinct = [](const Tensor& batch) {
    const Ints values = batch.to_vector<int32_t>();
    std::set<Ints> found;
    for (auto at = values.begin(); at != values.end(); at += 4) found.emplace(at, at + 4);
    return found;
  };
  EXPECT_EQ(distinct(data::random_horizontal_flip(images)), (std::set<Ints>{{1, 2, 3, 4}, {2, 1, 4, 3}}));
  const std::set<Ints> crops = distinct(data::random_crop(images, 2, 1));
  EXPECT_EQ(crops.size(), 9U);
  EXPECT_TRUE(crops.contains({0, 0, 0, 1}) && crops.contains({1, 2, 3, 4}) && crops.contains({4, 0, 0, 0}));
  const Tensor pixel = tensor<uint8_t>({255, 51}).view({1, 2, 1, 1});
  EXPECT_TRUE(allclose(data::normalize(pixel, {0.5, 0}, {0.25, 2}).flatten(), tensor({2.0, 0.1})).get());
}

INSTANTIATE_TEST_SUITE_P(, Transforms, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(BatchesByLength, HoldEverySampleOnceBesideOthersOfItsLength) {
  std::vector<int64_t> lengths(103), seen;
  for (int64_t i = 0; i < 103; ++i) lengths[i] = i * 37 % 103;
  data::DataLoader loader({tensor(lengths, 103)}, {.batch_size = 4, .shuffle = true, .lengths = lengths});
  for (const data::Batch& batch : loader) {
    const std::vector<int64_t> own = batch[0].to_vector<int64_t>();
    EXPECT_TRUE(own.size() < 4 || std::ranges::max(own) - std::ranges::min(own) <= 6);
    seen.insert(seen.end(), own.begin(), own.end());
  }
  EXPECT_FALSE(std::is_sorted(seen.begin(), seen.end() - 3));
  EXPECT_TRUE(std::ranges::is_permutation(seen, lengths));
}

}  // namespace
}  // namespace everygrad::testing
