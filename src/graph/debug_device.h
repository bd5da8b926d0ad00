// Devices for testing the planner and the backends against each other.
#pragma once

#include "everygrad/device.h"

namespace everygrad::graph {

/// Opens a device that runs only Loop kernels, one element at a time, and sums in double precision.
Device open_reference_device();

struct Restrictions {
  /// Run every node as a kernel of its own.
  bool unfused = false;
  /// Lower Gemm, Rows and Scatter to Loop.
  bool loop_only = false;
  /// Refuse larger buffers, as a GPU does.
  uint64_t max_buffer_bytes = UINT64_MAX;
};

/// Opens a new, unshared device whose planner leaves out the given optimisations. It blocks, as `Device::open` does.
Device open_restricted_device(const DeviceOptions& options, const Restrictions& restrictions);

}  // namespace everygrad::graph
