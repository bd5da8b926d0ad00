// Choosing an adapter, and using several devices at once.
#include <algorithm>

#include "support/backends.h"
#include "support/errors.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

using Floats = std::vector<float>;

constexpr DeviceKind kWebGpu = DeviceKind::webgpu;

TEST(Devices, TheDefaultIsARealGpuOrSaysWhyNot) {
  const std::vector<AdapterInfo> adapters = list_adapters().get();
  ASSERT_FALSE(adapters.empty());
  const Device device = Device::open();
  if (adapters[0].is_software) {
    EXPECT_EQ(device.kind(), DeviceKind::cpu);
    EXPECT_TRUE(device.reason().starts_with("webgpu: there is only a software adapter")) << device.reason();
    EXPECT_NE(device.reason().find("; webgl: "), std::string::npos) << device.reason();
  } else {
    EXPECT_EQ(device.kind(), kWebGpu);
    EXPECT_EQ(device.reason(), "");
  }
  EXPECT_EQ(default_device().kind(), DeviceKind::cpu);
}

TEST(Devices, AnAdapterIsChosenByItsApiAndPartOfItsName) {
  const AdapterInfo best = list_adapters().get().at(0);
  std::string part = best.name.substr(1, 6);
  std::ranges::transform(part, part.begin(), [](unsigned char c) { return std::toupper(c); });
  const Device device = Device::open({.kind = kWebGpu, .api = best.api, .adapter = part});
  EXPECT_TRUE(device.name().starts_with(best.name)) << device.name();
  EXPECT_EQ(device.reason(), "");
  EXPECT_EQ((arange(4, {.device = device}) * 2).sum().item<int32_t>(), 12);
  EXPECT_EQ(Device::open({.kind = kWebGpu, .power_preference = PowerPreference::low_power}).kind(), kWebGpu);
}

TEST(Devices, ANamedKindOpensOrThrows) {
  EXPECT_TRUE(throws(ErrorKind::device, {"open: ", "no adapter named \"Voodoo\", only "},
                     [] { Device::open({.kind = kWebGpu, .adapter = "Voodoo"}); }));
  const GraphicsApi foreign =
      list_adapters().get().at(0).api == GraphicsApi::metal ? GraphicsApi::d3d12 : GraphicsApi::metal;
  EXPECT_TRUE(throws(ErrorKind::device, {"no adapter for ", to_string(foreign)},
                     [&] { Device::open({.kind = kWebGpu, .api = foreign}); }));
  EXPECT_TRUE(throws(ErrorKind::device, {"open: webgl: "}, [] { Device::open({.kind = DeviceKind::webgl}); }));

  const Device fallback = Device::open({.adapter = "Voodoo"});
  EXPECT_EQ(fallback.kind(), DeviceKind::cpu);
  EXPECT_NE(fallback.reason().find("no adapter"), std::string::npos) << fallback.reason();
}

TEST(Devices, OpeningTwiceAtOnceGivesOneDevice) {
  Future<Device> first = Device::open_async({.kind = kWebGpu}), second = Device::open_async({.kind = kWebGpu});
  const Device device = first.get();
  EXPECT_TRUE(second.get() == device);
  EXPECT_FALSE(Device::open({.kind = kWebGpu, .default_limits = true}) == device);
}

TEST(Devices, ADeviceClosesWithWorkUnderWay) {
  for (int round = 0; round < 3; ++round) {
    const DefaultDevice use(open_webgpu());
    const Tensor x = tensor({1.0F, 2.0F}, {.requires_grad = true});
    optim::SGD sgd({x}, {.lr = 1});
    x.sin().sum().backward();
    sgd.step();
  }
  EXPECT_EQ(tensor({1.0F, 2.0F}, {.device = open_webgpu()}).sum().item<float>(), 3);
}

TEST(Devices, GradientsCrossThreeDevices) {
  const Device first = open_webgpu(), second = open_webgpu();
  const Tensor x = tensor({1.0F, 2.0F}, {.device = first, .requires_grad = true});
  const Tensor y = ((x * 3).to(second).square().to(default_device()) * 2).to(first).sum();
  y.backward();
  EXPECT_EQ(y.item<float>(), 90);
  EXPECT_TRUE(x.grad().device() == first);
  EXPECT_EQ(x.grad().to_vector<float>(), (Floats{36, 72}));
  EXPECT_EQ(tensor({true, false}).to(first).to(second).to_vector<bool>(), (std::vector{true, false}));
}

TEST(Devices, AModuleMovesInTheMiddleOfTraining) {
  const auto train = [](const std::vector<Device>& devices) {
    Trainer trainer("MLP");
    Floats losses;
    for (const Device& device : devices) {
      const DefaultDevice use(device);
      trainer.model().to(device);
      losses.push_back(trainer.step(8).item<float>());
      EXPECT_TRUE(trainer.model().parameters()[0].grad().device() == device);
    }
    return losses;
  };
  const Device cpu = default_device(), first = open_webgpu(), second = open_webgpu();
  const Floats expected = train(std::vector(5, cpu)), losses = train({cpu, first, second, cpu, first});
  for (size_t step = 0; step < expected.size(); ++step) EXPECT_NEAR(losses[step], expected[step], 1e-3) << step;
}

}  // namespace
}  // namespace everygrad::testing
