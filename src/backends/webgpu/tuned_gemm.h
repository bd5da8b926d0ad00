// One step's part in tuning: which tiling it runs now, and which it is compiling.
#pragma once

#include "backends/webgpu/gpu.h"

namespace everygrad::webgpu {

/// A pipeline, and the workgroups that it needs.
struct Program {
  std::shared_ptr<Pipeline> pipeline;
  int64_t workgroups = 0;
};

/// A timed dispatch, waiting for its time.
struct Trial {
  std::shared_ptr<TuningSession> session;
  Tiling tiling;
};

/// Leads one Gemm from its default tiling to the winner of its class, holding the contest if no other does.
class TunedGemm {
 public:
  TunedGemm(Gpu& gpu, const backend::Kernel& kernel);

  /// Moves `program` on to another tiling if one is wanted and has compiled. Gives the trial, if this run is one.
  std::optional<Trial> advance(Gpu& gpu, Program& program);
  /// Starts to compile the tiling that `advance` wanted. That holds up the host, so it is done while the GPU is busy.
  void compile_next(Gpu& gpu, const backend::Step& step);

  Tiling tiling;

 private:
  bool switch_to(const Tiling& wanted, Program& program);

  std::vector<Tiling> tilings_;
  std::string class_;
  bool is_final_;
  std::shared_ptr<TuningSession> session_;
  Program next_;
  std::optional<Tiling> next_tiling_;
};

}  // namespace everygrad::webgpu
