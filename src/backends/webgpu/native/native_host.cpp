// The host over `webgpu.h`. Work goes to the GPU at once, and futures become ready one at a time, in `wait`.
//
// Nothing invalid may reach wgpu-native's submit: an object that could not be made keeps its fault, which passes to
// whatever uses it.
//
// On Metal, wgpu takes a command buffer that has failed for one that has finished
// (https://github.com/gfx-rs/wgpu/issues/9545). So the last dispatch of every compute pass adds 1 to a serial number on
// the GPU, and every submit reads that back. A copy would not do in the place of the dispatch, since wgpu gives each
// pass a command buffer of its own.
#include "backends/webgpu/native/native_host.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <future>
#include <list>
#include <map>
#include <set>
#include <unordered_map>

#include "backends/webgpu/native/errors.h"
#include "backends/webgpu/native/readback.h"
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

constexpr const char* kCountPass = R"(
@group(0) @binding(0) var<storage, read_write> serial: u32;
@compute @workgroup_size(1) fn main() { serial += 1u; }
)";

template <class T>
void reject(const Promise<T>& promise, const Error& error) {
  promise.reject(std::make_exception_ptr(error));
}

Future<> outcome_of(MaybeError error) {
  if (error) throw Error(*error);
  co_return;
}

/// A buffer, a pipeline or a bind group.
struct Object {
  MaybeError error;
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
  Readback result, serial;
  /// What `serial` holds if this submit and all before it have run to their ends.
  uint32_t expected_serial = 0;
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
    loss_ = attempt([&] { make_pass_counter(); });
    open_hosts().insert(this);
    // Registered after the driver has loaded, so as to run before the driver's own destructors.
    std::atexit([] {
      for (NativeHost* host : open_hosts()) host->fall_silent();
      Release::is_exiting = true;
    });
  }

  ~NativeHost() override {
    open_hosts().erase(this);
    fall_silent();
    while (!Release::is_exiting && NativeHost::wait()) {
    }
    // Releasing either would wait for the GPU.
    if (hangs_) {
      Release::leak(queue_.release());
      Release::leak(device_.release());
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
    object->error = attempt([&, &buffer = object->buffer] {
      buffer = new_buffer(bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Vertex |
                                     WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst);
    });
    return {id, outcome_of(object->error)};
  }

  Created create_pipeline(const std::string& wgsl, uint32_t buffers, uint32_t writable) override {
    const auto [id, object] = add();
    object->error = find_layout(buffers, writable, object->layout);
    if (object->error) return {id, outcome_of(object->error)};
    if (one_thread_) {
      object->error = attempt([&, &made = *object] { compile(wgsl, made); });
      return {id, outcome_of(object->error)};
    }
    const auto task = std::make_shared<std::packaged_task<void()>>([this, wgsl, &made = *object] {
      made.error = is_closing_ ? Error(ErrorKind::device, "the device has closed")
                               : capture_error(nullptr, [&] { compile(wgsl, made); });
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
    const auto [id, object] = add();
    object->bound.assign(buffers.begin(), buffers.end());
    object->error =
        error ? error : attempt([&, &group = object->bind_group] { group = new_bind_group(layout, entries); });
    return id;
  }

  // A bind group that is kept would otherwise keep a buffer's memory.
  void destroy(Id id) override {
    const std::shared_ptr<Object> object = objects_.extract(id).mapped();
    if (object->buffer && !object->is_imported && !Release::is_exiting) wgpu().BufferDestroy(object->buffer.get());
  }

  void write(Id buffer, std::span<const std::byte> bytes) override {
    const Object& object = *objects_.at(buffer);
    if (object.error) return;
    MaybeError error =
        attempt([&] { wgpu().QueueWriteBuffer(queue_.get(), object.buffer.get(), 0, bytes.data(), bytes.size()); });
    // Nothing could be trusted after a write that did not happen.
    if (error) loss_ = std::move(error);
    unsubmitted_bytes_ += bytes.size();
    if (unsubmitted_bytes_ > kMaxUnsubmittedBytes) static_cast<void>(submit({}));
  }

  Future<Bytes> read(Id buffer, uint64_t bytes) override {
    return send(bytes, [&](WGPUCommandEncoder encoder, MaybeError& error) {
      probe(buffer);
      encode(encoder, {}, error);
      return use(buffer, error).buffer.get();
    });
  }

  Future<std::vector<double>> submit(std::span<const Dispatch> dispatches) override {
    const auto timed = static_cast<uint32_t>(std::ranges::count(dispatches, 1U, &Dispatch::timed));
    const double tick = timed > 0 ? 1e-9 * wgpu().QueueGetTimestampPeriod(queue_.get()) : 0;
    Future<Bytes> sent = send(timed * kTimestampBytes, [&](WGPUCommandEncoder encoder, MaybeError& error) {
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
    if (!submissions_.empty() && !Release::is_exiting) wait_for(submissions_.back());
  }

  /// Waits for the GPU, and gives it up for lost if it does not answer.
  void wait_for(const Submission& submission) {
    // A software adapter needs the cores for itself.
    const bool may_spin = !capabilities_.is_software;
    hangs_ =
        hangs_ || !submission.serial.wait(device_.get(), may_spin) || !submission.result.wait(device_.get(), may_spin);
    if (hangs_ && !loss_) loss_.emplace(ErrorKind::device, "the GPU has stopped answering, so the device is lost");
  }

  MaybeError attempt(const std::function<void()>& calls) const {
    if (loss_) return loss_;
    MaybeError error = capture_error(one_thread_ ? device_.get() : nullptr, calls);
    if (error && is_device_loss(*error)) loss_ = error;
    return error;
  }

  std::pair<Id, std::shared_ptr<Object>> add() {
    return *objects_.emplace(++last_id_, std::make_shared<Object>()).first;
  }

  /// The object, whose fault becomes `fault` if that is the first.
  const Object& use(Id id, MaybeError& error) const {
    const Object& object = *objects_.at(id);
    if (object.error && !error) error = object.error;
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

  MaybeError find_layout(uint32_t buffers, uint32_t writable, WGPUBindGroupLayout& found) {
    Owned<WGPUBindGroupLayout>& layout = layouts_[{buffers, writable}];
    found = layout.get();
    if (layout) return loss_;
    std::vector types = {WGPUBufferBindingType_Uniform};
    for (uint32_t i = 0; i < buffers; ++i) {
      types.push_back((writable >> i & 1) != 0 ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_ReadOnlyStorage);
    }
    MaybeError error = attempt([&] { layout = new_layout(types); });
    if (error) layout.reset();
    found = layout.get();
    return error;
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

  void make_pass_counter() {
    counter_layout_ = new_layout({WGPUBufferBindingType_Storage});
    counter_.layout = counter_layout_.get();
    counter_.buffer = new_buffer(sizeof(uint32_t), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    counter_.bind_group =
        new_bind_group(counter_.layout, {{.buffer = counter_.buffer.get(), .size = sizeof(uint32_t)}});
    compile(kCountPass, counter_);
  }

  void make_timestamps() {
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * kMaxTimed};
    timestamps_.reset(wgpu().DeviceCreateQuerySet(device_.get(), &descriptor));
    ticks_ = new_buffer(kMaxTimed * kTimestampBytes, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  }

  /// Encodes at least one pass, also where there are no dispatches.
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
    const auto run = [&](const Object& pipeline, const Object& group, uint32_t x, uint32_t y, uint32_t z) {
      api.ComputePassEncoderSetPipeline(pass.get(), pipeline.pipeline.get());
      api.ComputePassEncoderSetBindGroup(pass.get(), 0, group.bind_group.get(), 0, nullptr);
      api.ComputePassEncoderDispatchWorkgroups(pass.get(), x, y, z);
    };
    for (const Dispatch& dispatch : dispatches) {
      const Object &pipeline = use(dispatch.pipeline, error), &group = use(dispatch.bind_group, error);
      if (error) break;
      for (const Id buffer : group.bound) probe(buffer);
      run(pipeline, group, dispatch.x, dispatch.y, dispatch.z);
    }
    run(counter_, counter_, 1, 1, 1);
    ++encoded_passes_;
    api.ComputePassEncoderEnd(pass.get());
  }

  /// Submits what `record` encodes, and reads back `bytes` of the buffer that it returns.
  Future<Bytes> send(uint64_t bytes, const std::function<WGPUBuffer(WGPUCommandEncoder, MaybeError&)>& record) {
    Submission submission;
    Owned<WGPUCommandBuffer> commands;
    MaybeError inherited;
    encoded_passes_ = 0;
    const MaybeError error = attempt([&] {
      const auto encoder = own(wgpu().DeviceCreateCommandEncoder(device_.get(), nullptr));
      WGPUBuffer source = record(encoder.get(), inherited);
      if (inherited) return;
      if (bytes > 0) {
        submission.result = {take_staging(bytes), bytes};
        submission.result.copy_from(encoder.get(), source);
      }
      submission.serial = {take_serial_staging(), sizeof(uint32_t)};
      submission.serial.copy_from(encoder.get(), counter_.buffer.get());
      commands.reset(wgpu().CommandEncoderFinish(encoder.get(), nullptr));
    });
    Future<Bytes> future = submission.promise.future();
    if (const MaybeError& first = inherited && !loss_ ? inherited : error) {
      reject(submission.promise, *first);
      return future;
    }
    WGPUCommandBuffer list = commands.get();
    wgpu().QueueSubmitForIndex(queue_.get(), 1, &list);
    unsubmitted_bytes_ = 0;
    submitted_passes_ += encoded_passes_;
    submission.expected_serial = submitted_passes_;
    // A mapping that raises a fault also calls back with an error.
    attempt([&] {
      if (submission.result) submission.result.map();
      submission.serial.map();
    });
    submissions_.push_back(std::move(submission));
    return future;
  }

  Owned<WGPUBuffer> take_serial_staging() {
    if (serial_stagings_.empty())
      return new_buffer(sizeof(uint32_t), WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    Owned<WGPUBuffer> kept = std::move(serial_stagings_.back());
    serial_stagings_.pop_back();
    return kept;
  }

  Owned<WGPUBuffer> take_staging(uint64_t bytes) {
    const uint64_t size = bytes > kMaxKeptStagingBytes ? bytes : std::bit_ceil(std::max<uint64_t>(bytes, 4096));
    if (auto kept = stagings_.extract(size)) return std::move(kept.mapped());
    return new_buffer(size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  }

  /// The bytes of a result that is mapped. Its buffer is kept for the next read.
  Bytes take_result(Readback& result) {
    const std::span<const std::byte> mapped = result.bytes();
    Bytes bytes(mapped.begin(), mapped.end());
    Owned<WGPUBuffer> staging;
    if (!attempt([&] { staging = result.unmap(); }) && bytes.size() <= kMaxKeptStagingBytes) {
      if (stagings_.size() == kMaxKeptStagings) stagings_.erase(std::prev(stagings_.end()));
      const uint64_t size = wgpu().BufferGetSize(staging.get());
      stagings_.emplace(size, std::move(staging));
    }
    return bytes;
  }

  /// As `take_result`, for a serial number.
  uint32_t take_serial(Readback& serial) {
    uint32_t number = 0;
    std::memcpy(&number, serial.bytes().data(), sizeof number);
    Owned<WGPUBuffer> staging;
    if (!attempt([&] { staging = serial.unmap(); }) && serial_stagings_.size() < kMaxKeptStagings) {
      serial_stagings_.push_back(std::move(staging));
    }
    return number;
  }

  // Each of these ends by making a future ready, after which this host may be gone.

  void finish(const Compilation& compilation) {
    compilation.done.wait();
    const MaybeError& error = compilation.object->error;
    if (error && is_device_loss(*error)) loss_ = error;
    error ? reject(compilation.promise, *error) : compilation.promise.resolve();
  }

  void finish(Submission& submission) {
    wait_for(submission);
    // Losing a device destroys its buffers, also those that are mapped.
    if (NativeHost::is_lost() && loss_) return reject(submission.promise, *loss_);
    if (!submission.serial.is_mapped() || (submission.result && !submission.result.is_mapped())) {
      return reject(submission.promise, Error(ErrorKind::device, "the GPU could not map a buffer to read it"));
    }
    if (take_serial(submission.serial) != submission.expected_serial) {
      loss_.emplace(ErrorKind::device, "the GPU did not finish its work, so the device is lost");
      return reject(submission.promise, *loss_);
    }
    submission.promise.resolve(submission.result ? take_result(submission.result) : Bytes());
  }

  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
  Capabilities capabilities_;
  /// Always so once the application has the device too, since faults then need error scopes.
  bool one_thread_;
  mutable MaybeError loss_;
  /// Whether a wait for the GPU has been given up.
  bool hangs_ = false;
  std::atomic<bool> is_closing_ = false;

  std::map<std::pair<uint32_t, uint32_t>, Owned<WGPUBindGroupLayout>> layouts_;
  Owned<WGPUBindGroupLayout> probe_layout_;
  std::unordered_map<Id, std::shared_ptr<Object>> objects_;
  Id last_id_ = 0;
  std::multimap<uint64_t, Owned<WGPUBuffer>> stagings_;
  /// The serial number's buffer, with the pipeline and the bind group that raise it.
  Object counter_;
  Owned<WGPUBindGroupLayout> counter_layout_;
  /// Staging buffers that have held only earlier serial numbers, so that no stale bytes can pass for the awaited one.
  std::vector<Owned<WGPUBuffer>> serial_stagings_;
  /// The passes that have been submitted, and those of the submit that is being encoded.
  uint32_t submitted_passes_ = 0, encoded_passes_ = 0;
  Owned<WGPUQuerySet> timestamps_;
  Owned<WGPUBuffer> ticks_;

  std::list<Compilation> compilations_;
  std::deque<Submission> submissions_;
  uint64_t unsubmitted_bytes_ = 0;
  BackgroundThreads compilers_;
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
