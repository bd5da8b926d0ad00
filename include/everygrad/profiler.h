// A profiler that reports the time spent in each kernel.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "everygrad/device.h"

namespace everygrad {

namespace graph {
struct Recording;
}

/// One run of one kernel.
struct KernelEvent {
  /// The ops fused into the kernel, such as "conv2d + relu". A gradient appears as "conv2d.backward".
  std::string name;
  /// The kernel's type and sizes, such as "gemm 128x256x784". For display only: the format may change.
  std::string kernel;
  /// The time since the profiler started. A GPU reports only durations, so its kernels are shown back to back from the
  /// moment they were submitted.
  double start_ms = 0;
  /// The duration. Unset if the device does not support timestamps.
  std::optional<double> ms;
  /// The nominal operation count. A kernel that needs fewer operations, such as Winograd, can appear to exceed peak
  /// FLOP/s.
  double flops = 0;
  /// Bytes read and written, counting each element once.
  double bytes = 0;
};

/// Records the kernels that one device runs from now until `stop`. A device has one profiler at a time.
class Profiler {
 public:
  /// Starts profiling `device`, or the default device. Ops that are already pending are started first and not profiled.
  explicit Profiler(const std::optional<Device>& device = {});

  /// Computes every live tensor on the device, and stops recording. The future is ready once the timings are known.
  Future<> stop();

  /// Returns the kernels in the order in which they ran. Wait for `stop` before calling this, `table` or
  /// `chrome_trace`.
  std::vector<KernelEvent> kernels() const;
  /// Returns a table of time, share, calls, FLOP/s and bytes, with one row per name and kernel, slowest first.
  std::string table(int64_t row_limit = 30) const;
  /// Returns JSON for chrome://tracing and Perfetto, with one track for kernels and one for planning on the host.
  std::string chrome_trace() const;

 private:
  Device device_;
  std::shared_ptr<graph::Recording> recording_;
};

}  // namespace everygrad
