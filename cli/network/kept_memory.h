#pragma once

#include <climits>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace everygrad::cli {

/// Every round frees and allocates several blocks of the model's size. glibc would hand each back to the system, and
/// faulting their pages in again costs as much as sending them.
inline void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
}

}  // namespace everygrad::cli
