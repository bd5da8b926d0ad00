#include "backends/cpu/cpu.h"

#include <algorithm>
#include <new>

#include "backends/cpu/attention.h"
#include "backends/cpu/compiled_kernel.h"
#include "backends/cpu/repeated_weights.h"
#include "backends/host_backend.h"
#include "base/check.h"
#include "base/clock.h"
#include "platform/machine.h"

namespace everygrad::cpu {

const Word kOpaqueZero = 0;

namespace {

using namespace backend;

/// Working memory that all plans share. It only grows.
class Scratch {
 public:
  std::byte* reserve(size_t bytes) {
    if (!buffer_ || bytes > bytes_) {
      buffer_.reset();
      bytes_ = bytes;
      buffer_ = HostBuffer::allocate(bytes);
      if (!buffer_) throw std::bad_alloc();
      // Vector loops read past the data that they need. Zero the memory, because stray subnormals would slow them.
      std::fill_n(buffer_->data(), bytes, std::byte{0});
    }
    return buffer_->data();
  }

 private:
  std::unique_ptr<HostBuffer> buffer_;
  size_t bytes_ = 0;
};

class CpuBackend : public HostBackend {
 public:
  explicit CpuBackend(int threads) : pool(threads), thread_scratch(pool.threads()) {}

  std::string name() const override {
    return concat("CPU (", simd_.name, ", ", pool.threads(), pool.threads() == 1 ? " thread)" : " threads)");
  }

  Traits traits() const override {
    return {.gemm = true,
            .rows = true,
            .scatter = true,
            .thin_gemm = true,
            .max_attention_size = kMaxAttentionSize,
            .in_place = true,
            .min_element_bits = 8,
            .max_buffers = kMaxBuffers,
            .memory = platform::physical_memory()};
  }

  int64_t parts(const Kernel& kernel) const override {
    return kernel.form == Form::gemm ? gemm_parts(kernel) : loop_parts(kernel);
  }

  std::unique_ptr<Executable> compile(std::vector<Step> steps) override;

  std::unique_ptr<CompiledKernel> compile(const Kernel& kernel) const {
    if (kernel.form == Form::scatter) return compile_scatter(kernel);
    if (kernel.form == Form::attention) return compile_attention(simd_, kernel, pool.threads());
    return (kernel.form == Form::gemm ? compile_gemm : compile_loop)(simd_, kernel, pool.threads());
  }

  ThreadPool pool;
  std::vector<Scratch> thread_scratch;
  Scratch shared_scratch, packed_weights;

 private:
  Simd simd_ = best_simd();
};

class CpuExecutable : public Executable {
 public:
  CpuExecutable(CpuBackend& cpu, std::vector<Step> steps) : cpu_(cpu) {
    const std::vector<std::vector<size_t>> repeated = find_repeated_weights(steps);
    for (Step& step : steps) {
      steps_.push_back({cpu.compile(step.kernel), std::move(step.slots), std::move(step.params)});
      const ScratchSize size = steps_.back().compiled->scratch();
      scratch_ = {std::max(scratch_.per_thread, size.per_thread), std::max(scratch_.shared, size.shared)};
      params_.resize(std::max(params_.size(), steps_.back().params.size()));
    }
    share_packed_weights(repeated);
  }

  Future<> run(std::span<Buffer* const> slots, std::span<const uint32_t> params,
               std::shared_ptr<Timings> timings) override {
    const Promise<> done;
    std::vector<std::byte*> thread_scratch;
    thread_scratch.reserve(cpu_.thread_scratch.size());
    for (Scratch& scratch : cpu_.thread_scratch) thread_scratch.push_back(scratch.reserve(scratch_.per_thread));
    std::array<std::byte*, kMaxBuffers> buffers{};
    const Launch launch{buffers,        params_,
                        cpu_.pool,      cpu_.shared_scratch.reserve(scratch_.shared),
                        thread_scratch, cpu_.packed_weights.reserve(packed_bytes_)};
    double clock = timings ? now() : 0;
    if (timings) timings->started = clock;
    for (const CompiledStep& step : steps_) {
      std::ranges::transform(step.slots, buffers.begin(), [&](int slot) { return host_data(*slots[slot]); });
      std::ranges::transform(step.params, params_.begin(), [&](int param) { return params[param]; });
      step.compiled->run(launch);
      if (!timings) continue;
      const double before = std::exchange(clock, now());
      timings->seconds.push_back(clock - before);
    }
    done.resolve();
    return done.future();
  }

 private:
  struct CompiledStep {
    std::unique_ptr<CompiledKernel> compiled;
    std::vector<int> slots;
    std::vector<int> params;
  };

  /// Gives each group of GEMMs one packed copy of its weight, while the copies in use fit `kMaxPackedBytes`.
  void share_packed_weights(const std::vector<std::vector<size_t>>& groups) {
    constexpr size_t kMaxPackedBytes = size_t{24} << 20;
    size_t offset = 0, last_use = 0;
    for (const std::vector<size_t>& group : groups) {
      if (group.front() > last_use) offset = 0;
      const size_t bytes = steps_[group.front()].compiled->packed_weight_bytes();
      if (bytes == 0 || offset + bytes > kMaxPackedBytes) continue;
      for (const size_t i : group) steps_[i].compiled->use_packed_weight(offset, i == group.front());
      offset += bytes;
      last_use = std::max(last_use, group.back());
      packed_bytes_ = std::max(packed_bytes_, offset);
    }
  }

  CpuBackend& cpu_;
  std::vector<CompiledStep> steps_;
  ScratchSize scratch_;
  size_t packed_bytes_ = 0;
  std::vector<Word> params_;
};

std::unique_ptr<Executable> CpuBackend::compile(std::vector<Step> steps) {
  return std::make_unique<CpuExecutable>(*this, std::move(steps));
}

}  // namespace

std::unique_ptr<Backend> open(int threads) { return std::make_unique<CpuBackend>(threads); }

}  // namespace everygrad::cpu
