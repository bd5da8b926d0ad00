// The second stage of a tokenizer, which splits text into words. No token crosses the boundary of a word.
#pragma once

#include <functional>
#include <string_view>

namespace everygrad::io::tokenizers {

class PreTokenizer {
 public:
  /// The view is valid only during the call.
  using OnWord = std::function<void(std::string_view word)>;

  virtual ~PreTokenizer() = default;

  /// Calls `on_word` with each word of `text` in order, spelled as the model's vocabulary spells it.
  virtual void split(std::string_view text, const OnWord& on_word) const = 0;
};

}  // namespace everygrad::io::tokenizers
