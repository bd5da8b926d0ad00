#pragma once

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

/// Assigns a plan's arrays to slots. A slot is one buffer, which is shared by arrays whose lifetimes do not overlap.
struct Slots {
  /// The size of each slot. The first slots hold the trace's inputs, in order.
  std::vector<uint64_t> bytes;
  /// The slot of each array, or `kNone` for an array that is never stored.
  std::vector<int> of_array;
};

Slots assign_slots(const std::vector<backend::Kernel>& kernels, const std::vector<Entry>& arrays, size_t inputs,
                   const backend::Traits& traits);

/// Renumbers a kernel's buffers and parameters from zero, so that equal kernels in different plans are equal.
backend::Step bind(backend::Kernel kernel, const std::vector<Entry>& arrays, const Slots& slots);

}  // namespace everygrad::plan
