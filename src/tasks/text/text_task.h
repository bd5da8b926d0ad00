// Causal language modelling: predicting each next token of a text, and generating text.
#pragma once

#include "tasks/job.h"

namespace everygrad::tasks {

inline constexpr std::string_view kTextGeneration = "text-generation";

/// Throws if a text is a file of chats, which would be learnt as raw JSON.
void check_not_chats(std::string_view text);

/// A language model like `base`, without its weights.
Spec spec_of_base(const Pipeline& base);
/// As `TaskType::read_description`, for a text or for chats.
Spec described_text(const io::Json& description, const std::optional<Pipeline>& base);

/// Gives a job AdamW, with a warm-up and a cosine decay.
void make_language_optimizer(Job::Impl& job, double default_lr);

}  // namespace everygrad::tasks
