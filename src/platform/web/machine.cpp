#include "platform/machine.h"

#include <algorithm>
#include <thread>

namespace everygrad::platform {

int usable_cores() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

// WebAssembly does not overcommit: an allocation that cannot be met fails.
uint64_t physical_memory() { return UINT64_MAX; }

// The builds may grow to all that 32 bits address.
uint64_t usable_memory() { return uint64_t{1} << 32; }

}  // namespace everygrad::platform
