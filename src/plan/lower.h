#pragma once

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

/// Returns the kernel for the operation that starts at `entry`. Until `bind`, its buffers and parameters keep their
/// numbers from the trace.
backend::Kernel lower(const Trace& trace, int entry, const backend::Traits& traits);

/// Appends an instruction to a kernel's program, and returns its position.
int append(backend::Kernel& kernel, backend::Instruction instruction);

}  // namespace everygrad::plan
