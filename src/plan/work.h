// The labels and costs that the profiler shows for each kernel.
#pragma once

#include <string>
#include <vector>

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

struct Work {
  /// The kernel's form and sizes.
  std::string label;
  double flops = 0;
  double bytes = 0;
  /// The arrays that the kernel reads and writes, by their numbers in the trace.
  std::vector<int> loaded, stored;
};

/// Describes a kernel. Call it before `bind`.
Work work_of(const backend::Kernel& kernel, const std::vector<Entry>& arrays, const backend::Traits& traits);

/// Names each kernel of a plan by the ops of `trace` that it computes. Traces that share a plan may give different
/// names.
std::vector<std::string> name_kernels(const std::vector<Work>& works, const Trace& trace);

}  // namespace everygrad::plan
