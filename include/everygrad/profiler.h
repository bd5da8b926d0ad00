// Where a step's time goes, kernel by kernel.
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
  /// The ops that were fused into it, such as "conv2d + relu". A gradient is "conv2d.backward".
  std::string name;
  /// Its form and sizes, such as "gemm 128x256x784". This is for people to read, and may change.
  std::string kernel;
  /// Since the profiler started. A GPU gives only durations, so its kernels are laid end to end from their submit.
  double start_ms = 0;
  /// None where the device has no timestamps.
  std::optional<double> ms;
  /// The arithmetic that its definition takes. A kernel that skips some, as Winograd's does, can seem to beat the peak.
  double flops = 0;
  /// What it reads and writes, with each element counted once.
  double bytes = 0;
};

/// Records the kernels that one device runs from now until `stop`. A device has one profiler at a time.
class Profiler {
 public:
  /// With no device, the default one. Work that was recorded earlier is started first, and left out.
  explicit Profiler(const std::optional<Device>& device = {});

  /// Computes every live tensor on the device, and ends the recording. Ready once the times are known.
  Future<> stop();

  /// In the order in which they ran. This and the two below need `stop` to have finished.
  std::vector<KernelEvent> kernels() const;
  /// A line for each name and kernel, the slowest first: time, share, calls, FLOP/s and bytes.
  std::string table(int64_t row_limit = 30) const;
  /// JSON for chrome://tracing and Perfetto, with the kernels on one track and the host's planning on another.
  std::string chrome_trace() const;

 private:
  Device device_;
  std::shared_ptr<graph::Recording> recording_;
};

}  // namespace everygrad
