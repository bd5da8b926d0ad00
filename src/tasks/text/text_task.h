// Causal language modelling: predicting each next token of a text, and generating text.
#pragma once

#include "tasks/task.h"

namespace everygrad::tasks {

inline constexpr std::string_view kTextGeneration = "text-generation";

}  // namespace everygrad::tasks
