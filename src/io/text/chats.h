// The contents of Chats.
#pragma once

#include "everygrad/io/chats.h"
#include "io/text/json_records.h"

namespace everygrad::io {

struct Chats::Chat {
  /// Its line in the file, or its place in the file's list.
  uint32_t number;
  /// They end with an answer: the chosen one, if there are two.
  std::vector<ChatMessage> messages;
  /// The same chat with the rejected answer, if there is one.
  std::vector<ChatMessage> rejected = {};
  /// For the chat template.
  JsonObject variables = {};
};

/// Reads a list of messages.
std::vector<ChatMessage> read_messages(const JsonRecord& list);

/// Whether a text begins with a chat in one of the forms that `read_chats` takes.
bool is_chats(std::string_view text);

}  // namespace everygrad::io
