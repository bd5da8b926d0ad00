// Rewrites that are applied to kernels after fusion.
#pragma once

#include "backends/backend.h"
#include "plan/trace.h"

namespace everygrad::plan {

/// Splits a kernel's reductions into `parts`, whose results go to new entries of `arrays`. Returns the kernel that
/// combines them and runs the epilogue.
backend::Kernel split(backend::Kernel& kernel, int64_t parts, std::vector<Entry>& arrays);

/// A patch overwrites its base. Where the base is still needed, this gives the patch a copy, as a new entry of
/// `arrays`.
void copy_shared_bases(std::vector<backend::Kernel>& kernels, std::vector<Entry>& arrays);

}  // namespace everygrad::plan
