#pragma once

#include "everygrad/distributed/coordinator.h"

namespace everygrad::distributed {

/// The options with their job's recipe and their defaults. Throws if they do not go together.
CoordinatorOptions completed(CoordinatorOptions options);

}  // namespace everygrad::distributed
