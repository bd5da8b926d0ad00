// The dtype table. The op table's promotion.txt compares every pair of dtypes with PyTorch's recorded results.
#include "base/dtype.h"

#include <string>
#include <vector>

#include "backends/backend.h"
#include "everygrad/io/tensors.h"
#include "everygrad/ops.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

// A dtype that is added to the table but not to the fixture fails here.
TEST(DTypes, EveryPairPromotesAsInPyTorch) {
  size_t pairs = 0;
  for (const Json& row : read_records(source_path("tests/fixtures/ops/promotion.jsonl"))) {
    if (row["calls"][0]["op"] != "cat") continue;
    const auto dtype = [](const Json& tensor) {
      return find_dtype(&DTypeInfo::name, tensor["dtype"].get<std::string>()).value();
    };
    EXPECT_EQ(promote(dtype(row["inputs"][0]), dtype(row["inputs"][1])), dtype(row["outputs"][0])) << row["name"];
    ++pairs;
  }
  EXPECT_EQ(pairs, std::size(kDTypes) * std::size(kDTypes));
}

TEST(DTypes, NamesAndCodesIdentifyOneDtypeEach) {
  for (const DTypeInfo& info : kDTypes) {
    EXPECT_EQ(find_dtype(&DTypeInfo::name, to_string(info.dtype)), info.dtype);
    EXPECT_EQ(find_dtype(&DTypeInfo::onnx, info.onnx), info.dtype);
    EXPECT_EQ(find_dtype(&DTypeInfo::wire, info.wire), info.dtype);
  }
  EXPECT_FALSE(find_dtype(&DTypeInfo::name, "float"));
  EXPECT_FALSE(find_dtype(&DTypeInfo::wire, 255));
}

// The readers have their own tables of all that a format can hold, so a wrong code here loads as another dtype.
TEST(DTypes, FilesLoadWithTheDtypeThatWasSaved) {
  for (const DTypeInfo& info : kDTypes) {
    const Tensor saved = tensor({1, 0, 1}).to(info.dtype);
    StateDict state;
    state.set("x", saved);
    const Tensor loaded[] = {io::load_safetensors(io::save_safetensors(state).get()).tensors.at("x"),
                             io::load_npy(io::save_npy(saved).get()),
                             io::load_distml(io::save_distml(state).get()).at("x")};
    for (const Tensor& each : loaded) {
      EXPECT_EQ(each.dtype(), is_half(info.dtype) ? DType::float32 : info.dtype);
      EXPECT_EQ(each.to_vector<int32_t>(), (std::vector{1, 0, 1}));
    }
  }
}

TEST(DTypes, BothEndsOfEachRangeSurviveATensor) {
  for (const DTypeInfo& info : kDTypes) {
    for (const double limit : {info.lowest, info.highest}) {
      const io::Bytes elements = full({2}, limit, {info.dtype}).read_bytes().get();
      EXPECT_EQ(load_element(info.dtype, elements, 1), limit) << info.name;
    }
    if (info.kind != DTypeKind::integer) continue;
    for (const double outside : {info.lowest - 1, info.highest + 1}) {
      EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"does not fit"}, [&] { full({2}, outside, {info.dtype}); }));
    }
  }
}

TEST(DTypes, AnInPlaceOpNeverLowersTheKindOfItsResult) {
  for (const DTypeInfo& target : kDTypes) {
    for (const DTypeInfo& other : kDTypes) {
      const auto multiply = [&] { return ones({2}, {target.dtype}).mul_(ones({2}, {other.dtype})); };
      if (other.kind > target.kind) {
        EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"mul_: ", "does not fit"}, multiply));
      } else {
        EXPECT_EQ(multiply().dtype(), target.dtype);
      }
    }
  }
}

TEST(DTypes, ABackendWidensOnlyWhatItCannotAddress) {
  const backend::Traits words{.min_element_bits = 32};
  const backend::Traits bytes{.min_element_bits = 8};
  EXPECT_EQ(words.storage_dtype(DType::boolean), DType::int32);
  EXPECT_EQ(words.bytes(DType::uint8, 5), 20U);
  EXPECT_EQ(bytes.bytes(DType::uint8, 5), 5U);
  EXPECT_EQ(bytes.bytes(DType::float32, 5), 20U);
}

}  // namespace
}  // namespace everygrad::testing
