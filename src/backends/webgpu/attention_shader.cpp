// Chooses how an attention shader multiplies. The choice depends on the dtype, the size of a head and the GPU's
// features, and never on timing, so results do not vary from run to run.
#include <algorithm>

#include "backends/webgpu/attention_tiling.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

RegisterAttention register_tiling(const Attention& attention, const Features& features) {
  const int size = std::max(attention.key_size, attention.value_size);
  if (size > 32) {
    // Eight rows make the most of each read of workgroup memory, but a thread has no room for them with a large head.
    const int thread_rows = size <= 64 ? 8 : 4;
    for (const int block_rows : {64, 32}) {
      const RegisterAttention tiling{block_rows, 64, thread_rows};
      if (tiling.workgroup_bytes() <= features.max_workgroup_bytes) return tiling;
    }
  }
  // This fits WebGPU's default limits.
  return {64, 32, 4};
}

}  // namespace

Shader attention_shader(const Step& step, const Features& features, bool is_software) {
  const Kernel& kernel = step.kernel;
  AttentionPass pass(step, is_software);
  if (features.matrix_size > 0 && kernel.buffers[kernel.program[Attention::query].buffer].dtype == DType::float16) {
    const MatrixAttention tiling{features, 4, 32};
    if (tiling.fits(pass)) return tiling.shader(pass);
  }
  return register_tiling(*kernel.attention, features).shader(pass);
}

}  // namespace everygrad::webgpu
