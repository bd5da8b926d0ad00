// The SIMD loops that attention runs between its matrix products. Each works in place on the `count` keys that one
// query sees within a block, and may write up to a vector past them.
#pragma once

#include <cstdint>

namespace everygrad::cpu {

/// The loops that make weights or their gradients also put this many zeros before and after them. A matrix product can
/// then take several neighbouring queries at once, although each sees slightly different keys.
inline constexpr int kZeroMargin = 8;

/// Dropout's parameters, as backends/attention.h describes them.
struct Dropout {
  int32_t threshold;
  float keep_scale;
  uint32_t key0, key1;
};

struct AttentionRows {
  /// Multiplies `dots` by `scale`, and applies `mask`, whose words are bools or the bits of floats.
  void (*mask)(float* dots, int count, float scale, const uint32_t* mask, bool is_bool);
  /// Raises `peak` to the largest score, where a score is `scale` times one of `dots`. Then it replaces each dot by
  /// exp(score - peak), and returns the sum of those.
  float (*weigh)(float* dots, int count, float scale, float& peak);
  /// Replaces `dots` by the weights, and the weights' gradients in `grads` by those of the scores.
  void (*differentiate)(float* dots, float* grads, int count, float scale, float logsumexp, float delta);
  /// Multiplies `values` by dropout's factors. The first of them is drawn for `position`.
  void (*drop)(float* values, int count, const Dropout& dropout, uint32_t position);
  void (*scale)(float* values, int count, float factor);
};

}  // namespace everygrad::cpu
