// Sampling a token from logits. It runs on the host, which has to read each token anyway and sorts a vocabulary faster
// than a GPU does.
#pragma once

#include <span>

#include "everygrad/models.h"

namespace everygrad::models {

/// Throws if the temperature, top_k or top_p is out of range.
void check_sampling(const GenerateOptions& options);
/// Draws one token, with the default generator.
int64_t sample(std::span<const float> logits, const GenerateOptions& options);

}  // namespace everygrad::models
