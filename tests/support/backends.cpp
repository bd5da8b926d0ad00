#include "support/backends.h"

#include <hwy/targets.h>

#include <algorithm>
#include <map>

#include "graph/debug_device.h"

namespace everygrad::testing {
namespace {

Device open_cpu(const graph::Restrictions& restrictions = {}) {
  return graph::open_restricted_device({.kind = DeviceKind::cpu}, restrictions);
}

Device open_cpu_with_target(int64_t target) {
  hwy::SetSupportedTargetsForTest(target);
  Device device = open_cpu();
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_NE(device.name().find(hwy::TargetName(target)), std::string::npos) << device.name();
  return device;
}

}  // namespace

const std::vector<Backend>& fast_backends() {
  static const std::vector<Backend> backends = [] {
    std::vector<Backend> list = {
        {"cpu", [] { return open_cpu(); }},
        {"cpu_unfused", [] { return open_cpu({.unfused = true}); }},
    };
    // The first target is the best, which "cpu" has chosen.
    const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (size_t i = 1; i < targets.size(); ++i) {
      const int64_t target = targets[i];
      list.push_back({std::string("cpu_") + hwy::TargetName(target), [=] { return open_cpu_with_target(target); }});
    }
    return list;
  }();
  return backends;
}

const std::vector<Backend>& all_backends() {
  static const std::vector<Backend> backends = [] {
    std::vector<Backend> list = fast_backends();
    list.push_back({"cpu_loop_only", [] { return open_cpu({.loop_only = true}); }});
    list.push_back({"reference", graph::open_reference_device});
    return list;
  }();
  return backends;
}

Device shared_device(const std::string& name) {
  static std::map<std::string, Device> devices;
  if (!devices.contains(name)) devices.emplace(name, std::ranges::find(all_backends(), name, &Backend::name)->open());
  return devices.at(name);
}

}  // namespace everygrad::testing
