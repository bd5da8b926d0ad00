// Estimates the memory that fine-tuning a language model takes, from its sizes alone, and chooses what fits.
#pragma once

#include "everygrad/tasks.h"

namespace everygrad::tasks {

inline constexpr int64_t kChatsPerBatch = 2;

/// Whether the layers must be run again in `backward`, because their activations for this many tokens would not fit.
bool needs_checkpoints(pretrained::Model& model, int64_t tokens, int64_t lora_rank);

}  // namespace everygrad::tasks
