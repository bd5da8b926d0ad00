// Runs a plan on WebGPU. A run uploads the uniforms of all steps at once, and then makes one or a few submits.
// Pipelines and bind groups are kept from run to run.
#include <algorithm>
#include <optional>
#include <utility>

#include "backends/webgpu/shaders.h"
#include "backends/webgpu/tuned_gemm.h"
#include "base/check.h"
#include "base/clock.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

constexpr int64_t kMaxWorkgroupsPerAxis = 65535;
/// The most steps in a run's first submit. Later submits grow, so that the GPU starts early, and works on one submit
/// while the host encodes the next.
constexpr size_t kFirstSubmitSteps = 40;
/// A Gemm is tuned once its plan has run this often.
constexpr int kRunsBeforeTuning = 4;

/// A cache of one step's recent bind groups. A few entries suffice, because the buffer pool hands out the same buffers
/// in a short cycle.
class BindGroups {
 public:
  Id find(const std::shared_ptr<Host>& host, Id pipeline, const Uniforms& uniforms, const std::vector<Id>& buffers) {
    const auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.pipeline == pipeline && entry.buffers == buffers; });
    if (found != entries_.end()) return found->group->id();
    if (entries_.size() == kCapacity) entries_.erase(entries_.begin());
    entries_.push_back(
        {pipeline, buffers, std::make_unique<Object>(host, host->create_bind_group(pipeline, uniforms, buffers))});
    return entries_.back().group->id();
  }

 private:
  static constexpr size_t kCapacity = 6;
  struct Entry {
    Id pipeline;
    std::vector<Id> buffers;
    std::unique_ptr<Object> group;
  };
  std::vector<Entry> entries_;
};

/// The first three parameters of a user's shader are its workgroup counts in x, y and z. The rest are its uniforms.
constexpr size_t kAxes = 3;

/// Gives a user's shader a binding for each input and output, in their order, even where two inputs are one tensor.
Shader custom_shader(Step& step) {
  const Step shared = step;
  step.slots.clear();
  step.kernel.buffers.clear();
  const auto bind = [&](int buffer) {
    if (buffer == kNone) return;
    step.slots.push_back(shared.slots[buffer]);
    step.kernel.buffers.push_back(shared.kernel.buffers[buffer]);
  };
  for (const Instruction& instruction : step.kernel.program) bind(instruction.buffer);
  for (const Store& store : step.kernel.stores) bind(store.buffer);
  return {step.kernel.shader->wgsl, std::vector<uint32_t>(round_up(std::ssize(step.params), 64)), 1};
}

/// Spreads workgroups over x and y. The count is exact if it fits one axis, or is a multiple of an axis's limit.
/// Otherwise it is rounded up.
void set_workgroups(Dispatch& dispatch, int64_t workgroups) {
  dispatch.y = static_cast<uint32_t>(ceil_div(workgroups, kMaxWorkgroupsPerAxis));
  dispatch.x = static_cast<uint32_t>(ceil_div(workgroups, dispatch.y));
}

struct Submit {
  /// The duration of each of its timed dispatches.
  Future<std::vector<double>> seconds;
  /// Whether it is a further slice of the step in the submit before it.
  bool continues_step;
};

class GpuExecutable : public Executable {
 public:
  GpuExecutable(std::shared_ptr<Gpu> gpu, std::vector<Step> steps) : gpu_(std::move(gpu)) {
    for (Step& step : steps) add(std::move(step));
    if (!steps_.empty()) uniform_buffer_.emplace(gpu_->host, gpu_->host->create_buffer(4 * uniforms_.size()));
  }

  bool is_ready() const override {
    return runs_ > 0 || std::ranges::all_of(
                            steps_, [](const CompiledStep& step) { return step.program.pipeline->status->passed(); });
  }

  Future<> prepare() override {
    for (const CompiledStep& compiled : steps_) {
      try {
        co_await compiled.program.pipeline->status->outcome();
      } catch (const Error& error) {
        if (!compiled.step.kernel.shader) throw;
        throw Error(error.kind(),
                    concat("the kernel ", compiled.step.kernel.shader->name, " did not compile: ", error.what()));
      }
    }
  }

  Future<> run(std::span<Buffer* const> slots, std::span<const uint32_t> params,
               std::shared_ptr<Timings> timings) override {
    if (!uniform_buffer_) co_return;
    runs_ = std::min(runs_ + 1, kRunsBeforeTuning + 1);
    const bool profiles = timings && gpu_->host->capabilities().timestamps;
    std::vector<Trial> trials;
    std::vector<Dispatch> dispatches;
    std::vector<Id> buffers;
    for (CompiledStep& compiled : steps_) {
      std::optional<Trial> trial;
      if (compiled.gemm && !profiles && runs_ > kRunsBeforeTuning) {
        trial = compiled.gemm->advance(*gpu_, compiled.program);
      }
      if (trial) trials.push_back(*trial);
      const std::span<const int> step_params = compiled.step.params;
      const bool is_custom = compiled.step.kernel.shader != nullptr;
      std::ranges::transform(step_params.subspan(is_custom ? kAxes : 0),
                             &uniforms_[compiled.first_word + (is_custom ? 0 : kFirstParam)],
                             [&](int param) { return params[param]; });
      buffers.clear();
      for (const int slot : compiled.step.slots) buffers.push_back(static_cast<GpuBuffer*>(slots[slot])->id());
      Dispatch& added = dispatches.emplace_back(dispatch(compiled, buffers, profiles || trial));
      if (is_custom) {
        added.x = params[step_params[0]];
        added.y = params[step_params[1]];
        added.z = params[step_params[2]];
      }
    }
    write_uniforms();
    gpu_->save_tuning();
    const double started = now();
    if (timings) timings->started = started;
    std::vector<Submit> submits = submit_all(dispatches);
    for (CompiledStep& compiled : steps_) {
      if (compiled.gemm) compiled.gemm->compile_next(*gpu_, compiled.step);
    }

    // This object may be destroyed at any `co_await` from here on, so copy what is needed afterwards.
    const std::shared_ptr<Pace> pace = gpu_->pace;
    const double effort = effort_;
    // A failed allocation fails the submit too. Await the allocations first, because their error names the cause.
    std::vector<std::shared_ptr<AsyncStatus>> allocations;
    for (Buffer* buffer : slots) {
      if (const auto& status = static_cast<GpuBuffer*>(buffer)->status; !status->passed())
        allocations.push_back(status);
    }
    for (const std::shared_ptr<AsyncStatus>& allocation : allocations) co_await allocation->outcome();
    std::vector<double> seconds;
    for (Submit& submit : submits) {
      const std::vector<double> measured = co_await submit.seconds;
      if (submit.continues_step && !measured.empty()) {
        seconds.back() += measured[0];
      } else {
        seconds.insert(seconds.end(), measured.begin(), measured.end());
      }
    }
    pace->observe(effort, now() - started);
    if (profiles) timings->seconds = seconds;
    for (size_t i = 0; i < trials.size(); ++i)
      trials[i].session->record(trials[i].tiling, i < seconds.size() ? seconds[i] : 0);
  }

 private:
  struct CompiledStep {
    Step step;
    /// The step's range in `uniforms_`.
    size_t first_word = 0, words = 0;
    double effort = 0;
    std::optional<TunedGemm> gemm;
    Program program;
    BindGroups bind_groups;
  };

  Shader shader_for(Step& step, const std::optional<TunedGemm>& gemm) const {
    if (gemm) return gemm_shader(step, gemm->tiling, gpu_->host->capabilities().max_workgroup_bytes);
    if (step.kernel.shader) return custom_shader(step);
    if (step.kernel.attention) return attention_shader(step, gpu_->features, gpu_->host->capabilities().is_software);
    return step.kernel.form == Form::scatter ? scatter_shader(step) : loop_shader(step);
  }

  void add(Step step) {
    CompiledStep& compiled = steps_.emplace_back();
    compiled.effort = effort_of(step.kernel);
    effort_ += compiled.effort;
    if (step.kernel.form == Form::gemm) compiled.gemm.emplace(*gpu_, step.kernel);
    const Shader shader = shader_for(step, compiled.gemm);
    compiled.program = {gpu_->pipeline(shader.source, step.kernel), shader.workgroups};
    compiled.step = std::move(step);
    compiled.first_word = uniforms_.size();
    compiled.words = shader.uniforms.size();
    uniforms_.insert(uniforms_.end(), shader.uniforms.begin(), shader.uniforms.end());
    uniforms_.resize(round_up(static_cast<int64_t>(uniforms_.size()), 64));
  }

  Dispatch dispatch(CompiledStep& compiled, const std::vector<Id>& buffers, bool timed) {
    const Id pipeline = compiled.program.pipeline->id();
    const Uniforms uniforms{uniform_buffer_->id(), static_cast<uint32_t>(4 * compiled.first_word),
                            static_cast<uint32_t>(4 * compiled.words)};
    Dispatch result{.pipeline = pipeline,
                    .bind_group = compiled.bind_groups.find(gpu_->host, pipeline, uniforms, buffers),
                    .timed = timed ? 1U : 0U};
    set_workgroups(result, compiled.program.workgroups);
    return result;
  }

  void write_uniforms() { gpu_->host->write(uniform_buffer_->id(), std::as_bytes(std::span(uniforms_))); }

  /// Submits one dispatch for each step. No submit gets more estimated work than the pace allows (see backends/pace.h).
  std::vector<Submit> submit_all(std::span<const Dispatch> dispatches) {
    const double limit = gpu_->pace->limit();
    std::vector<Submit> submits;
    size_t max_steps = kFirstSubmitSteps;
    for (size_t first = 0; first < steps_.size();) {
      double effort = steps_[first].effort;
      size_t end = first + 1;
      while (end < steps_.size() && end - first < max_steps && effort + steps_[end].effort <= limit) {
        effort += steps_[end++].effort;
      }
      // A user's shader cannot be sliced, because it has no uniform for its first workgroup.
      if (effort > limit && !steps_[first].step.kernel.shader) {
        submit_in_slices(steps_[first], dispatches[first], submits);
      } else {
        submits.push_back({gpu_->host->submit(dispatches.subspan(first, end - first)), false});
      }
      first = end;
      max_steps = std::min(4 * max_steps, kMaxTimed);
    }
    return submits;
  }

  /// Runs one large step's workgroups in several submits. A uniform, rewritten between them, gives each slice its first
  /// workgroup.
  void submit_in_slices(const CompiledStep& compiled, Dispatch slice, std::vector<Submit>& submits) {
    const int64_t total = compiled.program.workgroups;
    int64_t per_submit = gpu_->pace->shares_per_submit(compiled.effort, total);
    // `set_workgroups` must not round a slice up into the next, or a step that works in place would update an element
    // twice.
    if (per_submit > kMaxWorkgroupsPerAxis) per_submit -= per_submit % kMaxWorkgroupsPerAxis;
    uint32_t& first_workgroup = uniforms_[compiled.first_word + kFirstWorkgroup];
    for (int64_t first = 0; first < total; first += per_submit) {
      first_workgroup = static_cast<uint32_t>(first);
      if (first > 0) write_uniforms();
      set_workgroups(slice, std::min(per_submit, total - first));
      submits.push_back({gpu_->host->submit({&slice, 1}), first > 0});
    }
    first_workgroup = 0;
  }

  std::shared_ptr<Gpu> gpu_;
  std::vector<CompiledStep> steps_;
  std::vector<uint32_t> uniforms_;
  std::optional<GpuBuffer> uniform_buffer_;
  double effort_ = 0;
  int runs_ = 0;
};

}  // namespace

std::unique_ptr<Executable> compile(std::shared_ptr<Gpu> gpu, std::vector<Step> steps) {
  return std::make_unique<GpuExecutable>(std::move(gpu), std::move(steps));
}

}  // namespace everygrad::webgpu
