// GEMMs that share one packed copy of a weight on the CPU, against the reference backend.
#include <vector>

#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/backends.h"

namespace everygrad::testing {
namespace {

/// Alternates between two weights, and changes one in place, both within a plan and between runs of it.
std::vector<float> iterate(const Device& device) {
  const DefaultDevice use(device);
  manual_seed(0);
  const Tensor up = randn({150, 70}) / 8, down = randn({150, 70}) / 12;
  Tensor state = randn({19, 70});
  for (int run = 0; run < 3; ++run) {
    for (int step = 0; step < 10; ++step) {
      state = matmul(linear(state, up), down).tanh() * 0.5 + 0.25;
      if (step == 4) up.mul_(-0.9);
    }
    down.mul_(-1.1);
    device.synchronize().get();
  }
  return state.to_vector<float>();
}

TEST(RepeatedWeights, ArePackedAgainOnceTheyChange) {
  const std::vector<float> expected = iterate(shared_device("reference"));
  for (const int threads : {1, 3}) {
    const std::vector<float> results =
        iterate(graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = threads}, {}));
    for (size_t i = 0; i < results.size(); ++i) ASSERT_NEAR(results[i], expected[i], 3e-5) << i;
  }
}

}  // namespace
}  // namespace everygrad::testing
