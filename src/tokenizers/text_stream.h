// Decodes generated tokens one at a time.
#pragma once

#include <string>
#include <vector>

#include "everygrad/io/text.h"

namespace everygrad::io {

/// Gives out text as soon as it is certain. It holds back a character whose bytes are incomplete, and text that may be
/// the beginning of a stop string.
class TextStream {
 public:
  /// `prompt` is the tokens that come before. The text ends before any of `end_tokens` or `stop_strings`.
  TextStream(Tokenizer tokenizer, std::span<const int32_t> prompt, std::vector<int64_t> end_tokens,
             std::vector<std::string> stop_strings);

  /// Takes the next token, and returns the text that is now certain.
  std::string push(int64_t token);
  /// Ends the text, and returns what was held back.
  std::string finish();

  bool has_ended() const { return has_ended_; }
  /// All that has been returned so far.
  std::string text() const { return text_.substr(0, given_); }

 private:
  std::string take_certain_text();

  Tokenizer tokenizer_;
  std::vector<int64_t> end_tokens_;
  std::vector<std::string> stop_strings_;
  /// A token's text may depend on the token before, as with the space in front of a word. So this begins with
  /// `decoded_count_` tokens that are already in the text.
  std::vector<int64_t> window_;
  size_t decoded_count_ = 0;
  std::string text_;
  size_t given_ = 0;
  bool has_ended_ = false;
};

}  // namespace everygrad::io
