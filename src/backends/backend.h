// A backend holds buffers and runs plans. It knows nothing of ops or gradients, and has no way to decline a Loop.
//
// Writes, runs and reads take effect in the order of their calls, though the futures may be ready only later.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backends/kernel.h"
#include "everygrad/device.h"
#include "everygrad/future.h"

namespace everygrad::backend {

/// What the planner may ask of a backend.
struct Traits {
  /// The forms that it runs besides Loop.
  bool gemm = false;
  bool rows = false;
  bool scatter = false;
  /// Limits on a Scatter: its count, and that times the size of its result. A larger one runs as passes of Loop.
  int64_t max_scatter_count = INT64_MAX;
  int64_t max_scatter_pairs = INT64_MAX;
  /// Whether a kernel may store to a buffer that it loads, or to only a part of one.
  bool in_place = false;
  /// The size of the narrowest element that a kernel can address in a buffer.
  int min_element_bits = 32;
  /// Limits on one kernel. The planner needs five buffers and one store.
  size_t max_buffers = 32;
  size_t max_stores = 8;
  uint64_t max_buffer_bytes = UINT64_MAX;
  /// The most bytes that all buffers together may take.
  uint64_t memory = UINT64_MAX;

  /// How a buffer holds elements of `dtype`. A dtype that is too narrow to address is widened to its compute dtype.
  DType storage_dtype(DType dtype) const {
    return dtype_info(dtype).bits >= min_element_bits ? dtype : compute_dtype(dtype);
  }
  /// The size of a buffer for `count` elements of `dtype`.
  uint64_t bytes(DType dtype, int64_t count) const {
    return static_cast<uint64_t>(count) * dtype_info(storage_dtype(dtype)).bits / 8;
  }
};

/// A kernel, with where its buffers and parameters come from.
struct Step {
  Kernel kernel;
  /// For each of the kernel's buffers, a different slot of the plan.
  std::vector<int> slots;
  /// For each of the kernel's parameters, a parameter of the run.
  std::vector<int> params;
};

class Buffer : public std::enable_shared_from_this<Buffer> {
 public:
  virtual ~Buffer() = default;
  /// False once a GPU has reported, some time after `allocate`, that it had no memory for it.
  virtual bool is_usable() const { return true; }
};

/// How long one run of a plan took.
struct Timings {
  /// The `now` at which the device was given the first step.
  double started = 0;
  /// For each step; or none, where the device cannot tell.
  std::vector<double> seconds;
};

/// A plan's steps, compiled.
class Executable {
 public:
  virtual ~Executable() = default;
  /// Whether compiling, which may go on after `compile` has returned, has ended well.
  virtual bool is_ready() const { return true; }
  /// Ready once `is_ready`, or with the compiler's error. Only one caller waits at a time.
  virtual Future<> prepare() { co_return; }
  /// Runs the steps in order, on buffers that may be larger than they need. Parameters are the bits of reals and
  /// integers. It may throw std::bad_alloc before the first step; later failures reject the future. If there are
  /// `timings`, they are complete when the future is ready.
  virtual Future<> run(std::span<Buffer* const> slots, std::span<const uint32_t> params,
                       std::shared_ptr<Timings> timings) = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual DeviceKind kind() const = 0;
  virtual std::string name() const = 0;
  virtual Traits traits() const = 0;
  /// Whether the GPU is known to have gone away.
  virtual bool is_lost() const { return false; }

  /// Null when there is no memory.
  virtual std::unique_ptr<Buffer> allocate(uint64_t bytes) = 0;
  /// Copies host elements of `dtype` to the start of `buffer`.
  virtual void write(Buffer& buffer, DType dtype, std::span<const std::byte> elements) = 0;
  /// Copies the first `count` elements to the host.
  virtual Future<std::vector<std::byte>> read(Buffer& buffer, DType dtype, int64_t count) = 0;

  /// Into how many parts to split the reductions of a Loop or Gemm. It must depend on the kernel alone, or results
  /// would differ between machines that run the same code.
  virtual int64_t parts(const Kernel& /*kernel*/) const { return 1; }
  virtual std::unique_ptr<Executable> compile(std::vector<Step> steps) = 0;

  /// Blocks until some future of this backend has become ready. False if none is outstanding, or if the host cannot
  /// block.
  virtual bool wait() { return false; }
};

}  // namespace everygrad::backend
