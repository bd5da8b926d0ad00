// The host over `webgpu.h`. Work goes to the GPU at once, and futures become ready one at a time, in `wait`.
//
// Nothing invalid may reach wgpu-native's submit: an object that could not be made keeps its fault, which passes to
// whatever uses it.
#include "backends/webgpu/native/native_host.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <future>
#include <list>
#include <map>
#include <set>
#include <unordered_map>

#include "backends/webgpu/native/faults.h"
#include "backends/webgpu/native/tuning_file.h"

namespace everygrad::webgpu {
namespace {

using Bytes = std::vector<std::byte>;

/// Metal has 31 slots, and wgpu needs some for itself.
constexpr uint32_t kMaxStorageBuffers = 28;
/// Writes wait in memory of their own until something is submitted.
constexpr uint64_t kMaxUnsubmittedBytes = 64 << 20;
/// Staging buffers are kept for the next read up to this size, and this number.
constexpr uint64_t kMaxKeptStagingBytes = 16 << 20;
constexpr size_t kMaxKeptStagings = 16;
constexpr uint64_t kTimestampBytes = 2 * sizeof(uint64_t);

template <class T>
void reject(const Promise<T>& promise, const Error& fault) {
  promise.reject(std::make_exception_ptr(fault));
}

Future<> outcome_of(Fault fault) {
  if (fault) throw Error(*fault);
  co_return;
}

/// A buffer, a pipeline or a bind group.
struct Object {
  Fault fault;
  Owned<WGPUBuffer> buffer;
  bool is_imported = false, is_exported = false;
  Owned<WGPUComputePipeline> pipeline;
  WGPUBindGroupLayout layout = nullptr;
  Owned<WGPUBindGroup> bind_group;
  std::vector<Id> bound;
};

struct Compilation {
  std::shared_ptr<Object> object;
  std::future<void> done;
  Promise<> promise;
};

/// A submit that has not been seen to finish, and what it copies back.
struct Submission {
  WGPUSubmissionIndex index = 0;
  Owned<WGPUBuffer> staging;
  uint64_t bytes = 0;
  /// Set by whichever thread polls the device, which may be the application's. Zero until then.
  std::unique_ptr<std::atomic<int>> map_status;
  Promise<Bytes> promise;
};

class NativeHost : public Host {
 public:
  NativeHost(Owned<WGPUDevice> device, Capabilities capabilities, bool one_thread, const std::string& cache)
      : device_(std::move(device)),
        queue_(wgpu().DeviceGetQueue(device_.get())),
        capabilities_(std::move(capabilities)),
        one_thread_(one_thread),
        tuning_(cache, capabilities_.name) {
    open_hosts().insert(this);
    // Registered after the driver has loaded, so as to run before the driver's own destructors.
    std::atexit([] {
      for (NativeHost* host : open_hosts()) host->fall_silent();
      Release::too_late = true;
    });
  }

  ~NativeHost() override {
    open_hosts().erase(this);
    fall_silent();
    while (!Release::too_late && NativeHost::wait()) {
    }
  }

  const Capabilities& capabilities() const override { return capabilities_; }

  // Nothing announces a loss. But a buffer with no usage is refused, and on a lost device for that reason.
  bool is_lost() const override {
    attempt([&] { new_buffer(0, WGPUBufferUsage_None); });
    return loss_.has_value();
  }

  Created create_buffer(uint64_t bytes) override {
    const auto [id, object] = add();
    object->fault = attempt([&, &buffer = object->buffer] {
      buffer = new_buffer(bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Vertex |
                                     WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst);
    });
    return {id, outcome_of(object->fault)};
  }

  Created create_pipeline(const std::string& wgsl, uint32_t buffers, uint32_t writable) override {
    const auto [id, object] = add();
    object->fault = find_layout(buffers, writable, object->layout);
    if (object->fault) return {id, outcome_of(object->fault)};
    if (one_thread_) {
      object->fault = attempt([&, &made = *object] { compile(wgsl, made); });
      return {id, outcome_of(object->fault)};
    }
    const auto task = std::make_shared<std::packaged_task<void()>>([this, wgsl, &made = *object] {
      made.fault = is_closing_ ? Error(ErrorKind::device, "the device has closed")
                               : catch_fault(nullptr, [&] { compile(wgsl, made); });
    });
    compilations_.push_back({object, task->get_future()});
    compilers_.post([task] { (*task)(); });
    return {id, compilations_.back().promise.future()};
  }

  Id create_bind_group(Id pipeline, const Uniforms& uniforms, std::span<const Id> buffers) override {
    Fault fault;
    std::vector<WGPUBindGroupEntry> entries = {
        {.buffer = use(uniforms.buffer, fault).buffer.get(), .offset = uniforms.offset, .size = uniforms.bytes}};
    for (const Id id : buffers) {
      WGPUBuffer buffer = use(id, fault).buffer.get();
      if (fault) break;
      // An application's buffer may be longer than a binding can be.
      const uint64_t bytes = std::min(wgpu().BufferGetSize(buffer), capabilities_.max_buffer_bytes) / 4 * 4;
      entries.push_back({.binding = static_cast<uint32_t>(entries.size()), .buffer = buffer, .size = bytes});
    }
    WGPUBindGroupLayout layout = use(pipeline, fault).layout;
    const auto [id, object] = add();
    object->bound.assign(buffers.begin(), buffers.end());
    object->fault =
        fault ? fault : attempt([&, &group = object->bind_group] { group = new_bind_group(layout, entries); });
    return id;
  }

  // A bind group that is kept would otherwise keep a buffer's memory.
  void destroy(Id id) override {
    const std::shared_ptr<Object> object = objects_.extract(id).mapped();
    if (object->buffer && !object->is_imported && !Release::too_late) wgpu().BufferDestroy(object->buffer.get());
  }

  void write(Id buffer, std::span<const std::byte> bytes) override {
    const Object& object = *objects_.at(buffer);
    if (object.fault) return;
    Fault fault =
        attempt([&] { wgpu().QueueWriteBuffer(queue_.get(), object.buffer.get(), 0, bytes.data(), bytes.size()); });
    // Nothing could be trusted after a write that did not happen.
    if (fault) loss_ = std::move(fault);
    unsubmitted_bytes_ += bytes.size();
    if (unsubmitted_bytes_ > kMaxUnsubmittedBytes) static_cast<void>(submit({}));
  }

  Future<Bytes> read(Id buffer, uint64_t bytes) override {
    return send(bytes, [&](WGPUCommandEncoder, Fault& fault) {
      probe(buffer);
      return use(buffer, fault).buffer.get();
    });
  }

  Future<std::vector<double>> submit(std::span<const Dispatch> dispatches) override {
    const auto timed = static_cast<uint32_t>(std::ranges::count(dispatches, 1U, &Dispatch::timed));
    const double tick = timed > 0 ? 1e-9 * wgpu().QueueGetTimestampPeriod(queue_.get()) : 0;
    Future<Bytes> sent = send(timed * kTimestampBytes, [&](WGPUCommandEncoder encoder, Fault& fault) {
      if (timed > 0 && !timestamps_) make_timestamps();
      encode(encoder, dispatches, fault);
      if (timed > 0) wgpu().CommandEncoderResolveQuerySet(encoder, timestamps_.get(), 0, 2 * timed, ticks_.get(), 0);
      return ticks_.get();
    });
    const Bytes bytes = co_await sent;
    std::vector<double> seconds;
    for (size_t at = 0; at < bytes.size(); at += kTimestampBytes) {
      uint64_t ticks[2];
      std::memcpy(ticks, &bytes[at], sizeof ticks);
      seconds.push_back(ticks[1] > ticks[0] ? tick * static_cast<double>(ticks[1] - ticks[0]) : 0);
    }
    co_return seconds;
  }

  bool wait() override {
    auto compiled = std::ranges::find_if(compilations_, [](const Compilation& compilation) {
      return compilation.done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (compiled == compilations_.end() && submissions_.empty()) compiled = compilations_.begin();
    if (compiled != compilations_.end()) {
      const Compilation compilation = std::move(*compiled);
      compilations_.erase(compiled);
      finish(compilation);
    } else if (!submissions_.empty()) {
      Submission submission = std::move(submissions_.front());
      submissions_.pop_front();
      finish(submission);
    } else {
      return false;
    }
    return true;
  }

  // The application may push error scopes from now on, which would catch the faults of our threads.
  WGPUDeviceImpl* export_device() override {
    compilers_.finish();
    one_thread_ = true;
    return device_.get();
  }

  WGPUBufferImpl* export_buffer(Id buffer) override {
    Object& object = *objects_.at(buffer);
    object.is_exported = true;
    return object.buffer.get();
  }

  Imported import_buffer(WGPUBufferImpl* buffer) override {
    const auto [id, object] = add();
    wgpu().BufferAddRef(buffer);
    object->buffer.reset(buffer);
    object->is_imported = true;
    const WGPUBufferUsage needed = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;
    return {id, wgpu().BufferGetSize(buffer), (wgpu().BufferGetUsage(buffer) & needed) == needed};
  }

  std::string load_tuning() override { return tuning_.load(); }
  void save_tuning(const std::string& text) override { tuning_.save(text); }

 private:
  /// Never destroyed, as a static tensor may keep its device open for longer than any other static.
  static std::set<NativeHost*>& open_hosts() {
    static auto* hosts = new std::set<NativeHost*>;
    return *hosts;
  }

  /// Leaves no thread in the driver.
  void fall_silent() {
    is_closing_ = true;
    compilers_.finish();
    if (!submissions_.empty() && !Release::too_late) wgpu().DevicePoll(device_.get(), 1, &submissions_.back().index);
  }

  Fault attempt(const std::function<void()>& calls) const {
    if (loss_) return loss_;
    Fault fault = catch_fault(one_thread_ ? device_.get() : nullptr, calls);
    if (fault && is_loss(*fault)) loss_ = fault;
    return fault;
  }

  std::pair<Id, std::shared_ptr<Object>> add() {
    return *objects_.emplace(++last_id_, std::make_shared<Object>()).first;
  }

  /// The object, whose fault becomes `fault` if that is the first.
  const Object& use(Id id, Fault& fault) const {
    const Object& object = *objects_.at(id);
    if (object.fault && !fault) fault = object.fault;
    return object;
  }

  /// Raises a fault if the application has destroyed a buffer, which only binding it anew shows before a submit.
  void probe(Id id) {
    const Object& object = *objects_.at(id);
    if (!object.is_imported && !object.is_exported) return;
    if (!probe_layout_) probe_layout_ = new_layout({WGPUBufferBindingType_ReadOnlyStorage});
    new_bind_group(probe_layout_.get(), {{.buffer = object.buffer.get(), .size = 4}});
  }

  Owned<WGPUBindGroupLayout> new_layout(const std::vector<WGPUBufferBindingType>& types) const {
    std::vector<WGPUBindGroupLayoutEntry> entries(types.size());
    for (uint32_t i = 0; i < types.size(); ++i) {
      entries[i] = {.binding = i, .visibility = WGPUShaderStage_Compute, .buffer = {.type = types[i]}};
    }
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
    return own(wgpu().DeviceCreateBindGroupLayout(device_.get(), &descriptor));
  }

  Owned<WGPUBindGroup> new_bind_group(WGPUBindGroupLayout layout,
                                      const std::vector<WGPUBindGroupEntry>& entries) const {
    const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
    return own(wgpu().DeviceCreateBindGroup(device_.get(), &descriptor));
  }

  Owned<WGPUBuffer> new_buffer(uint64_t bytes, WGPUBufferUsage usage) const {
    const WGPUBufferDescriptor descriptor{.usage = usage, .size = bytes};
    return own(wgpu().DeviceCreateBuffer(device_.get(), &descriptor));
  }

  Fault find_layout(uint32_t buffers, uint32_t writable, WGPUBindGroupLayout& found) {
    Owned<WGPUBindGroupLayout>& layout = layouts_[{buffers, writable}];
    found = layout.get();
    if (layout) return loss_;
    std::vector types = {WGPUBufferBindingType_Uniform};
    for (uint32_t i = 0; i < buffers; ++i) {
      types.push_back((writable >> i & 1) != 0 ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_ReadOnlyStorage);
    }
    Fault fault = attempt([&] { layout = new_layout(types); });
    if (fault) layout.reset();
    found = layout.get();
    return fault;
  }

  /// Runs on any thread.
  void compile(const std::string& wgsl, Object& object) const {
    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = view_of(wgsl)};
    const WGPUShaderModuleDescriptor text{.nextInChain = &source.chain};
    const auto shader = own(wgpu().DeviceCreateShaderModule(device_.get(), &text));
    // Where pipelines share this, wgpu 27 checks each one's bindings against the sizes that the first one needs.
    const WGPUPipelineLayoutDescriptor groups{.bindGroupLayoutCount = 1, .bindGroupLayouts = &object.layout};
    const auto layout = own(wgpu().DeviceCreatePipelineLayout(device_.get(), &groups));
    const WGPUComputePipelineDescriptor descriptor{.layout = layout.get(),
                                                   .compute = {.module = shader.get(), .entryPoint = view_of("main")}};
    object.pipeline.reset(wgpu().DeviceCreateComputePipeline(device_.get(), &descriptor));
  }

  void make_timestamps() {
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * kMaxTimed};
    timestamps_.reset(wgpu().DeviceCreateQuerySet(device_.get(), &descriptor));
    ticks_ = new_buffer(kMaxTimed * kTimestampBytes, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  }

  void encode(WGPUCommandEncoder encoder, std::span<const Dispatch> dispatches, Fault& fault) {
    const Library& api = wgpu();
    uint32_t query = 0;
    for (size_t next = 0; next < dispatches.size() && !fault;) {
      const bool timed = dispatches[next].timed != 0;
      const WGPUComputePassTimestampWrites writes{timestamps_.get(), query, query + 1};
      query += timed ? 2 : 0;
      const WGPUComputePassDescriptor descriptor{.timestampWrites = timed ? &writes : nullptr};
      const auto pass = own(api.CommandEncoderBeginComputePass(encoder, &descriptor));
      do {
        const Dispatch& dispatch = dispatches[next++];
        const Object &pipeline = use(dispatch.pipeline, fault), &group = use(dispatch.bind_group, fault);
        if (fault) break;
        for (const Id buffer : group.bound) probe(buffer);
        api.ComputePassEncoderSetPipeline(pass.get(), pipeline.pipeline.get());
        api.ComputePassEncoderSetBindGroup(pass.get(), 0, group.bind_group.get(), 0, nullptr);
        api.ComputePassEncoderDispatchWorkgroups(pass.get(), dispatch.x, dispatch.y, dispatch.z);
      } while (!timed && next < dispatches.size() && dispatches[next].timed == 0);
      api.ComputePassEncoderEnd(pass.get());
    }
  }

  /// Submits what `record` encodes, and reads back `bytes` of the buffer that it returns.
  Future<Bytes> send(uint64_t bytes, const std::function<WGPUBuffer(WGPUCommandEncoder, Fault&)>& record) {
    Submission submission{.bytes = bytes};
    Owned<WGPUCommandBuffer> commands;
    Fault inherited;
    const Fault fault = attempt([&] {
      const auto encoder = own(wgpu().DeviceCreateCommandEncoder(device_.get(), nullptr));
      WGPUBuffer source = record(encoder.get(), inherited);
      if (inherited) return;
      if (bytes > 0) {
        submission.staging = take_staging(bytes);
        wgpu().CommandEncoderCopyBufferToBuffer(encoder.get(), source, 0, submission.staging.get(), 0, bytes);
      }
      commands.reset(wgpu().CommandEncoderFinish(encoder.get(), nullptr));
    });
    Future<Bytes> future = submission.promise.future();
    if (const Fault& first = inherited && !loss_ ? inherited : fault) {
      reject(submission.promise, *first);
      return future;
    }
    WGPUCommandBuffer list = commands.get();
    submission.index = wgpu().QueueSubmitForIndex(queue_.get(), 1, &list);
    unsubmitted_bytes_ = 0;
    if (bytes > 0) map(submission);
    submissions_.push_back(std::move(submission));
    return future;
  }

  Owned<WGPUBuffer> take_staging(uint64_t bytes) {
    const uint64_t size = bytes > kMaxKeptStagingBytes ? bytes : std::bit_ceil(std::max<uint64_t>(bytes, 4096));
    if (auto kept = stagings_.extract(size)) return std::move(kept.mapped());
    return new_buffer(size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  }

  void map(Submission& submission) const {
    submission.map_status = std::make_unique<std::atomic<int>>(0);
    const auto mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* to, void*) {
      *static_cast<std::atomic<int>*>(to) = status;
    };
    const Fault fault = attempt([&] {
      wgpu().BufferMapAsync(
          submission.staging.get(), WGPUMapMode_Read, 0, submission.bytes,
          {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = mapped, .userdata1 = submission.map_status.get()});
    });
    if (fault) *submission.map_status = WGPUMapAsyncStatus_Error;
  }

  // Each of these ends by making a future ready, after which this host may be gone.

  void finish(const Compilation& compilation) {
    compilation.done.wait();
    const Fault& fault = compilation.object->fault;
    if (fault && is_loss(*fault)) loss_ = fault;
    fault ? reject(compilation.promise, *fault) : compilation.promise.resolve();
  }

  void finish(Submission& submission) {
    do {
      wgpu().DevicePoll(device_.get(), 1, &submission.index);
    } while (submission.map_status && *submission.map_status == 0);
    // Losing a device destroys its buffers, also those that are mapped.
    if (NativeHost::is_lost() && loss_) return reject(submission.promise, *loss_);
    if (!submission.staging) return submission.promise.resolve();
    if (*submission.map_status != WGPUMapAsyncStatus_Success) {
      return reject(submission.promise, Error(ErrorKind::device, "the GPU could not map a buffer to read it"));
    }
    WGPUBuffer staging = submission.staging.get();
    const auto* data = static_cast<const std::byte*>(wgpu().BufferGetConstMappedRange(staging, 0, submission.bytes));
    Bytes bytes(data, data + submission.bytes);
    const bool unmapped = !attempt([&] { wgpu().BufferUnmap(staging); });
    if (unmapped && submission.bytes <= kMaxKeptStagingBytes) {
      if (stagings_.size() == kMaxKeptStagings) stagings_.erase(std::prev(stagings_.end()));
      stagings_.emplace(wgpu().BufferGetSize(staging), std::move(submission.staging));
    }
    submission.staging.reset();
    submission.promise.resolve(std::move(bytes));
  }

  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
  Capabilities capabilities_;
  /// Always so once the application has the device too, since faults then need error scopes.
  bool one_thread_;
  mutable Fault loss_;
  std::atomic<bool> is_closing_ = false;

  std::map<std::pair<uint32_t, uint32_t>, Owned<WGPUBindGroupLayout>> layouts_;
  Owned<WGPUBindGroupLayout> probe_layout_;
  std::unordered_map<Id, std::shared_ptr<Object>> objects_;
  Id last_id_ = 0;
  std::multimap<uint64_t, Owned<WGPUBuffer>> stagings_;
  Owned<WGPUQuerySet> timestamps_;
  Owned<WGPUBuffer> ticks_;

  std::list<Compilation> compilations_;
  std::deque<Submission> submissions_;
  uint64_t unsubmitted_bytes_ = 0;
  Workers compilers_;
  TuningFile tuning_;
};

}  // namespace

std::unique_ptr<Host> make_host(Owned<WGPUDevice> device, const std::string& name, bool is_software, bool one_thread,
                                const DeviceOptions& options) {
  WGPULimits limits{};
  wgpu().DeviceGetLimits(device.get(), &limits);
  const Capabilities defaults;
  const auto limit = [&]<class T>(T own, T usual) { return options.default_limits ? std::min(own, usual) : own; };
  Capabilities capabilities{
      .name = name,
      .is_software = is_software,
      .timestamps = wgpu().DeviceHasFeature(device.get(), WGPUFeatureName_TimestampQuery) != 0,
      .max_storage_buffers =
          limit(std::min(limits.maxStorageBuffersPerShaderStage, kMaxStorageBuffers), defaults.max_storage_buffers),
      .max_buffer_bytes =
          limit(std::min(limits.maxBufferSize, limits.maxStorageBufferBindingSize), defaults.max_buffer_bytes),
      .max_workgroup_bytes = limit(limits.maxComputeWorkgroupStorageSize, defaults.max_workgroup_bytes)};
  return std::make_unique<NativeHost>(std::move(device), std::move(capabilities), one_thread, options.cache);
}

}  // namespace everygrad::webgpu
