// The one list of backends that the op table and the other suites run on.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "everygrad/device.h"

namespace everygrad::testing {

struct Backend {
  std::string name;
  std::function<Device()> open;
  /// The relative error allowed in the op table.
  double tolerance = 3e-5;
};

/// A new WebGPU device, at default limits. With no adapter it throws, and so fails the test.
Device open_webgpu(DeviceOptions options = {});

/// Every backend, and the CPU once more for each further SIMD target that this machine has.
const std::vector<Backend>& all_backends();
/// Those that run Gemm kernels, and so can train a whole model in a test's time.
const std::vector<Backend>& fast_backends();
/// The backend of that name, opened once for the whole run.
Device shared_device(const std::string& name);

/// Makes a device the default while it lives.
class DefaultDevice {
 public:
  explicit DefaultDevice(const Device& device) : previous_(default_device()) { set_default_device(device); }
  ~DefaultDevice() { set_default_device(previous_); }
  DefaultDevice(const DefaultDevice&) = delete;
  DefaultDevice& operator=(const DefaultDevice&) = delete;

 private:
  Device previous_;
};

/// A test that runs once on each backend, with a new device as the default.
class BackendTest : public ::testing::TestWithParam<Backend> {
 protected:
  Device device_ = GetParam().open();
  DefaultDevice use_{device_};
};

inline void PrintTo(const Backend& backend, std::ostream* out) { *out << backend.name; }

}  // namespace everygrad::testing
