// The second stage of a tokenizer, which splits text into words. No token crosses the boundary of a word.
#pragma once

#include <functional>
#include <string_view>

namespace everygrad::io::tokenizers {

/// A part of the text that is being encoded.
struct TextPiece {
  std::string_view text;
  /// Whether nothing comes before it, not even an added token.
  bool is_at_start;
};

class PreTokenizer {
 public:
  /// The word's text is valid only during the call.
  using OnWord = std::function<void(TextPiece word)>;

  virtual ~PreTokenizer() = default;

  /// Calls `on_word` with each word of `piece` in order, spelled as the model's vocabulary spells it. Neither `piece`
  /// nor any word is empty.
  virtual void split(TextPiece piece, const OnWord& on_word) const = 0;
};

}  // namespace everygrad::io::tokenizers
