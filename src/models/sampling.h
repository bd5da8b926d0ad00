// Choosing a token. It is done on the host, which has to see each token anyway, and sorts a vocabulary faster.
#pragma once

#include <span>

#include "everygrad/models.h"

namespace everygrad::models {

void check_sampling(const GenerateOptions& options);
/// Draws one token, with the default generator.
int64_t sample(std::span<const float> logits, const GenerateOptions& options);

}  // namespace everygrad::models
