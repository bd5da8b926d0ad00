// The `Host` for browsers and Node, over `navigator.gpu`. Each call goes straight to bindings/js/hosts/webgpu.js.
#include "backends/webgpu/host.h"

#include <algorithm>

#include "backends/js_call.h"
#include "backends/software.h"
#include "everygrad/error.h"

namespace everygrad::webgpu {

using namespace js;

/// Describes an adapter. JavaScript writes it straight to memory, as 32-bit words.
struct AdapterFields {
  Id id;
  Given name;
  uint32_t is_fallback;
};

/// Describes an open device. JavaScript writes it in the same way.
struct DeviceFields {
  Id id;
  Given tuning;
  uint32_t timestamps, max_storage_buffers, max_buffer_bytes, max_workgroup_bytes;
  uint32_t f16, min_subgroup_size, max_subgroup_size, matrix_size;
};

/// WebGPU offers at most one adapter for each of the two power preferences, and a fallback adapter.
constexpr size_t kMaxAdapters = 3;

// A function that takes a promise settles it in a later task.
EVERYGRAD_JS_IMPORT(eg_webgpu_start, void(Settle settle));
EVERYGRAD_JS_IMPORT(eg_webgpu_find, void(const char* api, bool low_power, const char* wanted, AdapterFields* found,
                                         Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_describe, void(WGPUDeviceImpl* device, AdapterFields* found, Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_open, void(Id found, const char* name, bool default_limits, const char* cache,
                                         DeviceFields* opened, Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_destroy, void(Id id) noexcept);
EVERYGRAD_JS_IMPORT(eg_webgpu_is_lost, bool(Id host) noexcept);
EVERYGRAD_JS_IMPORT(eg_webgpu_create_buffer, Id(Id host, double bytes, Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_create_pipeline, Id(Id host, const char* wgsl, size_t length, uint32_t buffers,
                                                  uint32_t writable, Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_create_bind_group,
                    Id(Id pipeline, const Uniforms* uniforms, const Id* buffers, size_t count));
EVERYGRAD_JS_IMPORT(eg_webgpu_write, void(Id host, Id buffer, const std::byte* bytes, size_t count));
EVERYGRAD_JS_IMPORT(eg_webgpu_read, void(Id host, Id buffer, std::byte* bytes, size_t count, Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_submit,
                    void(Id host, const Dispatch* dispatches, size_t count, double* seconds, Promise<>* promise));
EVERYGRAD_JS_IMPORT(eg_webgpu_export_device, WGPUDeviceImpl*(Id host));
EVERYGRAD_JS_IMPORT(eg_webgpu_export_buffer, WGPUBufferImpl*(Id buffer));
EVERYGRAD_JS_IMPORT(eg_webgpu_import_buffer,
                    Id(WGPUBufferImpl* buffer, double most, double* bytes, uint32_t* is_readable));
EVERYGRAD_JS_IMPORT(eg_webgpu_save_tuning, void(Id host, const char* text) noexcept);

namespace {

/// Like `js::start`, for a function that also returns the id of the object that it is creating.
template <class Function, class... Arguments>
Created create(Function function, Arguments... arguments) {
  auto* promise = new Promise<>;
  return {function(arguments..., promise), promise->future()};
}

/// Owns a GPUAdapter, or the application's GPUDevice if that is adopted.
struct Adapter {
  explicit Adapter(const AdapterFields& found) : id(found.id), info{take(found.name)} {
    info.is_software = found.is_fallback != 0 || backend::names_software(info.name);
  }
  Adapter(Adapter&& other) noexcept : id(std::exchange(other.id, 0)), info(std::move(other.info)) {}
  ~Adapter() { eg_webgpu_destroy(id); }

  Id id;
  AdapterInfo info;
};

class BrowserHost : public Host {
 public:
  BrowserHost(const AdapterInfo& adapter, const DeviceFields& opened)
      : id_(opened.id),
        tuning_(take(opened.tuning)),
        capabilities_{adapter.name,
                      adapter.is_software,
                      opened.timestamps != 0,
                      opened.max_storage_buffers,
                      opened.max_buffer_bytes,
                      opened.max_workgroup_bytes,
                      opened.f16 != 0,
                      opened.min_subgroup_size,
                      opened.max_subgroup_size,
                      opened.matrix_size} {}
  ~BrowserHost() override { eg_webgpu_destroy(id_); }

  const Capabilities& capabilities() const override { return capabilities_; }
  bool is_lost() const override { return eg_webgpu_is_lost(id_); }

  Created create_buffer(uint64_t bytes) override {
    return create(eg_webgpu_create_buffer, id_, static_cast<double>(bytes));
  }
  Created create_pipeline(const std::string& wgsl, uint32_t buffers, uint32_t writable) override {
    return create(eg_webgpu_create_pipeline, id_, wgsl.data(), wgsl.size(), buffers, writable);
  }
  Id create_bind_group(Id pipeline, const Uniforms& uniforms, std::span<const Id> buffers) override {
    return eg_webgpu_create_bind_group(pipeline, &uniforms, buffers.data(), buffers.size());
  }
  void destroy(Id id) override { eg_webgpu_destroy(id); }

  void write(Id buffer, std::span<const std::byte> bytes) override {
    eg_webgpu_write(id_, buffer, bytes.data(), bytes.size());
  }

  Future<std::vector<std::byte>> read(Id buffer, uint64_t count) override {
    std::vector<std::byte> bytes(static_cast<size_t>(count));
    co_await start(eg_webgpu_read, id_, buffer, bytes.data(), bytes.size());
    co_return bytes;
  }

  Future<std::vector<double>> submit(std::span<const Dispatch> dispatches) override {
    std::vector<double> seconds(std::ranges::count(dispatches, 1U, &Dispatch::timed));
    co_await start(eg_webgpu_submit, id_, dispatches.data(), dispatches.size(), seconds.data());
    co_return seconds;
  }

  bool wait() override { return false; }

  WGPUDeviceImpl* export_device() override { return eg_webgpu_export_device(id_); }
  WGPUBufferImpl* export_buffer(Id buffer) override { return eg_webgpu_export_buffer(buffer); }
  Imported import_buffer(WGPUBufferImpl* buffer) override {
    double bytes = 0;
    uint32_t is_readable = 0;
    const Id id =
        eg_webgpu_import_buffer(buffer, static_cast<double>(capabilities_.max_buffer_bytes), &bytes, &is_readable);
    return {id, static_cast<uint64_t>(bytes), is_readable != 0};
  }

  std::string load_tuning() override { return tuning_; }
  void save_tuning(const std::string& text) override {
    tuning_ = text;
    eg_webgpu_save_tuning(id_, tuning_.c_str());
  }

 private:
  Id id_;
  std::string tuning_;
  Capabilities capabilities_;
};

/// Finds the first adapter whose name contains `options.adapter`, or with `all`, every adapter.
Future<std::vector<Adapter>> find(DeviceOptions options, bool all) {
  eg_webgpu_start(settle);
  const std::string api(options.api ? to_string(*options.api) : "");
  AdapterFields found[kMaxAdapters] = {};
  co_await start(eg_webgpu_find, api.c_str(), options.power_preference == PowerPreference::low_power,
                 all ? nullptr : options.adapter.c_str(), found);
  std::vector<Adapter> adapters;
  for (const AdapterFields& adapter : found) {
    if (adapter.id != 0) adapters.emplace_back(adapter);
  }
  co_return adapters;
}

Future<std::unique_ptr<Host>> open(Adapter adapter, DeviceOptions options) {
  DeviceFields opened{};
  co_await start(eg_webgpu_open, adapter.id, adapter.info.name.c_str(), options.default_limits, options.cache.c_str(),
                 &opened);
  co_return std::make_unique<BrowserHost>(adapter.info, opened);
}

}  // namespace

Future<std::unique_ptr<Host>> open_host(DeviceOptions options) {
  std::vector<Adapter> adapters = co_await find(options, false);
  co_return co_await open(std::move(adapters.front()), std::move(options));
}

Future<std::unique_ptr<Host>> adopt_host(WGPUDeviceImpl* device, DeviceOptions options) {
  eg_webgpu_start(settle);
  AdapterFields found{};
  co_await start(eg_webgpu_describe, device, &found);
  co_return co_await open(Adapter(found), std::move(options));
}

Future<std::vector<AdapterInfo>> find_adapters() {
  std::vector<AdapterInfo> adapters;
  for (const Adapter& adapter : co_await find({}, true)) adapters.push_back(adapter.info);
  co_return adapters;
}

}  // namespace everygrad::webgpu
