// Files of chats, on which a language model is fine-tuned. docs/data.md lists the forms that they may have.
#pragma once

#include <memory>

#include "everygrad/io/text.h"

namespace everygrad::io {

/// Chats whose answers a model should learn, or pairs of a better and a worse answer.
class Chats {
 public:
  /// Returns the number of chats.
  int64_t size() const;
  /// Returns true if each has a chosen and a rejected answer.
  bool has_pairs() const;

  /// Internal.
  struct Chat;
  /// Internal.
  explicit Chats(std::shared_ptr<const std::vector<Chat>> list) : list_(std::move(list)) {}
  /// Internal.
  const std::vector<Chat>& list() const { return *list_; }

 private:
  std::shared_ptr<const std::vector<Chat>> list_;
};

/// Reads JSON Lines, or a JSON list. Each object has `messages`, or `prompt` and `completion`, or `instruction` and
/// `output`, or `chosen` and `rejected`.
Chats read_chats(std::span<const std::byte> bytes, const TextOptions& options = {});

}  // namespace everygrad::io
