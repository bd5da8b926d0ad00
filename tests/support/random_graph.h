// Seeded random graphs, built from the patterns that the planner fuses and from ops that can obstruct fusion.
#pragma once

#include <array>

#include "support/backends.h"
#include "support/fixtures.h"

namespace everygrad::testing {

/// Returns two cases with the same structure but different values, scalars and slice offsets. Their "outputs" and
/// "grads" hold only tensor ids. For a given seed, a graph with fewer `steps` is a prefix of one with more.
std::array<Json, 2> random_graph(uint32_t seed, int steps);

/// Runs ops one at a time and unfused on the reference device, until this object goes out of scope.
class Oracle {
 public:
  Oracle() { set_debug_mode(true); }
  ~Oracle() { set_debug_mode(false); }
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;

 private:
  DefaultDevice use_{shared_device("reference")};
};

/// The tolerance for a random graph's results. Rounding errors accumulate, but planner bugs cause far larger errors.
inline constexpr double kGraphTolerance = 2e-4;

}  // namespace everygrad::testing
