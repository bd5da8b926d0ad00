#pragma once

#include "backends/backend.h"

namespace everygrad::reference {

/// Opens the backend that evaluates Loop kernels in the simplest possible way. The other backends are tested against
/// it.
std::unique_ptr<backend::Backend> open();

}  // namespace everygrad::reference
