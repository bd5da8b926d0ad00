// Products of integer matrices, which take no more memory than those of floats.
#include <array>
#include <cstdint>
#include <vector>

#include "everygrad/everygrad.h"
#include "support/backends.h"

namespace everygrad::testing {
namespace {

using Integers = std::vector<int32_t>;

/// Numbers from all of int32's range, so that their products wrap around.
Integers scrambled(int64_t count, uint32_t seed) {
  Integers values(count);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<int32_t>((i * i + seed) * 0x9e3779b9U);
  return values;
}

/// One element of the product of `left` [rows, depth] and `right` [depth, columns].
int32_t element(const Integers& left, const Integers& right, int64_t depth, int64_t row, int64_t column) {
  const int64_t columns = std::ssize(right) / depth;
  uint32_t sum = 0;
  for (int64_t k = 0; k < depth; ++k) {
    sum += static_cast<uint32_t>(left[row * depth + k]) * static_cast<uint32_t>(right[k * columns + column]);
  }
  return static_cast<int32_t>(sum);
}

class IntegerMatmul : public BackendTest {};

TEST_P(IntegerMatmul, IsExactInEveryLayout) {
  for (const auto& [rows, depth, columns] : {std::array<int64_t, 3>{9, 21, 12}, {3, 5003, 2}, {4, 1, 5}}) {
    const Integers left = scrambled(rows * depth, 1), right = scrambled(depth * columns, 2);
    Integers expected;
    for (int64_t i = 0; i < rows * columns; ++i)
      expected.push_back(element(left, right, depth, i / columns, i % columns));
    const Tensor a = tensor(left, {rows, depth}), b = tensor(right, {depth, columns});
    EXPECT_EQ(matmul(a, b).to_vector<int32_t>(), expected);
    EXPECT_EQ(matmul(b.t(), a.t()).t().to_vector<int32_t>(), expected);
    EXPECT_EQ(matmul(a.expand({2, rows, depth}), b.expand({2, depth, columns})).select(0, 1).to_vector<int32_t>(),
              expected);

    // Bytes wrap around before the next op sees them.
    for (int32_t& value : expected) value &= 255;
    const Tensor bytes = matmul(a.to(DType::uint8), b.to(DType::uint8));
    EXPECT_EQ(bytes.dtype(), DType::uint8);
    EXPECT_EQ(bytes.to(DType::int32).to_vector<int32_t>(), expected);
  }
  const TensorOptions integers{.dtype = DType::int32};
  EXPECT_EQ(matmul(zeros({2, 0}, integers), zeros({0, 2}, integers)).to_vector<int32_t>(), Integers(4));
}

TEST_P(IntegerMatmul, TakesTheMemoryOfItsOperandsAndResult) {
  constexpr int64_t kSide = 128;
  const Integers values = scrambled(kSide * kSide, 3);
  const Tensor square = tensor(values, {kSide, kSide});
  EXPECT_EQ(matmul(square, square).to_vector<int32_t>().back(), element(values, values, kSide, kSide - 1, kSide - 1));
  EXPECT_LE(device_.memory().peak_bytes, 2U * 4 * kSide * kSide);
}

INSTANTIATE_TEST_SUITE_P(Backends, IntegerMatmul, ::testing::ValuesIn(all_backends()),
                         ::testing::PrintToStringParamName());

TEST(LargeIntegerMatmul, HasMoreProductsThanATensorHasElements) {
  constexpr int64_t kSide = 1291;
  const Integers left = scrambled(kSide * kSide, 4), right = scrambled(kSide * kSide, 5);
  const Integers product = matmul(tensor(left, {kSide, kSide}), tensor(right, {kSide, kSide})).to_vector<int32_t>();
  for (int64_t row = 0; row < kSide; ++row) {
    const int64_t column = row * 7 % kSide;
    ASSERT_EQ(product[row * kSide + column], element(left, right, kSide, row, column)) << row;
  }
}

}  // namespace
}  // namespace everygrad::testing
