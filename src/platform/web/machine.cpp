#include "platform/machine.h"

#include <algorithm>
#include <thread>

namespace everygrad::platform {

int usable_cores() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

// WebAssembly does not overcommit: an allocation that cannot be met fails.
uint64_t physical_memory() { return UINT64_MAX; }

}  // namespace everygrad::platform
