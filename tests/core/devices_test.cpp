// Opening devices, in any build.
#include "everygrad/everygrad.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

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

#ifndef EVERYGRAD_TEST_WEBGPU
TEST(Devices, ABuildWithoutWebGpuFallsBackAndSaysWhy) {
  const Device device = Device::open();
  EXPECT_EQ(device.kind(), DeviceKind::cpu);
  EXPECT_NE(device.reason().find("wgpu-native"), std::string::npos) << device.reason();
  EXPECT_TRUE(throws(ErrorKind::device, {"wgpu-native"}, [] { Device::open({.kind = DeviceKind::webgpu}); }));
}
#endif

}  // namespace
}  // namespace everygrad::testing
