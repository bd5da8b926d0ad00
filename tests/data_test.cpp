// The loader's batches and position, and IDX files, whole and damaged.
#include <algorithm>

#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using namespace std::string_view_literals;
using data::DataLoader;
using Ints = std::vector<int32_t>;

/// The first tensor's values, over one pass.
Ints epoch(DataLoader& loader) {
  Ints values;
  for (const auto& batch : loader) std::ranges::copy(batch[0].to_vector<int32_t>(), std::back_inserter(values));
  return values;
}

Tensor idx(std::string_view bytes) { return io::load_idx(std::as_bytes(std::span(bytes))); }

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

TEST(Idx, ReadsEveryType) {
  const Tensor pixels = idx("\0\0\x08\x02\0\0\0\x01\0\0\0\x03\x00\x07\xff"sv);
  EXPECT_EQ(pixels.dtype(), DType::uint8);
  EXPECT_EQ(pixels.shape(), (Shape{1, 3}));
  EXPECT_EQ(pixels.to_vector<int32_t>(), (Ints{0, 7, 255}));
  EXPECT_EQ(idx("\0\0\x09\0\xfe"sv).item<double>(), -2);
  EXPECT_EQ(idx("\0\0\x0b\0\xfe\xff"sv).item<double>(), -257);
  EXPECT_EQ(idx("\0\0\x0c\0\0\x01\0\x02"sv).item<double>(), 65538);
  EXPECT_EQ(idx("\0\0\x0d\0\x3f\xc0\0\0"sv).item<double>(), 1.5);
  EXPECT_EQ(idx("\0\0\x0e\0\xc0\x04\0\0\0\0\0\0"sv).item<double>(), -2.5);
}

TEST(Idx, NamesWhatIsWrongWithAFile) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "0 bytes"},
      {"\x1f\x8b\x08\0"sv, "gzip"},
      {"<html>", "not an IDX file"},
      {"\0\0\x07\0\0"sv, "type code 7"},
      {"\0\0\x08\x02\0\0\0\x01"sv, "cut short"},
      {"\0\0\x08\x01\x7f\xff\xff\xff\x01"sv, "cut short"},
      {"\0\0\x08\x01\0\0\0\x01\x01\x02"sv, "too long"},
      {"\0\0\x08\x03\x40\0\0\0\x40\0\0\0\x40\0\0\0"sv, "impossible shape"},
  };
  for (const auto& row : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {"load_idx", row.second}, [&] { idx(row.first); }));
  }
}

}  // namespace
}  // namespace everygrad::testing
