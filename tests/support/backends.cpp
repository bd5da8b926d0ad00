#include "support/backends.h"

#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <set>

#include "graph/debug_device.h"

namespace everygrad::testing {
namespace {

Device open_cpu(const graph::Restrictions& restrictions = {}) {
  return graph::open_restricted_device({.kind = DeviceKind::cpu}, restrictions);
}

/// Adds a CPU backend for each other instruction set that the library was compiled for.
void add_other_targets([[maybe_unused]] std::vector<Backend>& list) {
#ifndef HWY_COMPILE_ONLY_STATIC
  // A target that was not compiled falls back to a weaker one. Try the weakest first, so that each gets its own name.
  std::set<std::string> seen = {open_cpu().name()};
  std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::ranges::reverse(targets);
  for (const int64_t target : targets) {
    const auto open = [target] {
      hwy::SetSupportedTargetsForTest(target);
      Device device = open_cpu();
      hwy::SetSupportedTargetsForTest(0);
      return device;
    };
    if (seen.insert(open().name()).second) list.push_back({std::string("cpu_") + hwy::TargetName(target), open});
  }
#endif
}

}  // namespace

Device open_webgpu(DeviceOptions options) {
  options.kind = DeviceKind::webgpu;
  options.default_limits = true;
  return graph::open_restricted_device(options, {});
}

const std::vector<Backend>& fast_backends() {
  static const std::vector<Backend> backends = [] {
    std::vector<Backend> list = {
        {"cpu", [] { return open_cpu(); }},
        {"cpu_unfused", [] { return open_cpu({.unfused = true}); }},
    };
    add_other_targets(list);
#ifdef EVERYGRAD_TEST_WEBGPU
    list.push_back({"webgpu", [] { return open_webgpu(); }, 1e-3});
#endif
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
