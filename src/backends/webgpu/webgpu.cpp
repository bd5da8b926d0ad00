#include "backends/webgpu/webgpu.h"

#include <algorithm>
#include <cstring>

#include "backends/webgpu/gpu.h"
#include "backends/webgpu/shaders.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// Once the cache has this many pipelines, it drops those that no plan uses.
constexpr size_t kMaxPipelines = 2048;

Id id_of(Buffer& buffer) { return static_cast<GpuBuffer&>(buffer).id(); }

class GpuBackend : public Backend {
 public:
  explicit GpuBackend(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

  DeviceKind kind() const override { return DeviceKind::webgpu; }
  std::string name() const override { return host().capabilities().name; }
  std::vector<std::string> features() const override { return gpu_->features.names(); }
  bool is_lost() const override { return host().is_lost(); }

  Traits traits() const override {
    const Capabilities& limits = host().capabilities();
    return {.gemm = true,
            .rows = true,
            .scatter = true,
            .max_attention_size = kMaxAttentionSize,
            .max_scatter_count = 16384,
            .max_scatter_pairs = int64_t{1} << (limits.is_software ? 24 : 30),
            .in_place = true,
            .min_element_bits = 16,
            .max_buffers = std::min<size_t>(limits.max_storage_buffers, 16),
            .max_buffer_bytes = limits.max_buffer_bytes / 256 * 256};
  }

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<GpuBuffer>(gpu_->host, host().create_buffer(round_up(static_cast<int64_t>(bytes), 256)));
  }

  // WGSL has no 8-bit type, so a one-byte element takes a 32-bit word on the device. Copies are of whole words.
  void write(Buffer& buffer, DType dtype, std::span<const std::byte> elements) override {
    const bool widens = element_size(dtype) == 1;
    if (!widens && elements.size() % 4 == 0) return host().write(id_of(buffer), elements);
    std::vector<uint32_t> words(widens ? elements.size() : elements.size() / 4 + 1);
    if (widens) {
      std::ranges::transform(elements, words.begin(), std::to_integer<uint32_t>);
    } else {
      std::memcpy(words.data(), elements.data(), elements.size());
    }
    host().write(id_of(buffer), std::as_bytes(std::span(words)));
  }

  Future<std::vector<std::byte>> read(Buffer& buffer, DType dtype, int64_t count) override {
    Future<std::vector<std::byte>> reading = host().read(id_of(buffer), (traits().bytes(dtype, count) + 3) / 4 * 4);
    const std::shared_ptr<AsyncStatus> allocated = static_cast<GpuBuffer&>(buffer).status;
    co_await allocated->outcome();
    std::vector<std::byte> bytes = co_await reading;
    if (element_size(dtype) == 1) {
      for (size_t i = 0; i < static_cast<size_t>(count); ++i) bytes[i] = bytes[4 * i];
    }
    bytes.resize(count * element_size(dtype));
    co_return bytes;
  }

  int64_t parts(const Kernel& kernel) const override {
    return kernel.form == Form::gemm ? gemm_parts(kernel) : loop_parts(kernel);
  }
  std::unique_ptr<Executable> compile(std::vector<Step> steps) override {
    return webgpu::compile(gpu_, std::move(steps));
  }

  bool wait() override {
    const std::shared_ptr<Host> keep_alive = gpu_->host;
    return keep_alive->wait();
  }

  Host& host() const { return *gpu_->host; }

  std::unique_ptr<Buffer> borrow(WGPUBufferImpl* handle, uint64_t bytes) const {
    const Imported imported = host().import_buffer(handle);
    const Promise<> made;
    made.resolve();
    auto buffer = std::make_unique<GpuBuffer>(gpu_->host, Created{imported.id, made.future()});
    check(imported.is_readable, "the buffer's usage must include STORAGE and COPY_SRC");
    check(bytes <= imported.bytes, "the shape needs ", bytes, " bytes, but the buffer has ", imported.bytes);
    check(bytes <= traits().max_buffer_bytes, "the shape needs ", bytes, " bytes, over this device's limit of ",
          traits().max_buffer_bytes, " for one buffer");
    return buffer;
  }

 private:
  std::shared_ptr<Gpu> gpu_;
};

}  // namespace

Gpu::Gpu(std::shared_ptr<Host> opened, const Features& chosen, bool tunes, const Pace& first_pace)
    : host(std::move(opened)),
      features(chosen),
      autotune(tunes),
      tuning_cache(std::make_shared<TuningCache>(host->capabilities().name, tunes ? host->load_tuning() : "")),
      pace(std::make_shared<Pace>(first_pace)) {}

std::shared_ptr<Pipeline> Gpu::pipeline(const std::string& source, const Kernel& kernel) {
  if (pipelines_.size() >= kMaxPipelines)
    std::erase_if(pipelines_, [](const auto& entry) { return entry.second.use_count() == 1; });
  uint32_t writable = 0;
  for (size_t i = 0; i < kernel.buffers.size(); ++i) writable |= kernel.buffers[i].stored ? 1U << i : 0;
  // A user's shader may be launched with other buffers than it declares, so its bindings are part of its key.
  std::shared_ptr<Pipeline>& pipeline =
      pipelines_[kernel.shader ? concat(kernel.buffers.size(), " ", writable, source) : source];
  if (!pipeline) {
    pipeline = std::make_shared<Pipeline>(
        host, host->create_pipeline(source, static_cast<uint32_t>(kernel.buffers.size()), writable));
  }
  return pipeline;
}

void Gpu::save_tuning() {
  if (const std::optional<std::string> text = tuning_cache->take_unsaved()) host->save_tuning(*text);
}

std::unique_ptr<Backend> make_backend(std::unique_ptr<Host> host, const Features& features, bool autotune,
                                      const Pace& pace) {
  return std::make_unique<GpuBackend>(std::make_shared<Gpu>(std::move(host), features, autotune, pace));
}

WGPUDeviceImpl* export_device(Backend& backend) { return static_cast<GpuBackend&>(backend).host().export_device(); }

WGPUBufferImpl* export_buffer(Backend& backend, Buffer& buffer) {
  return static_cast<GpuBackend&>(backend).host().export_buffer(id_of(buffer));
}

std::unique_ptr<Buffer> import_buffer(Backend& backend, WGPUBufferImpl* buffer, uint64_t bytes) {
  return static_cast<GpuBackend&>(backend).borrow(buffer, bytes);
}

}  // namespace everygrad::webgpu
