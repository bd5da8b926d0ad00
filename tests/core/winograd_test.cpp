// Convolutions that are large enough for Winograd's algorithm, and their gradients, compared with plain Loop kernels.
#include <cmath>

#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/backends.h"

namespace everygrad::testing {
namespace {

struct Case {
  int64_t batch, channels, filters, height, width;
  IntList padding = 1;
  /// Whether the images are a part of larger ones, and so have an offset and gaps.
  bool is_slice = false;
};

/// The outputs after an epilogue, then the gradients of the images, the filters and the bias.
std::vector<Tensor> convolve(const Case& c, const Device& device) {
  const DefaultDevice use(device);
  manual_seed(0);
  const int64_t extra = c.is_slice ? 3 : 0;
  const Tensor whole = randn({c.batch, c.height + extra, c.width + extra, c.channels + extra}).requires_grad_();
  Tensor images = whole.permute({0, 3, 1, 2});
  for (int64_t d = 1; d < 4 && c.is_slice; ++d) images = images.narrow(d, 1, images.size(d) - extra);
  const Tensor filters = (randn({c.filters, c.channels, 3, 3}) / std::sqrt(9 * c.channels)).requires_grad_();
  const Tensor bias = randn({c.filters}).requires_grad_();
  const Tensor outputs = conv2d(images, filters, bias, {.padding = c.padding}).sin();
  outputs.backward(randn(outputs.shape()));
  return {outputs, whole.grad(), filters.grad(), bias.grad()};
}

using Winograd = ::testing::TestWithParam<Case>;

TEST_P(Winograd, AgreesWithPlainSums) {
  const Device plain = graph::open_restricted_device({.kind = DeviceKind::cpu}, {.loop_only = true});
  const std::vector<Tensor> expected = convolve(GetParam(), plain);
  for (const Backend& backend : all_backends()) {
    const Device device = shared_device(backend.name);
    if (device.kind() != DeviceKind::cpu || backend.name == "reference") continue;
    const std::vector<Tensor> results = convolve(GetParam(), device);
    for (size_t i = 0; i < results.size(); ++i) {
      const auto error = (results[i].to(plain) - expected[i]).abs().amax() / expected[i].abs().amax();
      EXPECT_LT(error.item<double>(), backend.tolerance) << "result " << i << " on " << backend.name;
    }
  }
}

TEST_P(Winograd, EveryNumberOfThreadsGivesTheSameBits) {
  const auto bits = [](int threads) {
    std::vector<std::vector<float>> all;
    const Device device = graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = threads}, {});
    for (const Tensor& result : convolve(GetParam(), device)) all.push_back(result.to_vector<float>());
    return all;
  };
  const auto expected = bits(1);
  for (int threads : {2, 5, 16}) EXPECT_TRUE(bits(threads) == expected) << threads << " threads";
}

INSTANTIATE_TEST_SUITE_P(, Winograd,
                         ::testing::Values(Case{4, 32, 64, 14, 14}, Case{1, 37, 53, 23, 31}, Case{3, 70, 33, 12, 17, 0},
                                           Case{2, 33, 40, 13, 18, {2, 0}}, Case{3, 35, 47, 15, 11, 1, true},
                                           Case{3, 48, 48, 14, 18, 0, true}, Case{9, 130, 150, 4, 4},
                                           Case{5, 100, 270, 7, 7}, Case{1, 24, 24, 8, 1100}, Case{70, 24, 270, 8, 8}));

}  // namespace
}  // namespace everygrad::testing
