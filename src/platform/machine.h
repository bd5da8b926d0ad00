// The processors and the memory that this process can use. Every build has these, including the browser's.
#pragma once

#include <cstdint>

namespace everygrad::platform {

/// The number of cores that the process may run on, or its quota of CPU time (as in a container) if that is less.
/// At least 1.
int usable_cores();

/// The machine's physical memory in bytes, or UINT64_MAX if it is unknown. A system that overcommits memory grants
/// allocations beyond this size, and later kills the process.
uint64_t physical_memory();

/// The most bytes that this process can hold: the physical memory, or any lower limit of its container or address
/// space.
uint64_t usable_memory();

}  // namespace everygrad::platform
