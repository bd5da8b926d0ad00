// Fused attention, as one kernel that never stores the scores (FlashAttention). A backend need not offer it.
//
// For each batch b, head h, query i and key j:
//
//   score[i, j]  = scale * dot(query[i], key[j]) + mask[i, j], or -infinity where i does not see j
//   logsumexp[i] = log(sum over j of exp(score[i, j])), or +infinity if every score is -infinity
//   weight[i, j] = exp(score[i, j] - logsumexp[i])
//   kept[i, j]   = dropout's factor: 0 or `keep_scale`, or 1 with no dropout
//   output[i]    = sum over j of weight[i, j] * kept[i, j] * value[j]
//
// The two gradient passes compute the weights again from `logsumexp`. With delta[i] = dot(output_grad[i], output[i]):
//
//   score_grad[i, j] = weight[i, j] * (kept[i, j] * dot(output_grad[i], value[j]) - delta[i])
//   query_grad[i]    = scale * sum over j of score_grad[i, j] * key[j]
//   key_grad[j]      = scale * sum over i of score_grad[i, j] * query[i]
//   value_grad[j]    = sum over i of weight[i, j] * kept[i, j] * output_grad[i]
//
// Sums are float32. A backend may round the weights and `score_grad` to the query's dtype before it multiplies them.
#pragma once

#include <cstdint>

namespace everygrad::backend {

/// Describes a kernel of the form `Form::attention`.
///
/// That kernel has no dimensions, and its program is not run: it only lists the operands, in the order of `Operand`. An
/// operand that the pass lacks is listed as a parameter, and ignored. Each load and store has four strides: batch,
/// head, position and feature. Only loads have offsets, and any two loads may share a buffer. Unlike other kernels,
/// this one rounds what it stores to the buffer's dtype.
struct Attention {
  enum class Pass : uint8_t {
    /// Stores `output` [batch, heads, queries, value_size], then the float32 `logsumexp` [batch, heads, queries, 1].
    forward,
    /// Stores `query_grad` [batch, heads, queries, key_size].
    query_gradient,
    /// Stores `key_grad` [batch, heads, keys, key_size], then `value_grad` [batch, heads, keys, value_size]. Both have
    /// all of the query's heads. A later kernel sums those that share a key head.
    key_value_gradient,
  };

  /// The positions of the operands in the kernel's program.
  enum Operand : uint8_t {
    /// These three and `output_grad` have one floating-point dtype, are not quantized, and have a feature stride of 1.
    query,
    key,
    value,
    /// [batch, heads, queries, keys], with any strides. It is a bool that is true where i may see j, or a float.
    mask,
    /// For the gradient passes.
    output_grad,
    /// For the gradient passes: float32 [batch, heads, queries, 2], which holds `logsumexp` and `delta`.
    statistics,
    /// A float parameter.
    scale,
    /// Dropout keeps a weight if `random_bits(position, random_key0, random_key1)` is greater than `drop_threshold` as
    /// an int32. `position` is row-major in [batch, heads, queries, keys], modulo 2^32.
    drop_threshold,
    keep_scale,
    random_key0,
    random_key1,
  };

  Pass pass = Pass::forward;
  /// No size is 0. Query head h reads the key and value head h / (heads / key_heads).
  int32_t batch = 1, heads = 1, key_heads = 1, queries = 1, keys = 1, key_size = 1, value_size = 1;
  /// Query i sees only the keys from i - before to i + after, inclusive. So causal attention has an `after` of 0. They
  /// are from 0 up to `queries` and `keys`, which limit nothing.
  int32_t before = 1, after = 1;
  bool has_mask = false;
  bool has_dropout = false;
};

}  // namespace everygrad::backend
