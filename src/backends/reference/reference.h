#pragma once

#include "backends/backend.h"

namespace everygrad::reference {

/// The meaning of a Loop kernel, written as plainly as can be. The other backends are tested against it.
std::unique_ptr<backend::Backend> open();

}  // namespace everygrad::reference
