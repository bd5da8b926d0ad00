#pragma once

#include "backends/kernel.h"

namespace everygrad::backend {

/// Whether more of the kernel's elements lie adjacent in memory across its rows than along them.
bool reduces_by_columns(const Kernel& kernel);

}  // namespace everygrad::backend
