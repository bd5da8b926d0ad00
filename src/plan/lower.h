#pragma once

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

/// The kernel that computes one entry. Until `bind`, buffers and parameters go by their numbers in the trace.
backend::Kernel lower(const Trace& trace, int entry, const backend::Traits& traits);

/// Adds an instruction to a kernel's program, and gives its number.
int append(backend::Kernel& kernel, backend::Instruction instruction);

}  // namespace everygrad::plan
