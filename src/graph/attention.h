// Records the passes of fused attention, which backends/attention.h defines. The device must offer them: see
// `Traits::max_attention_size`.
#pragma once

#include <cstdint>

#include "graph/value.h"

namespace everygrad::graph {

struct AttentionSettings {
  /// Query i sees only the keys from i - before to i + after, inclusive. Neither is negative.
  int64_t before, after;
  double scale;
  double dropout_p;
  /// The key from which dropout draws.
  uint64_t random_key;
};

/// Each value is [batch, heads, length, features], and none is empty.
struct AttentionInputs {
  /// These have one dtype. The key and the value have equally many heads, which divide the query's.
  Value query, key, value;
  /// Null if there is no mask. It has four dimensions, and broadcasts to [batch, heads, queries, keys].
  const Value* mask;
  AttentionSettings settings;
};

struct AttentionResult {
  Value output;
  /// The gradients need this: float32 [batch, heads, queries, 1].
  Value logsumexp;
};

/// A gradient that was not asked for has no node.
struct AttentionGradients {
  Value query, key, value;
};

AttentionResult attention(const AttentionInputs& inputs);

AttentionGradients attention_gradients(const AttentionInputs& inputs, const AttentionResult& result,
                                       const Value& output_grad, bool needs_query, bool needs_key_or_value);

}  // namespace everygrad::graph
