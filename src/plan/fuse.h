#pragma once

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

/// Returns the kernels that compute the trace's live entries, in the order in which to run them. Unless fusion is
/// `enabled`, each operation is a kernel of its own.
std::vector<backend::Kernel> fuse(const Trace& trace, const backend::Traits& traits, bool enabled);

}  // namespace everygrad::plan
