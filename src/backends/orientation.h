#pragma once

#include "backends/kernel.h"

namespace everygrad::backend {

/// Whether no reduction rounds, so that the order of its terms is free.
bool reduces_only_integers(const Kernel& kernel);

/// Whether more of the kernel's elements lie adjacent in memory across its rows than along them.
bool reduces_by_columns(const Kernel& kernel);

}  // namespace everygrad::backend
