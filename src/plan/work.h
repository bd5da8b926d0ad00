// What the profiler says of a kernel, besides its time.
#pragma once

#include <string>
#include <vector>

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

struct Work {
  /// Its form and sizes.
  std::string label;
  double flops = 0;
  double bytes = 0;
  /// Arrays, by their numbers in the trace.
  std::vector<int> loaded, stored;
};

/// For a kernel that is not yet bound.
Work work_of(const backend::Kernel& kernel, const std::vector<Entry>& arrays, const backend::Traits& traits);

/// For each kernel of a plan, the ops of `trace` that it computes. Traces that share a plan may differ in these.
std::vector<std::string> name_kernels(const std::vector<Work>& works, const Trace& trace);

}  // namespace everygrad::plan
