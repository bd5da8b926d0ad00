// Seeded random graphs, made of the patterns that the planner fuses and of whatever may get in its way.
#pragma once

#include <array>

#include "support/backends.h"
#include "support/fixtures.h"

namespace everygrad::testing {

/// Two cases with one structure, but other values, scalars and slice offsets. Their "outputs" and "grads" hold only
/// tensor numbers. A graph of fewer `steps` is the beginning of one of more.
std::array<Json, 2> random_graph(uint32_t seed, int steps);

/// While it lives, ops run one by one on the reference device, with nothing fused.
class Oracle {
 public:
  Oracle() { set_debug_mode(true); }
  ~Oracle() { set_debug_mode(false); }
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;

 private:
  DefaultDevice use_{shared_device("reference")};
};

/// The tolerance for a random graph's results. Rounding errors pile up in it, but a planner's faults are gross.
inline constexpr double kGraphTolerance = 2e-4;

}  // namespace everygrad::testing
