#pragma once

#include "graph/value.h"

namespace everygrad::graph {

/// Returns the same values, row-major. The kernel that computes `value` stores it, and is not fused into a kernel that
/// reads the result. A running sum of large arrays needs this. Its additions would otherwise become one kernel, and
/// every term would stay in memory until the last was known. The barrier itself fuses into its readers.
Value fusion_barrier(const Value& value);

}  // namespace everygrad::graph
