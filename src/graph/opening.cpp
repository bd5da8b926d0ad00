// Chooses and opens devices. Equal requests share one device. A request that arrives while the device is opening waits
// for it.
#include "graph/opening.h"

#include <algorithm>
#include <list>

#include "backends/cpu/cpu.h"
#include "backends/reference/reference.h"
#include "backends/webgl/webgl.h"
#include "backends/webgpu/webgpu.h"
#include "base/check.h"
#include "graph/engine.h"

namespace everygrad {
namespace {

using graph::Engine;
using BackendPtr = std::unique_ptr<backend::Backend>;

struct Request {
  DeviceOptions options;
  WGPUDeviceImpl* adopted = nullptr;
  bool operator==(const Request&) const = default;
};

Future<BackendPtr> open_webgpu(Request request) {
  const DeviceOptions& options = request.options;
  Future<std::unique_ptr<webgpu::Host>> opening =
      request.adopted != nullptr ? webgpu::adopt_host(request.adopted, options) : webgpu::open_host(options);
  std::unique_ptr<webgpu::Host> host = co_await opening;
  if (const webgpu::Capabilities& found = host->capabilities(); found.is_software && !options.kind) {
    throw Error(ErrorKind::device, concat("there is only a software adapter, ", found.name));
  }
  if (host->is_lost()) throw Error(ErrorKind::device, "the GPU device is lost");
  const webgpu::Features features = co_await webgpu::choose_features(*host, options.disabled_features);
  co_return webgpu::make_backend(std::move(host), features, options.autotune);
}

/// Opens a GPU backend, or appends to `reason` why it failed. This is a separate function because, for wasm, LLVM 21
/// loses the handler of a `try` that is inside a loop and holds a `co_await`.
Future<BackendPtr> attempt(DeviceKind kind, const Request& request, std::string& reason) {
  const DeviceOptions& options = request.options;
  try {
    Future<BackendPtr> opening =
        kind == DeviceKind::webgpu ? open_webgpu(request) : webgl::open(options, options.kind.has_value());
    co_return co_await opening;
  } catch (const Error& error) {
    reason += concat(reason.empty() ? "" : "; ", to_string(kind), ": ", error.what());
    if (options.kind) throw Error(error.kind(), "open: " + reason);
  }
  co_return nullptr;
}

Future<Device> open_new(Request request, graph::Restrictions restrictions) {
  const DeviceOptions& options = request.options;
  if (options.threads < 0 || options.threads > graph::kMaxThreads) {
    throw Error(ErrorKind::invalid_argument,
                concat("open: threads must be from 0 to ", graph::kMaxThreads, ", not ", options.threads));
  }
  BackendPtr backend;
  std::string reason;
  for (const DeviceKind kind : {DeviceKind::webgpu, DeviceKind::webgl}) {
    if (backend || options.kind.value_or(kind) != kind) continue;
    backend = co_await attempt(kind, request, reason);
  }
  if (!backend) backend = cpu::open(options.threads);
  auto engine = std::make_shared<Engine>(std::move(backend), options.memory_budget, restrictions);
  engine->reason = std::move(reason);
  co_return Device(std::move(engine));
}

Future<Device> open_shared(Request request) {
  struct Known {
    Request request;
    std::weak_ptr<Engine> engine;
    /// The requests that are waiting for the device to open.
    std::vector<Promise<Device>> waiters;
  };
  static std::list<Known> known;
  known.remove_if([](const Known& entry) {
    return entry.waiters.empty() && (entry.engine.expired() || entry.engine.lock()->backend().is_lost());
  });

  const Promise<Device> promise;
  if (const auto found = std::ranges::find(known, request, &Known::request); found != known.end()) {
    if (found->waiters.empty()) {
      promise.resolve(found->engine.lock());
    } else {
      found->waiters.push_back(promise);
    }
    return promise.future();
  }
  Known& entry = known.emplace_back(Known{request, {}, {promise}});
  open_new(std::move(request), {}).then([&entry](Future<Device> opened) {
    const std::vector<Promise<Device>> waiters = std::exchange(entry.waiters, {});
    try {
      const Device device = opened.get();
      entry.engine = device.engine().weak_from_this();
      for (const Promise<Device>& waiter : waiters) waiter.resolve(device);
    } catch (...) {
      for (const Promise<Device>& waiter : waiters) waiter.reject(std::current_exception());
    }
  });
  return promise.future();
}

}  // namespace

Future<std::vector<AdapterInfo>> list_adapters() { return webgpu::find_adapters(); }

Future<Device> Device::open_async(DeviceOptions options) { return open_shared({std::move(options)}); }

Device Device::open(const DeviceOptions& options) {
  Future<Device> opening = open_async(options);
  // Only JavaScript hosts open a device asynchronously.
  if (!opening.ready()) {
    throw Error(ErrorKind::device, "open: this host cannot block until a GPU is open: use open_async()");
  }
  return opening.get();
}

Future<Device> graph::open_adopted_device(WGPUDeviceImpl* device, DeviceOptions options) {
  options.kind = DeviceKind::webgpu;
  return open_shared({std::move(options), device});
}

Device graph::open_reference_device() { return Device(std::make_shared<Engine>(reference::open(), 0, Restrictions{})); }

Device graph::open_restricted_device(const DeviceOptions& options, const Restrictions& restrictions) {
  return open_new({options}, restrictions).get();
}

}  // namespace everygrad
