// Products of a few vectors with a matrix, in each encoding of the matrix, against sums that the host takes.
#include "base/check.h"
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

class ThinProduct : public BackendTest {};

/// `x` is [batch, rows, depth], and `weight` [batch, columns, depth].
void expect_product(const Tensor& x, const Tensor& weight) {
  const int64_t rows = x.size(1), columns = weight.size(1), depth = x.size(2);
  const std::vector<float> result = (matmul(x, weight.transpose(1, 2)) + 1).to_vector<float>();
  const std::vector<double> left = x.to_vector<double>(), right = weight.to_vector<double>();
  const double tolerance = x.dtype() == DType::float32 ? 1e-5 : 1e-2;
  for (int64_t i = 0; i < std::ssize(result); ++i) {
    const int64_t row = i / columns, line = row / rows * columns + i % columns;
    double sum = 1;
    for (int64_t k = 0; k < depth; ++k) sum += left[row * depth + k] * right[line * depth + k];
    ASSERT_NEAR(result[i], sum, tolerance * (std::abs(sum) + 20))
        << concat(x.shape(), " by ", weight.shape(), " at ", i);
  }
}

TEST_P(ThinProduct, MatchesInEachEncoding) {
  for (const auto& [dtype, bits] : {std::pair(DType::float32, 0),
                                    {DType::float16, 0},
                                    {DType::bfloat16, 0},
                                    {DType::float32, 8},
                                    {DType::float32, 4}}) {
    SCOPED_TRACE(concat(dtype, " in ", bits, " bits"));
    const Tensor weight = seeded(1, {2, 301, 192}).to(dtype);
    if (bits != 0) nn::quantize(StateDict{{"weight", weight}}, {.bits = bits});
    const Tensor x = seeded(2, {2, 4, 192}).to(dtype);
    expect_product(x[0].narrow(0, 0, 1).unsqueeze(0), weight.narrow(0, 1, 1));
    expect_product(x, weight);
    // Lines that begin inside a block of a quantized weight, and that end inside one.
    expect_product(x.narrow(1, 1, 3).narrow(2, 5, 96), weight.narrow(1, 3, 17).narrow(2, 7, 96));
    expect_product(x.narrow(1, 0, 1).narrow(2, 0, 32), weight.narrow(2, 0, 32));
  }
}

INSTANTIATE_TEST_SUITE_P(, ThinProduct, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace everygrad::testing
