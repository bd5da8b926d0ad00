#pragma once

#include "backends/kernel.h"

namespace everygrad::backend {

/// Whether every reduction is over integers. Those do not round, so their terms may be added in any order.
bool reduces_only_integers(const Kernel& kernel);

/// Whether memory is more often contiguous across the kernel's rows than along them. If so, a backend should reduce
/// several rows side by side.
bool reduces_by_columns(const Kernel& kernel);

}  // namespace everygrad::backend
