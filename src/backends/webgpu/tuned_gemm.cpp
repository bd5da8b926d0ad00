#include "backends/webgpu/tuned_gemm.h"

#include <cmath>
#include <utility>

#include "backends/webgpu/shaders.h"

namespace everygrad::webgpu {

using namespace backend;

/// A Gemm with fewer multiply-adds keeps its default.
constexpr int64_t kMinTunedWork = int64_t{1} << 22;

TunedGemm::TunedGemm(Gpu& gpu, const Kernel& kernel)
    : tilings_(tilings_for(kernel, gpu.features)), class_(shape_class(kernel, gpu.features)) {
  const std::optional<Tiling> known = gpu.tuning_cache->find(class_, tilings_);
  tiling = known.value_or(tilings_[0]);
  is_final_ = known || !gpu.autotune || !gpu.host->capabilities().timestamps || tilings_.size() == 1 ||
              kernel.rows() * kernel.extent(Role::reduced) < kMinTunedWork;
}

std::optional<Trial> TunedGemm::advance(Gpu& gpu, Program& program) {
  if (is_final_) return std::nullopt;
  if (session_ && !session_->next()) {
    // Every tiling has been timed.
    gpu.tuning_cache->add(class_, session_->winner());
    session_.reset();
  }
  std::optional<Tiling> wanted = gpu.tuning_cache->find(class_, tilings_);
  if (!wanted && gpu.sessions[class_].expired()) {
    // The class has no winner yet, and no other step is tuning it.
    session_ = std::make_shared<TuningSession>(tilings_);
    gpu.sessions[class_] = session_;
  }
  if (session_) wanted = session_->next();
  if (!wanted) return std::nullopt;
  if (*wanted != tiling && !switch_to(*wanted, program)) return std::nullopt;
  if (session_) return Trial{session_, tiling};
  is_final_ = true;
  return std::nullopt;
}

void TunedGemm::compile_next(Gpu& gpu, const Step& step) {
  if (!next_tiling_ || next_.pipeline || (gpu.trial_compile && !gpu.trial_compile->settled())) return;
  const Shader shader = gemm_shader(step, *next_tiling_, gpu.features);
  next_ = {gpu.pipeline(shader.source, step.kernel), shader.workgroups};
  gpu.trial_compile = next_.pipeline->status;
}

bool TunedGemm::switch_to(const Tiling& wanted, Program& program) {
  if (next_tiling_ != wanted) next_ = {};
  next_tiling_ = wanted;
  if (!next_.pipeline) return false;
  if (next_.pipeline->status->failed() && session_) session_->record(wanted, INFINITY);
  if (!next_.pipeline->status->passed()) return false;
  program = std::exchange(next_, {});
  next_tiling_.reset();
  tiling = wanted;
  return true;
}

}  // namespace everygrad::webgpu
