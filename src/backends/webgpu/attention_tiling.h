// The two ways in which an attention shader multiplies, and the sizes of their blocks. attention_pass.h has the terms.
#pragma once

#include <cstdint>

#include "backends/webgpu/attention_pass.h"

namespace everygrad::webgpu {

/// Multiplies in float32, with the sums in each thread's registers. This serves every dtype and every GPU.
struct RegisterAttention {
  int block_rows, block_columns;
  /// A thread has this many rows, 4 or 8, by four columns.
  int thread_rows;

  int64_t workgroup_bytes() const;
  Shader shader(AttentionPass& pass) const;
};

/// Multiplies float16s on tensor cores. Each subgroup has as many rows as a subgroup matrix.
struct MatrixAttention {
  Features features;
  int subgroups, block_columns;

  /// Whether the GPU has room for the shader, and its threads can share a block evenly.
  bool fits(const AttentionPass& pass) const;
  Shader shader(AttentionPass& pass) const;
};

}  // namespace everygrad::webgpu
