// Chats as a language model learns from them.
#pragma once

#include "tasks/task.h"

namespace everygrad::tasks {

struct ChatExamples {
  /// A batch is {tokens, targets}, both [N, T]. A target is the next token if the assistant wrote that, and otherwise
  /// -100. For pairs both are [N, 2, T], with the chosen answer first.
  Examples examples;
  /// The index of each among the chats.
  Indices chats;
  std::string fingerprint;
};

/// Applies the tokenizer's chat template, and cuts each chat to `data.context` tokens.
ChatExamples chat_examples(const io::Tokenizer& tokenizer, const TaskData& data, Notes& notes);

/// The loss of direct preference optimization (Rafailov et al., 2023), for a batch of pairs. The reference model is the
/// network without its adapters.
train::StepOutput preference_loss(const Network& network, const data::Batch& batch);

}  // namespace everygrad::tasks
