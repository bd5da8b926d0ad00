// Opening devices, several at once, and tuning them.
#include <algorithm>
#include <filesystem>

#include "support/backends.h"
#include "support/errors.h"
#include "support/scratch.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

namespace fs = std::filesystem;
using Floats = std::vector<float>;

constexpr DeviceKind kWebGpu = DeviceKind::webgpu;

TEST(Devices, EqualOptionsGiveTheSameDevice) {
  const Device device = Device::open({.kind = DeviceKind::cpu, .threads = 3});
  EXPECT_TRUE(Device::open({.kind = DeviceKind::cpu, .threads = 3}) == device);
  EXPECT_FALSE(Device::open({.kind = DeviceKind::cpu, .threads = 1}) == device);
  EXPECT_EQ(device.kind(), DeviceKind::cpu);
  EXPECT_NE(device.name().find("3 threads"), std::string::npos) << device.name();
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"threads"}, [] { Device::open({.kind = DeviceKind::cpu, .threads = -1}); }));
}

TEST(Devices, ATensorKeepsItsDeviceOpen) {
  const Tensor x = arange(5, {.device = Device::open({.kind = DeviceKind::cpu, .threads = 5})}) * 2;
  EXPECT_EQ(x.sum().item<int32_t>(), 20);
}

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

class Tuning : public ::testing::Test, public Scratch {
 protected:
  /// Repeats a product that is worth tuning while `more` says so, and expects the bits that it has without tuning.
  static void multiply(const DeviceOptions& options, const std::function<bool(int)>& more) {
    const auto product = [] { return seeded(1, {160, 170}).matmul(seeded(2, {170, 180})).read_bytes().get(); };
    static const std::vector<std::byte> untuned = [&] {
      const DefaultDevice use(open_webgpu({.autotune = false}));
      return product();
    }();
    const DefaultDevice use(open_webgpu(options));
    for (int run = 0; more(run); ++run) ASSERT_TRUE(product() == untuned) << "run " << run;
  }

  static void multiply(const DeviceOptions& options) {
    multiply(options, [](int run) { return run < 100; });
  }

  /// The one file in the cache, or nothing.
  std::string tuning() const {
    std::error_code absent;
    const std::vector files(fs::directory_iterator(path("cache"), absent), {});
    return files.size() == 1 && files[0].path().extension().empty() ? "cache/" + files[0].path().filename().string()
                                                                    : "";
  }

  /// Trials wait for their pipelines, so how many runs a contest takes is up to the compiler.
  void tune_until(const std::function<bool()>& done) {
    multiply({.cache = path("cache")}, [&](int run) { return run < 100000 && !done(); });
    ASSERT_TRUE(done());
  }
};

TEST_F(Tuning, ChangesNoBitAndIsRemembered) {
  tune_until([&] { return !tuning().empty(); });
  const std::string saved = read(tuning());
  EXPECT_EQ(std::ranges::count(saved, '\n'), 1) << saved;
  const auto written = fs::last_write_time(path(tuning()));
  multiply({.cache = path("cache")});
  EXPECT_TRUE(fs::last_write_time(path(tuning())) == written);

  const std::string name = tuning();
  write(name, std::string("\xff\0\t\t\n", 5) + saved.substr(0, saved.size() - 4) + "?\n\t");
  tune_until([&] { return read(name).find('\xff') == std::string::npos; });
}

TEST_F(Tuning, TurnedOffItKeepsNothing) {
  multiply({.autotune = false, .cache = path("cache")});
  EXPECT_FALSE(fs::exists(path("cache")));
}

TEST_F(Tuning, GoesOnWithNowhereToWrite) {
  multiply({});
  // Permissions would not stop root.
  write("file", "not a folder");
  multiply({.cache = path("file/cache")});
  EXPECT_EQ(read("file"), "not a folder");
}

}  // namespace
}  // namespace everygrad::testing
