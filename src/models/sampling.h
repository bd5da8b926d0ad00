// Chooses the next token of each row on the device, so that the host reads one number for a row, and not its logits.
#pragma once

#include <optional>

#include "everygrad/tensor.h"

namespace everygrad::models {

/// The first three are as in `GenerateOptions`.
struct Sampling {
  double temperature = 1;
  std::optional<int64_t> top_k = {};
  double top_p = 1;
  /// Divides the positive logit of a token that is already in the text, and multiplies a negative one.
  double repetition_penalty = 1;
};

/// In place of a token, these say that a row's largest logit was not finite.
inline constexpr int32_t kGaveNan = -1, kGaveInfinity = -2;

/// Throws if a setting is out of range.
void check_sampling(const Sampling& sampling);
/// Draws int32 tokens [N] from `logits` [N, vocabulary], with the default generator. `is_seen` is a bool of that shape,
/// which only a repetition penalty needs.
Tensor sample(const Tensor& logits, const Tensor& is_seen, const Sampling& sampling);

}  // namespace everygrad::models
