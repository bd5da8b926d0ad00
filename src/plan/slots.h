#pragma once

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

/// Where a plan keeps its arrays. A slot is one buffer, which arrays that are not alive together take in turn.
struct Slots {
  /// The size of each slot. The first are the trace's inputs, in order.
  std::vector<uint64_t> bytes;
  /// The slot of each array that is stored, and none for the others.
  std::vector<int> of_array;
};

Slots assign_slots(const std::vector<backend::Kernel>& kernels, const std::vector<Entry>& arrays, size_t inputs,
                   const backend::Traits& traits);

/// Renumbers a kernel's buffers and parameters from zero, so that equal kernels in different plans are equal.
backend::Step bind(backend::Kernel kernel, const std::vector<Entry>& arrays, const Slots& slots);

}  // namespace everygrad::plan
