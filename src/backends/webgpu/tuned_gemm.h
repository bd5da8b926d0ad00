// The tuning state of one GEMM step: which tiling it runs now, and which it is compiling. tuner.h explains tuning.
#pragma once

#include "backends/webgpu/gpu.h"

namespace everygrad::webgpu {

/// A pipeline, and the workgroups that it needs.
struct Program {
  std::shared_ptr<Pipeline> pipeline;
  int64_t workgroups = 0;
};

/// A timed dispatch. Its duration goes to `session` once the GPU has finished.
struct Trial {
  std::shared_ptr<TuningSession> session;
  Tiling tiling;
};

/// Moves one GEMM from its default tiling to the fastest for its shape class. If that is not known yet and no other
/// step is tuning the class, this step runs the trials.
class TunedGemm {
 public:
  TunedGemm(Gpu& gpu, const backend::Kernel& kernel);

  /// Call before each run. Switches `program` to another tiling if one is wanted and has compiled. Returns a trial if
  /// this run should be timed.
  std::optional<Trial> advance(Gpu& gpu, Program& program);
  /// Starts to compile the tiling that `advance` wanted. That takes time on the host, so call it while the GPU is busy.
  void compile_next(Gpu& gpu, const backend::Step& step);

  Tiling tiling;

 private:
  /// Returns false if the pipeline for `wanted` is not ready.
  bool switch_to(const Tiling& wanted, Program& program);

  std::vector<Tiling> tilings_;
  std::string class_;
  /// Whether `tiling` will not change again.
  bool is_final_;
  std::shared_ptr<TuningSession> session_;
  Program next_;
  std::optional<Tiling> next_tiling_;
};

}  // namespace everygrad::webgpu
