// Trains a layer through the custom kernel of linear_relu.h: its WGSL on WebGPU, and its fallback anywhere else.
//
//   custom_kernel [webgpu]
#include <cstdio>
#include <string_view>

#include "linear_relu.h"

namespace eg = everygrad;

int main(int argc, char** argv) try {
  eg::DeviceOptions options;
  if (argc > 1 && std::string_view(argv[1]) == "webgpu") options.kind = eg::DeviceKind::webgpu;
  eg::set_default_device(eg::Device::open(options));
  std::printf("device: %s\n", eg::default_device().name().c_str());

  eg::manual_seed(0);
  const eg::Tensor x = eg::randn({200, 30});
  const eg::Tensor true_weight = eg::randn({30, 20}) / 5, true_bias = eg::rand({20});
  const eg::Tensor target = example::plain_linear_relu(x, true_weight, true_bias);
  const eg::Tensor weight = eg::zeros({30, 20}, {.requires_grad = true});
  const eg::Tensor bias = eg::ones({20}, {.requires_grad = true});
  eg::optim::Adam adam({weight, bias}, {.lr = 0.03});
  for (int step = 0; step <= 150; ++step) {
    adam.zero_grad();
    const eg::Tensor loss = (example::linear_relu(x, weight, bias) - target).square().mean();
    loss.backward();
    adam.step();
    if (step % 50 == 0) std::printf("step %d: loss %.4f\n", step, loss.item<float>());
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
