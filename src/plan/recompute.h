// Saves memory by computing a large array twice, where that is cheap: once for its early readers, and once for its late
// ones. A norm's result is such an array, since backward needs both it and the input that it is computed from.
#pragma once

#include "plan/trace.h"

namespace everygrad::plan {

struct ExpandedTrace {
  /// The entries refer to the parameters of the original trace.
  Trace trace;
  /// For each entry, the entry of the original trace that it is or repeats.
  std::vector<int> origins;
};

ExpandedTrace recompute_late(const Trace& trace);

}  // namespace everygrad::plan
