// Scatter kernels on the CPU. Each task owns some strips of the result's columns, and applies the updates to them in
// order. So it needs no atomics, and every run gives the same sums.
#include <algorithm>

#include "backends/cpu/compiled_kernel.h"
#include "base/integers.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

class CompiledScatter : public CompiledKernel {
 public:
  explicit CompiledScatter(Kernel kernel) : kernel_(std::move(kernel)) {}

  ScratchSize scratch() const override { return {}; }

  void run(const Launch& launch) const override {
    const int64_t strips = kernel_.dims[0].size * ceil_div(kernel_.dims[2].size, kStripColumns);
    const Binding& result = kernel_.buffers[kernel_.stores[0].buffer];
    const int64_t work = kernel_.rows() + (kernel_.stores[0].is_patch() ? 0 : result.size);
    const int64_t tasks = std::clamp<int64_t>(work / kMinTaskWork, 1, std::min<int64_t>(strips, 256));
    const auto scatter_strip = strip_function(result.dtype);
    launch.pool.run(static_cast<int>(tasks), [&](int task, int /*thread*/) {
      for (int64_t strip = strips * task / tasks; strip < strips * (task + 1) / tasks; ++strip)
        (this->*scatter_strip)(launch, strip);
    });
  }

 private:
  static constexpr int64_t kStripColumns = 64;
  static constexpr int64_t kMinTaskWork = 32768;

  using StripFunction = void (CompiledScatter::*)(const Launch&, int64_t) const;

  /// Only a patch has 16-bit floats. It adds nothing, so it can move their bits.
  static StripFunction strip_function(DType dtype) {
    if (dtype == DType::float32) return &CompiledScatter::scatter_strip<float>;
    if (dtype == DType::int32) return &CompiledScatter::scatter_strip<Word>;
    return is_half(dtype) ? &CompiledScatter::scatter_strip<uint16_t> : &CompiledScatter::scatter_strip<uint8_t>;
  }

  template <class T>
  void scatter_strip(const Launch& launch, int64_t strip) const {
    const int64_t inner = kernel_.dims[2].size, strips_per_row = ceil_div(inner, kStripColumns);
    const int64_t outer = strip / strips_per_row, first = strip % strips_per_row * kStripColumns;
    const int64_t width = std::min(kStripColumns, inner - first);
    const auto start = [&](const Affine& address) {
      return launch.offset(address.offset) + outer * address.strides[0] + first * address.strides[2];
    };
    const Store& store = kernel_.stores[0];
    const Affine &update_at = kernel_.program[0].address, &index_at = kernel_.program[1].address;
    T* out = reinterpret_cast<T*>(launch.buffers[store.buffer]) + start(store.address);
    const T* updates = reinterpret_cast<const T*>(launch.buffers[kernel_.program[0].buffer]) + start(update_at);
    const int32_t* indices =
        reinterpret_cast<const int32_t*>(launch.buffers[kernel_.program[1].buffer]) + start(index_at);
    const int64_t update_step = update_at.strides[2], index_step = index_at.strides[2];
    const auto row = [&](int32_t index) { return out + std::clamp<int64_t>(index, 0, store.lookup.limit - 1) * inner; };

    const bool patches = store.is_patch();
    for (int32_t index = 0; !patches && index < store.lookup.limit; ++index) std::fill_n(row(index), width, T{0});
    for (int64_t k = 0; k < kernel_.dims[1].size;
         ++k, updates += update_at.strides[1], indices += index_at.strides[1]) {
      if (patches) {
        for (int64_t i = 0; i < width; ++i) row(indices[i * index_step])[i] = updates[i * update_step];
      } else if (index_step == 0 && update_step == 1) {
        T* target = row(*indices);
        for (int64_t i = 0; i < width; ++i) target[i] += updates[i];
      } else {
        for (int64_t i = 0; i < width; ++i) row(indices[i * index_step])[i] += updates[i * update_step];
      }
    }
  }

  Kernel kernel_;
};

}  // namespace

std::unique_ptr<CompiledKernel> compile_scatter(const Kernel& kernel) {
  return std::make_unique<CompiledScatter>(kernel);
}

}  // namespace everygrad::cpu
