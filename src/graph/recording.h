// What an engine records while a profiler is on.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "backends/backend.h"
#include "plan/work.h"

namespace everygrad::graph {

/// One run of a plan. Its times come from `now`.
struct RecordedRun {
  /// When the host began to look up the plan, and when the plan was found or built.
  double asked, planned;
  bool was_cached;
  std::vector<plan::Work> works;
  std::vector<std::string> names;
  std::shared_ptr<backend::Timings> timings;
};

struct Recording {
  double began = 0, ended = 0;
  std::vector<RecordedRun> runs;
};

}  // namespace everygrad::graph
