// One loop for every platform. It opens its device and reads its losses with co_await, so it needs no thread, no
// file and no blocking call, and the same source runs natively and, through Emscripten, in a browser.
//
//   train_anywhere [cpu|webgpu|webgl]
#include <everygrad/everygrad.h>

#include <cstdio>
#include <numbers>
#include <string>

namespace eg = everygrad;

namespace {

constexpr int kClasses = 3;
constexpr int kPoints = 384;
constexpr int kEpochs = 40;

struct Net : eg::nn::Module {
  eg::nn::Linear fc1{2, 64}, fc2{64, 64}, fc3{64, kClasses};

  Net() {
    register_module("fc1", fc1);
    register_module("fc2", fc2);
    register_module("fc3", fc3);
  }

  eg::Tensor forward(const eg::Tensor& x) { return fc3.forward(fc2.forward(fc1.forward(x).relu()).relu()); }
};

/// Returns points on three interleaved spirals.
eg::Tensor spirals(const eg::Tensor& labels) {
  const eg::Tensor radius = 0.3 + 1.7 * eg::rand({kPoints});
  const eg::Tensor angle = 2 * radius + labels * (2 * std::numbers::pi / kClasses);
  return eg::stack({radius * angle.cos(), radius * angle.sin()}, 1);
}

eg::Future<> train(eg::DeviceOptions options) {
  const eg::Device device = co_await eg::Device::open_async(options);
  eg::set_default_device(device);
  std::printf("device: %s, %s\n", std::string(eg::to_string(device.kind())).c_str(), device.name().c_str());

  eg::manual_seed(0);
  const eg::Tensor labels = eg::randint(kClasses, {kPoints});
  const eg::Tensor points = spirals(labels);
  eg::data::DataLoader loader({points, labels}, {.batch_size = 64, .shuffle = true});
  Net model;
  eg::optim::Adam adam(model.parameters(), {.lr = 1e-2});

  for (int epoch = 1; epoch <= kEpochs; ++epoch) {
    eg::Tensor loss;
    for (const std::vector<eg::Tensor>& batch : loader) {
      adam.zero_grad();
      loss = eg::cross_entropy(model.forward(batch[0]), batch[1]);
      loss.backward();
      adam.step();
    }
    const std::vector<float> value = co_await loss.read<float>();
    if (epoch == 1 || epoch % 10 == 0) std::printf("epoch %d: loss %.4f\n", epoch, value[0]);
  }

  const eg::Tensor right = model.forward(points).argmax(1).eq(labels).sum();
  const std::vector<float> count = co_await right.read<float>();
  std::printf("accuracy: %.1f%%\n", 100 * count[0] / kPoints);
}

int report(eg::Future<> training) try {
  training.get();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  eg::DeviceOptions options;
  for (const eg::DeviceKind kind : {eg::DeviceKind::cpu, eg::DeviceKind::webgpu, eg::DeviceKind::webgl}) {
    if (argc > 1 && eg::to_string(kind) == argv[1]) options.kind = kind;
  }
  if (argc > 2 || (argc == 2 && !options.kind)) {
    std::fputs("usage: train_anywhere [cpu|webgpu|webgl]\n", stderr);
    return 2;
  }
#ifdef __EMSCRIPTEN__
  train(options).then(report);  // The page's event loop keeps the training going.
#else
  return report(train(options));  // A native program has no event loop, so it blocks.
#endif
}
