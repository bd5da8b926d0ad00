// A backend holds buffers and runs plans. It knows nothing of ops or gradients, and it must run every Loop kernel.
//
// Writes, runs and reads take effect in the order of their calls, even if their futures become ready later.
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

/// The features and limits of a backend, which the planner keeps to.
struct Traits {
  /// The kernel forms that the backend runs besides Loop.
  bool gemm = false;
  bool rows = false;
  bool scatter = false;
  /// Whether a Gemm may have a single row, if it `is_thin`.
  bool thin_gemm = false;
  /// The largest `key_size` and `value_size` of an Attention kernel, or 0 if the backend has none.
  int64_t max_attention_size = 0;
  /// Limits on a Scatter: its number of indices, and that number times the size of its result. A larger scatter runs as
  /// several Loop kernels.
  int64_t max_scatter_count = INT64_MAX;
  int64_t max_scatter_pairs = INT64_MAX;
  /// Whether a kernel may store to a buffer that it loads, or to only a part of one.
  bool in_place = false;
  /// The size of the narrowest element that a kernel can address in a buffer.
  int min_element_bits = 32;
  /// Limits on one kernel. The planner needs at least five buffers and one store.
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
  uint64_t bytes(DType dtype, int64_t count, Quantization quantization = Quantization::none) const {
    if (quantization != Quantization::none) return 4 * static_cast<uint64_t>(quantized_words(quantization, count));
    return static_cast<uint64_t>(count) * dtype_info(storage_dtype(dtype)).bits / 8;
  }
};

/// One kernel of a plan, with the sources of its buffers and parameters. A slot is one of the plan's buffers.
struct Step {
  Kernel kernel;
  /// The slot of each of the kernel's buffers. No slot occurs twice.
  std::vector<int> slots;
  /// The position of each of the kernel's parameters among those of the run.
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
  /// The time, by `now`, at which the device was given the first step.
  double started = 0;
  /// The duration of each step. Empty if the device cannot measure it.
  std::vector<double> seconds;
};

/// The compiled steps of a plan.
class Executable {
 public:
  virtual ~Executable() = default;
  /// Whether compilation has succeeded. It may go on after `compile` has returned.
  virtual bool is_ready() const { return true; }
  /// Completes when `is_ready` becomes true, or fails with the compiler's error. Only one caller waits at a time.
  virtual Future<> prepare() { co_return; }
  /// Runs the steps in order. The buffers may be larger than the steps need. Each parameter holds the bits of a float
  /// or an integer. May throw std::bad_alloc before the first step; a later failure rejects the future. If `timings` is
  /// given, it is complete when the future is ready.
  virtual Future<> run(std::span<Buffer* const> slots, std::span<const uint32_t> params,
                       std::shared_ptr<Timings> timings) = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual DeviceKind kind() const = 0;
  virtual std::string name() const = 0;
  virtual Traits traits() const = 0;
  /// As `Device::features`.
  virtual std::vector<std::string> features() const { return {}; }
  /// Whether the GPU has reported that the device is lost.
  virtual bool is_lost() const { return false; }

  /// Returns null if there is no memory.
  virtual std::unique_ptr<Buffer> allocate(uint64_t bytes) = 0;
  /// Copies host elements of `dtype` to the start of `buffer`.
  virtual void write(Buffer& buffer, DType dtype, std::span<const std::byte> elements) = 0;
  /// Copies the first `count` elements to the host.
  virtual Future<std::vector<std::byte>> read(Buffer& buffer, DType dtype, int64_t count) = 0;

  /// The number of parts to split the reductions of a Loop or Gemm into. It must depend only on the kernel, or results
  /// would differ between machines that run the same code.
  virtual int64_t parts(const Kernel& /*kernel*/) const { return 1; }
  virtual std::unique_ptr<Executable> compile(std::vector<Step> steps) = 0;

  /// Blocks until some future of this backend becomes ready. Returns false if none is outstanding, or if the host
  /// cannot block.
  virtual bool wait() { return false; }
};

}  // namespace everygrad::backend
