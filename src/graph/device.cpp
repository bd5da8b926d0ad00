#include "everygrad/device.h"

#include "graph/engine.h"

namespace everygrad {
namespace {

using graph::Engine;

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

std::string_view to_string(GraphicsApi api) {
  switch (api) {
    case GraphicsApi::vulkan: return "vulkan";
    case GraphicsApi::metal: return "metal";
    case GraphicsApi::d3d12: return "d3d12";
    case GraphicsApi::opengl: return "opengl";
  }
  return "an unknown API";
}

DeviceKind Device::kind() const { return engine_->backend().kind(); }
std::string Device::name() const { return engine_->backend().name(); }
std::vector<std::string> Device::features() const { return engine_->backend().features(); }
std::string Device::reason() const { return engine_->reason; }
bool Device::is_lost() const { return engine_->backend().is_lost(); }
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
