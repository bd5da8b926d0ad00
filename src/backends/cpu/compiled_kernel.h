// The interface between the CPU backend and its implementations of each form of kernel. A kernel is compiled once for
// each plan, which chooses its block sizes and SIMD loops, and then runs at every step.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "backends/cpu/simd.h"
#include "backends/cpu/thread_pool.h"
#include "backends/kernel.h"

namespace everygrad::cpu {

/// The most buffers that a kernel may have.
inline constexpr size_t kMaxBuffers = 24;

/// Working memory, in bytes.
struct ScratchSize {
  size_t per_thread = 0;
  size_t shared = 0;
};

/// The arguments of one run of a compiled kernel.
struct Launch {
  std::span<std::byte* const> buffers;
  std::span<const Word> params;
  ThreadPool& pool;
  std::byte* shared_scratch;
  std::span<std::byte* const> thread_scratch;
  /// Memory that keeps packed weights from one kernel to the next; see repeated_weights.h.
  std::byte* packed_weights = nullptr;

  /// The value of the parameter that holds an address's offset, or 0 for `kNone`.
  int32_t offset(int param) const { return param == backend::kNone ? 0 : static_cast<int32_t>(params[param]); }
};

class CompiledKernel {
 public:
  virtual ~CompiledKernel() = default;
  virtual ScratchSize scratch() const = 0;
  virtual void run(const Launch& launch) const = 0;

  /// The bytes that a GEMM's whole right operand takes once it is packed, or 0 if the kernel cannot use such a copy.
  virtual size_t packed_weight_bytes() const { return 0; }
  /// Makes the kernel use a copy at `offset` in `Launch::packed_weights`. With `packs`, it first makes that copy.
  virtual void use_packed_weight(size_t /*offset*/, bool /*packs*/) {}
};

/// For Loop and Rows.
std::unique_ptr<CompiledKernel> compile_loop(const Simd& simd, const backend::Kernel& kernel, int threads);
/// Into how many parts to split the reductions; see `Backend::parts`.
int64_t loop_parts(const backend::Kernel& kernel);

std::unique_ptr<CompiledKernel> compile_gemm(const Simd& simd, const backend::Kernel& kernel, int threads);
int64_t gemm_parts(const backend::Kernel& kernel);
/// For a Gemm that `is_thin`.
std::unique_ptr<CompiledKernel> compile_thin_gemm(const Simd& simd, const backend::Kernel& kernel, int threads);

std::unique_ptr<CompiledKernel> compile_scatter(const backend::Kernel& kernel);

/// Hands out 64-byte aligned pieces of scratch memory. Given a null pointer, it only measures how much is needed.
class BumpAllocator {
 public:
  explicit BumpAllocator(std::byte* memory) : memory_(memory) {}

  template <class T>
  T* take(size_t count) {
    const size_t at = std::exchange(used_, (used_ + count * sizeof(T) + 63) / 64 * 64);
    return memory_ == nullptr ? nullptr : reinterpret_cast<T*>(memory_ + at);
  }
  size_t used() const { return used_; }

 private:
  std::byte* memory_;
  size_t used_ = 0;
};

}  // namespace everygrad::cpu
