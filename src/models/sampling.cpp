#include "models/sampling.h"

#include <cmath>

#include "autograd/variable.h"
#include "base/check.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "graph/primitives.h"

namespace everygrad::models {
namespace {

/// Keeps the fewest of each row's largest `weights` whose `sizes` add up to `needed` [N, 1], and any that tie with the
/// least of those. The others become 0. Sorting a vocabulary is slow on a GPU, so this searches for the threshold.
Tensor keep_largest(const Tensor& weights, const Tensor& sizes, const Tensor& needed) {
  // A weight is from 0 to 1. The bits of such floats are ordered as the floats are, and only the low 30 are used.
  const Tensor bits = autograd::wrap(graph::map(graph::ScalarOp::to_bits, {autograd::value_of(weights)}));
  const Tensor digits = arange(3, {.device = weights.device()}) + 1;
  Tensor threshold = zeros({weights.size(0), 1}, {DType::int32, weights.device()});
  for (int32_t place = 1 << 28; place > 0; place >>= 2) {
    const Tensor candidates = (threshold + digits * place).unsqueeze(2);  // [N, 3, 1]
    const Tensor kept = where(bits.unsqueeze(1).ge(candidates), sizes.unsqueeze(1), 0).sum(2);
    threshold = threshold + kept.ge(needed).sum(1, true) * place;
  }
  return where(bits.ge(threshold), weights, 0);
}

Tensor draw(Tensor weights, const Sampling& sampling) {
  if (sampling.top_k && *sampling.top_k < weights.size(1)) {
    weights = keep_largest(weights, weights.new_ones({1, 1}), weights.new_full({1, 1}, *sampling.top_k));
  }
  if (sampling.top_p < 1) weights = keep_largest(weights, weights, weights.sum(1, true) * sampling.top_p);
  return multinomial(weights, 1).squeeze(1);
}

}  // namespace

void check_sampling(const Sampling& sampling) {
  const Call call("generate");
  check(sampling.temperature >= 0, "temperature must not be negative: ", sampling.temperature);
  check(sampling.top_k.value_or(1) > 0, "top_k must be positive: ", sampling.top_k.value_or(1));
  check(sampling.top_p > 0 && sampling.top_p <= 1, "top_p must be above 0, and at most 1: ", sampling.top_p);
  check(sampling.repetition_penalty > 0, "repetition_penalty must be positive: ", sampling.repetition_penalty);
}

Tensor sample(const Tensor& logits, const Tensor& is_seen, const Sampling& sampling) {
  Tensor scores = logits.to(DType::float32);
  if (const double penalty = sampling.repetition_penalty; penalty != 1) {
    scores = where(is_seen, where(scores.lt(0), scores * penalty, scores / penalty), scores);
  }
  const Tensor peak = scores.amax(1, true);
  // A smaller temperature would be 0 in float32.
  constexpr double kLeastTemperature = 1e-30;
  const Tensor tokens = sampling.temperature < kLeastTemperature
                            ? scores.argmax(1)
                            : draw(where(peak.isfinite(), ((scores - peak) / sampling.temperature).exp(), 1), sampling);
  return where(peak.isnan().squeeze(1), kGaveNan, where(peak.isinf().squeeze(1), kGaveInfinity, tokens));
}

}  // namespace everygrad::models
