// The native `Host`, over wgpu-native. It keeps the table from ids to WebGPU objects, and encodes dispatches.
// Work goes to the GPU at once, and futures become ready one at a time, in `wait`.
//
// wgpu-native aborts the process if a submit holds an invalid object. So an object that could not be created keeps its
// error, and whatever uses that object fails with the same error before it is submitted.
#include "backends/webgpu/native/native_host.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <future>
#include <list>
#include <map>
#include <set>
#include <unordered_map>

#include "backends/webgpu/native/submit_queue.h"
#include "backends/webgpu/native/tuning_file.h"

namespace everygrad::webgpu {
namespace {

using Bytes = std::vector<std::byte>;

/// Metal has 31 buffer slots, and wgpu needs some for itself.
constexpr uint32_t kMaxStorageBuffers = 28;
/// wgpu holds a copy of each write until the next submit. Past this many bytes, an empty submit frees them.
constexpr uint64_t kMaxUnsubmittedBytes = 64 << 20;
/// A timed dispatch has a timestamp before it and one after.
constexpr uint64_t kTimestampBytes = 2 * sizeof(uint64_t);

Future<> outcome_of(MaybeError error) {
  if (error) throw Error(*error);
  co_return;
}

/// A buffer, a pipeline or a bind group. Only the members of its kind are set.
struct Object {
  /// Why it could not be created.
  MaybeError error;

  Owned<WGPUBuffer> buffer;
  bool is_imported = false, is_exported = false;

  Owned<WGPUComputePipeline> pipeline;
  WGPUBindGroupLayout layout = nullptr;

  Owned<WGPUBindGroup> bind_group;
  std::vector<Id> bound_buffers;
};

/// A pipeline that a background thread is compiling.
struct Compilation {
  std::shared_ptr<Object> object;
  std::future<void> done;
  Promise<> promise;
};

class NativeHost : public Host {
 public:
  NativeHost(Owned<WGPUDevice> device, Capabilities capabilities, bool single_threaded, const std::string& cache)
      : device_(std::move(device), single_threaded),
        capabilities_(std::move(capabilities)),
        // A software adapter needs the cores for itself, so waiting for one must not spin.
        queue_(device_, !capabilities_.is_software),
        tuning_(cache, capabilities_.name) {
    open_hosts().insert(this);
    // This is registered after the driver has loaded, so that it runs before the driver's own destructors.
    std::atexit([] {
      for (NativeHost* host : open_hosts()) host->stop_work();
      Release::is_exiting = true;
    });
  }

  ~NativeHost() override {
    open_hosts().erase(this);
    stop_work();
    while (!Release::is_exiting && NativeHost::wait()) {
    }
    if (queue_.has_hung()) device_.abandon();
  }

  const Capabilities& capabilities() const override { return capabilities_; }
  bool is_lost() const override { return device_.check_lost(); }

  Created create_buffer(uint64_t bytes) override {
    const WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Vertex |
                                  WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    const auto object = std::make_shared<Object>();
    object->error = device_.attempt([&] { object->buffer = device_.new_buffer(bytes, usage); });
    return {add(object), outcome_of(object->error)};
  }

  Created create_pipeline(const std::string& wgsl, uint32_t buffers, uint32_t writable) override {
    const auto object = std::make_shared<Object>();
    const Id id = add(object);
    object->error = find_layout(buffers, writable, object->layout);
    if (object->error) return {id, outcome_of(object->error)};
    if (device_.is_single_threaded()) {
      object->error = device_.attempt([&] { object->pipeline = device_.new_pipeline(wgsl, object->layout); });
      return {id, outcome_of(object->error)};
    }
    const auto task = std::make_shared<std::packaged_task<void()>>([this, wgsl, &target = *object] {
      if (is_closing_) {
        target.error = Error(ErrorKind::device, "the device has closed");
      } else {
        target.error = capture_error(nullptr, [&] { target.pipeline = device_.new_pipeline(wgsl, target.layout); });
      }
    });
    compilations_.push_back({object, task->get_future()});
    compilers_.post([task] { (*task)(); });
    return {id, compilations_.back().promise.future()};
  }

  Id create_bind_group(Id pipeline, const Uniforms& uniforms, std::span<const Id> buffers) override {
    MaybeError error;
    std::vector<WGPUBindGroupEntry> entries = {
        {.buffer = use(uniforms.buffer, error).buffer.get(), .offset = uniforms.offset, .size = uniforms.bytes}};
    for (const Id id : buffers) {
      WGPUBuffer buffer = use(id, error).buffer.get();
      if (error) break;
      // An application's buffer may be longer than a binding can be.
      const uint64_t bytes = std::min(wgpu().BufferGetSize(buffer), capabilities_.max_buffer_bytes) / 4 * 4;
      entries.push_back({.binding = static_cast<uint32_t>(entries.size()), .buffer = buffer, .size = bytes});
    }
    WGPUBindGroupLayout layout = use(pipeline, error).layout;
    const auto object = std::make_shared<Object>();
    object->bound_buffers.assign(buffers.begin(), buffers.end());
    if (!error) error = device_.attempt([&] { object->bind_group = device_.new_bind_group(layout, entries); });
    object->error = std::move(error);
    return add(object);
  }

  // A buffer is destroyed and not only released, because a cached bind group would otherwise keep its memory.
  void destroy(Id id) override {
    const std::shared_ptr<Object> object = objects_.extract(id).mapped();
    if (object->buffer && !object->is_imported && !Release::is_exiting) wgpu().BufferDestroy(object->buffer.get());
  }

  void write(Id buffer, std::span<const std::byte> bytes) override {
    const Object& object = *objects_.at(buffer);
    if (object.error) return;
    queue_.write(object.buffer.get(), bytes);
    if (queue_.unsubmitted_bytes() > kMaxUnsubmittedBytes) static_cast<void>(submit({}));
  }

  Future<Bytes> read(Id buffer, uint64_t bytes) override {
    return queue_.submit(bytes, [&](WGPUCommandEncoder encoder, MaybeError& error) {
      check_not_destroyed(buffer);
      encode(encoder, {}, error);
      return use(buffer, error).buffer.get();
    });
  }

  Future<std::vector<double>> submit(std::span<const Dispatch> dispatches) override {
    const auto timed = static_cast<uint32_t>(std::ranges::count(dispatches, 1U, &Dispatch::timed));
    const double seconds_per_tick = timed > 0 ? 1e-9 * wgpu().QueueGetTimestampPeriod(device_.queue()) : 0;
    Future<Bytes> sent = queue_.submit(timed * kTimestampBytes, [&](WGPUCommandEncoder encoder, MaybeError& error) {
      if (timed > 0 && !timestamps_) make_timestamps();
      encode(encoder, dispatches, error);
      if (timed > 0) wgpu().CommandEncoderResolveQuerySet(encoder, timestamps_.get(), 0, 2 * timed, ticks_.get(), 0);
      return ticks_.get();
    });
    const Bytes bytes = co_await sent;
    std::vector<double> seconds;
    for (size_t at = 0; at < bytes.size(); at += kTimestampBytes) {
      uint64_t ticks[2];
      std::memcpy(ticks, &bytes[at], sizeof ticks);
      seconds.push_back(ticks[1] > ticks[0] ? seconds_per_tick * static_cast<double>(ticks[1] - ticks[0]) : 0);
    }
    co_return seconds;
  }

  // Takes a compilation that is done, or else the oldest submit, or else the oldest compilation. Making a future ready
  // may destroy this host, so that comes last.
  bool wait() override {
    auto compiled = std::ranges::find_if(compilations_, [](const Compilation& compilation) {
      return compilation.done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (compiled == compilations_.end() && queue_.empty()) compiled = compilations_.begin();
    if (compiled != compilations_.end()) {
      const Compilation compilation = std::move(*compiled);
      compilations_.erase(compiled);
      finish(compilation);
    } else if (!queue_.empty()) {
      queue_.finish_oldest();
    } else {
      return false;
    }
    return true;
  }

  // From now on the application may push error scopes, which would catch the errors of our background threads.
  WGPUDeviceImpl* export_device() override {
    compilers_.finish();
    device_.set_single_threaded();
    return device_.handle();
  }

  WGPUBufferImpl* export_buffer(Id buffer) override {
    Object& object = *objects_.at(buffer);
    object.is_exported = true;
    return object.buffer.get();
  }

  Imported import_buffer(WGPUBufferImpl* buffer) override {
    const auto object = std::make_shared<Object>();
    wgpu().BufferAddRef(buffer);
    object->buffer.reset(buffer);
    object->is_imported = true;
    const WGPUBufferUsage needed = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;
    return {add(object), wgpu().BufferGetSize(buffer), (wgpu().BufferGetUsage(buffer) & needed) == needed};
  }

  std::string load_tuning() override { return tuning_.load(); }
  void save_tuning(const std::string& text) override { tuning_.save(text); }

 private:
  /// The set is never destroyed, because a static tensor may keep its device open for longer than any other static.
  static std::set<NativeHost*>& open_hosts() {
    static auto* hosts = new std::set<NativeHost*>;
    return *hosts;
  }

  /// Cancels queued compilations and waits for running work, so that no thread is left inside the driver.
  void stop_work() {
    is_closing_ = true;
    compilers_.finish();
    if (!Release::is_exiting) queue_.wait_until_idle();
  }

  Id add(const std::shared_ptr<Object>& object) {
    objects_.emplace(++last_id_, object);
    return last_id_;
  }

  /// Looks up an object. If it could not be created, its error goes into `error`, unless that already holds one.
  const Object& use(Id id, MaybeError& error) const {
    const Object& object = *objects_.at(id);
    if (object.error && !error) error = object.error;
    return object;
  }

  /// Raises an error if the application has destroyed a buffer that it shares with us. Binding the buffer again is the
  /// only way to find that out before a submit.
  void check_not_destroyed(Id id) {
    const Object& object = *objects_.at(id);
    if (!object.is_imported && !object.is_exported) return;
    if (!probe_layout_) probe_layout_ = device_.new_layout({WGPUBufferBindingType_ReadOnlyStorage});
    device_.new_bind_group(probe_layout_.get(), {{.buffer = object.buffer.get(), .size = 4}});
  }

  /// Sets `found` to the cached bind group layout for `create_pipeline`'s arguments, creating it the first time.
  MaybeError find_layout(uint32_t buffers, uint32_t writable, WGPUBindGroupLayout& found) {
    Owned<WGPUBindGroupLayout>& layout = layouts_[{buffers, writable}];
    found = layout.get();
    if (layout) return device_.loss();
    std::vector types = {WGPUBufferBindingType_Uniform};
    for (uint32_t i = 0; i < buffers; ++i) {
      types.push_back((writable >> i & 1) != 0 ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_ReadOnlyStorage);
    }
    MaybeError error = device_.attempt([&] { layout = device_.new_layout(types); });
    if (error) layout.reset();
    found = layout.get();
    return error;
  }

  void make_timestamps() {
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * kMaxTimed};
    timestamps_.reset(wgpu().DeviceCreateQuerySet(device_.handle(), &descriptor));
    ticks_ = device_.new_buffer(kMaxTimed * kTimestampBytes, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  }

  /// Encodes a compute pass for each timed dispatch, and one for each run of untimed ones. With no dispatches it still
  /// encodes one pass, so that the queue can check that the submit ran.
  void encode(WGPUCommandEncoder encoder, std::span<const Dispatch> dispatches, MaybeError& error) {
    uint32_t query = 0;
    do {
      const bool timed = !dispatches.empty() && dispatches[0].timed != 0;
      const size_t count = timed ? 1 : std::ranges::find(dispatches, 1U, &Dispatch::timed) - dispatches.begin();
      const WGPUComputePassTimestampWrites writes{timestamps_.get(), query, query + 1};
      query += timed ? 2 : 0;
      encode_pass(encoder, {.timestampWrites = timed ? &writes : nullptr}, dispatches.first(count), error);
      dispatches = dispatches.subspan(count);
    } while (!dispatches.empty() && !error);
  }

  void encode_pass(WGPUCommandEncoder encoder, const WGPUComputePassDescriptor& descriptor,
                   std::span<const Dispatch> dispatches, MaybeError& error) {
    const Library& api = wgpu();
    const auto pass = own(api.CommandEncoderBeginComputePass(encoder, &descriptor));
    for (const Dispatch& dispatch : dispatches) {
      const Object& pipeline = use(dispatch.pipeline, error);
      const Object& group = use(dispatch.bind_group, error);
      if (error) break;
      for (const Id buffer : group.bound_buffers) check_not_destroyed(buffer);
      api.ComputePassEncoderSetPipeline(pass.get(), pipeline.pipeline.get());
      api.ComputePassEncoderSetBindGroup(pass.get(), 0, group.bind_group.get(), 0, nullptr);
      api.ComputePassEncoderDispatchWorkgroups(pass.get(), dispatch.x, dispatch.y, dispatch.z);
    }
    queue_.end_pass(pass.get());
  }

  /// Waits for a compilation, and makes its future ready. That may destroy this host.
  void finish(const Compilation& compilation) {
    compilation.done.wait();
    const MaybeError& error = compilation.object->error;
    if (!error) return compilation.promise.resolve();
    if (is_device_loss(*error)) device_.mark_lost(*error);
    compilation.promise.reject(std::make_exception_ptr(*error));
  }

  NativeDevice device_;
  Capabilities capabilities_;
  SubmitQueue queue_;
  std::atomic<bool> is_closing_ = false;

  std::map<std::pair<uint32_t, uint32_t>, Owned<WGPUBindGroupLayout>> layouts_;
  Owned<WGPUBindGroupLayout> probe_layout_;
  std::unordered_map<Id, std::shared_ptr<Object>> objects_;
  Id last_id_ = 0;
  /// The timestamp queries, and the buffer that they are resolved into.
  Owned<WGPUQuerySet> timestamps_;
  Owned<WGPUBuffer> ticks_;

  std::list<Compilation> compilations_;
  BackgroundThreads compilers_;
  TuningFile tuning_;
};

}  // namespace

std::unique_ptr<Host> make_host(Owned<WGPUDevice> device, const std::string& name, bool is_software,
                                bool single_threaded, const DeviceOptions& options) {
  WGPULimits limits{};
  wgpu().DeviceGetLimits(device.get(), &limits);
  const Capabilities defaults;
  const auto limit = [&]<class T>(T actual, T standard) {
    return options.default_limits ? std::min(actual, standard) : actual;
  };
  Capabilities capabilities{
      .name = name,
      .is_software = is_software,
      .timestamps = wgpu().DeviceHasFeature(device.get(), WGPUFeatureName_TimestampQuery) != 0,
      .max_storage_buffers =
          limit(std::min(limits.maxStorageBuffersPerShaderStage, kMaxStorageBuffers), defaults.max_storage_buffers),
      .max_buffer_bytes =
          limit(std::min(limits.maxBufferSize, limits.maxStorageBufferBindingSize), defaults.max_buffer_bytes),
      .max_workgroup_bytes = limit(limits.maxComputeWorkgroupStorageSize, defaults.max_workgroup_bytes)};
  return std::make_unique<NativeHost>(std::move(device), std::move(capabilities), single_threaded, options.cache);
}

}  // namespace everygrad::webgpu
