#include "everygrad/device.h"

#include "backends/cpu/cpu.h"
#include "backends/reference/reference.h"
#include "base/check.h"
#include "graph/engine.h"

namespace everygrad {
namespace {

using graph::Engine;

constexpr int kMaxThreads = 1024;

std::optional<Device>& chosen_default() {
  static std::optional<Device> device;
  return device;
}

}  // namespace

std::string_view to_string(DeviceKind kind) {
  switch (kind) {
    case DeviceKind::cpu: return "cpu";
    case DeviceKind::webgpu: return "webgpu";
    case DeviceKind::webgl: return "webgl";
  }
  return "an unknown device";
}

Device graph::open_reference_device() { return Device(std::make_shared<Engine>(reference::open(), 0, Restrictions{})); }

Device graph::open_restricted_device(const DeviceOptions& options, const Restrictions& restrictions) {
  check(options.threads >= 0 && options.threads <= kMaxThreads, "threads must be from 0 to ", kMaxThreads, ", not ",
        options.threads);
  auto engine = std::make_shared<Engine>(cpu::open(options.threads), options.memory_budget, restrictions);
  if (!options.kind) engine->reason = "this build has no GPU backend";
  return Device(std::move(engine));
}

Device Device::open(const DeviceOptions& options) {
  const Call call("open");
  static std::vector<std::pair<DeviceOptions, std::weak_ptr<Engine>>> opened;
  std::erase_if(opened, [](const auto& entry) { return entry.second.expired(); });
  for (const auto& [its_options, engine] : opened) {
    if (its_options == options) return Device(engine.lock());
  }
  Device device = graph::open_restricted_device(options, {});
  opened.emplace_back(options, device.engine_);
  return device;
}

DeviceKind Device::kind() const { return engine_->backend().kind(); }
std::string Device::name() const { return engine_->backend().name(); }
std::string Device::reason() const { return engine_->reason; }
MemoryStats Device::memory() const { return engine_->memory(); }
void Device::empty_cache() const { engine_->pool().empty_cache(); }

Future<> Device::synchronize() const {
  engine_->flush();
  co_await engine_->idle();
}

Future<> synchronize() {
  std::vector<Future<>> devices;
  for (std::shared_ptr<Engine>& engine : Engine::all()) devices.push_back(Device(std::move(engine)).synchronize());
  for (Future<>& device : devices) co_await device;
}

Device default_device() {
  if (!chosen_default()) chosen_default() = Device::open({.kind = DeviceKind::cpu});
  return chosen_default().value();
}

void set_default_device(const Device& device) { chosen_default() = device; }

void set_debug_mode(bool enabled) { Engine::debug_mode = enabled; }

}  // namespace everygrad
