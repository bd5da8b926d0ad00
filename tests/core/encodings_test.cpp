// The CPU's loads, stores and products of 16-bit and quantized elements, on each instruction set.
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "autograd/variable.h"
#include "backends/cpu/dot_kernels.h"
#include "base/dtype.h"
#include "everygrad/everygrad.h"
#include "graph/quantized.h"
#include "support/backends.h"

namespace everygrad::testing {
namespace {

using backend::Quantization;

std::vector<Backend> cpu_backends() {
  std::vector<Backend> backends = fast_backends();
  std::erase_if(backends, [](const Backend& backend) { return !backend.name.starts_with("cpu"); });
  return backends;
}

/// The bits of each element as a float32. All NaNs count as one.
std::vector<uint32_t> bits_of(const std::vector<float>& values) {
  std::vector<uint32_t> bits;
  bits.reserve(values.size());
  for (const float value : values) bits.push_back(std::isnan(value) ? UINT32_MAX : std::bit_cast<uint32_t>(value));
  return bits;
}

std::vector<uint32_t> bits_of(const Tensor& tensor) { return bits_of(tensor.to(DType::float32).to_vector<float>()); }

float value_of_pattern(DType dtype, uint16_t pattern) {
  return dtype == DType::float16 ? float{std::bit_cast<Float16>(pattern)} : float{std::bit_cast<BFloat16>(pattern)};
}

struct Format {
  DType dtype;
  Quantization quantization = Quantization::none;
};

constexpr Format kHalves[] = {{DType::float16}, {DType::bfloat16}};
constexpr Format kFormats[] = {
    {DType::float16}, {DType::bfloat16}, {DType::float32, Quantization::int8}, {DType::float32, Quantization::nf4}};

/// Random numbers on the default device, in some format, and the float32s that the reference backend widens them to.
struct Sample {
  Sample(const Format& format, const Shape& shape) {
    const Tensor numbers = randn(shape);
    const auto encode = [&](const Device& device) {
      Tensor moved = numbers.to(device).to(format.dtype);
      if (format.quantization == Quantization::none) return moved;
      return autograd::wrap(graph::quantize(autograd::value_of(moved), format.quantization));
    };
    narrow = encode(numbers.device());
    wide = tensor((encode(shared_device("reference")).to(DType::float32) * 1).to_vector<float>(), shape);
    numbers.device().synchronize().get();
  }

  Tensor narrow, wide;
};

class Encodings : public BackendTest {};

TEST_P(Encodings, EveryBitPatternIsWidenedAndStoredExactly) {
  for (const Format& format : kHalves) {
    std::vector<uint16_t> patterns(65536);
    std::vector<float> expected(patterns.size());
    for (size_t i = 0; i < patterns.size(); ++i) {
      patterns[i] = static_cast<uint16_t>(i);
      expected[i] = value_of_pattern(format.dtype, patterns[i]);
    }
    graph::Engine& engine = autograd::value_of(zeros({})).engine();
    const Tensor halves =
        autograd::wrap(graph::upload(engine, std::as_bytes(std::span(patterns)), format.dtype, 65536));
    EXPECT_TRUE(bits_of(halves) == bits_of(expected));
    const Tensor stored = tensor(expected, std::ssize(expected)).to(format.dtype);
    device_.synchronize().get();
    EXPECT_TRUE(bits_of(stored) == bits_of(expected));
  }
}

TEST_P(Encodings, RoundingIsToNearestEvenAroundEveryTie) {
  for (const Format& format : kHalves) {
    std::vector<float> inputs = {1e-45F, -1e-39F, 65519.996F, 65520, -65520, 65536, 1e9F, -1e38F, 3.4e38F};
    for (const uint32_t nan : {0x7f800001U, 0x7fffffffU, 0xffffffffU}) inputs.push_back(std::bit_cast<float>(nan));
    for (int pattern = 0; pattern < 65535; ++pattern) {
      const double below = value_of_pattern(format.dtype, pattern), above = value_of_pattern(format.dtype, pattern + 1);
      const auto tie = static_cast<float>((below + above) / 2);
      inputs.insert(inputs.end(), {tie, std::nextafter(tie, INFINITY), std::nextafter(tie, -INFINITY)});
    }
    std::vector<float> rounded = inputs;
    for (float& value : rounded) value = round_to(format.dtype, value);
    const std::vector<uint32_t> expected = bits_of(rounded);

    // The first is rounded inside a kernel, and the second by its store.
    const Tensor unstored = tensor(inputs, std::ssize(inputs)).to(format.dtype).to(DType::float32);
    const Tensor stored = tensor(inputs, std::ssize(inputs)).to(format.dtype);
    device_.synchronize().get();
    EXPECT_TRUE(bits_of(unstored) == expected);
    EXPECT_TRUE(bits_of(stored) == expected);
  }
}

TEST_P(Encodings, ViewsAndGathersLoadTheSameNumbers) {
  const std::function<Tensor(const Tensor&)> views[] = {
      [](const Tensor& x) { return x; },
      [](const Tensor& x) { return x.t().contiguous(); },
      [](const Tensor& x) { return x.narrow(1, 3, 1).expand({7, 41}).contiguous(); },
      [](const Tensor& x) { return x.narrow(0, 1, 5).narrow(1, 2, 97); },
      [](const Tensor& x) { return x.narrow(1, 63, 3); },
      [](const Tensor& x) { return x.flip(1); },
      [](const Tensor& x) { return pad(x, {3, 2, 1, 0}); },
      [](const Tensor& x) { return x.index_select(0, tensor(std::vector<int32_t>{6, 0, 3, 3}, 4)); }};
  for (const Format& format : kFormats) {
    const Sample sample(format, {7, 131});
    for (const auto& view : views) EXPECT_EQ(bits_of(view(sample.narrow) * 2), bits_of(view(sample.wide) * 2));
  }
}

TEST_P(Encodings, AStoreLeavesItsNeighboursAlone) {
  for (const Format& format : kHalves) {
    Sample target(format, {9, 37});
    const Sample source(format, {9, 37});
    const auto write = [](const Tensor& to, const Tensor& from) {
      to.narrow(1, 5, 19).copy_(from.narrow(1, 0, 19));
      to.select(1, 30).copy_(from.select(1, 2));
      return to.mul_(2);
    };
    EXPECT_EQ(bits_of(write(target.narrow, source.narrow)), bits_of(write(target.wide, source.wide)));
  }
}

/// Whether `product` is `wide`, rounded. Widening is exact and the sums keep their order, so they have the same bits,
/// unless the CPU may have used bfloat16 dot products.
bool is_rounding_of(const Tensor& product, const Tensor& wide) {
  if (product.dtype() == DType::bfloat16 && cpu::best_dot_kernels().bfloat16.multiply != nullptr) {
    return allclose(product.to(DType::float32), wide, 0x1p-8, 1e-4).get();
  }
  return product.equal(wide.to(product.dtype())).get();
}

TEST_P(Encodings, ProductsEqualThoseOfWidenedOperands) {
  for (const Format& format : kFormats) {
    const Sample left(format, {70, 340}), right(format, {340, 70});
    for (const auto& [rows, depth, columns] :
         {std::array<int64_t, 3>{67, 333, 65}, {3, 35, 9}, {1, 333, 67}, {67, 333, 1}, {330, 5, 330}}) {
      for (const int transposes : {0, 1, 2, 3}) {
        // Either sample serves for either operand, transposed if that is how the block fits.
        const auto block = [&](bool is_narrow, int64_t height, int64_t width, bool transposed) {
          const bool is_tall = transposed ? width > height : height > width;
          const Sample& sample = is_tall ? right : left;
          const Tensor whole = is_narrow ? sample.narrow : sample.wide;
          return (transposed ? whole.t() : whole).narrow(0, 1, height).narrow(1, 2, width);
        };
        const auto product = [&](bool is_narrow) {
          return matmul(block(is_narrow, rows, depth, (transposes & 1) != 0),
                        block(is_narrow, depth, columns, (transposes & 2) != 0));
        };
        EXPECT_TRUE(is_rounding_of(product(true), product(false)))
            << rows << "x" << depth << "x" << columns << " with transposes " << transposes;
      }
    }
  }
}

TEST_P(Encodings, ConvolutionsEqualThoseOfWidenedOperands) {
  // The first two take Winograd's algorithm, which shares the filters in one and the images in the other.
  for (const auto& [batch, channels, filters, side] :
       {std::array<int64_t, 4>{3, 35, 37, 14}, {9, 70, 90, 7}, {2, 5, 7, 9}}) {
    for (const Format& format : kHalves) {
      const Sample images(format, {batch, side, side, channels}), weights(format, {filters, 3, 3, channels});
      const Sample gradient(format, {batch, side, side, filters});
      const auto convolve = [&](Tensor Sample::* form) {
        const auto channels_first = [&](const Sample& sample) { return (sample.*form).permute({0, 3, 1, 2}).detach(); };
        const Tensor x = channels_first(images).requires_grad_(), w = channels_first(weights).requires_grad_();
        const Tensor y = conv2d(x, w, {}, {.padding = 1});
        y.backward(channels_first(gradient));
        return std::array{y.detach(), x.grad(), w.grad()};
      };
      const auto results = convolve(&Sample::narrow), expected = convolve(&Sample::wide);
      for (size_t i = 0; i < results.size(); ++i) {
        EXPECT_TRUE(is_rounding_of(results[i], expected[i])) << "result " << i << " of " << channels << " channels";
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, Encodings, ::testing::ValuesIn(cpu_backends()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace everygrad::testing
