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

/// Opens a new WebGPU device with default limits. Throws if there is no adapter, which fails the test.
Device open_webgpu(DeviceOptions options = {});

/// Returns every backend, including one CPU backend for each SIMD target that this machine supports.
const std::vector<Backend>& all_backends();
/// Returns the backends with Gemm kernels, which are fast enough to train a whole model in a test.
const std::vector<Backend>& fast_backends();
/// Returns the named backend's device, which is opened once per test program.
Device shared_device(const std::string& name);

/// Makes a device the default until this object goes out of scope.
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
