// The first stage of a tokenizer, which rewrites the text, for example into lower case.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::io::tokenizers {

class Normalizer {
 public:
  virtual ~Normalizer() = default;

  /// Returns the normalized text, as a view of either `text` or `buffer`, so that unchanged text is not copied.
  /// `text` may itself be a view of `buffer`.
  virtual std::string_view normalize(std::string_view text, std::string& buffer) const = 0;
};

}  // namespace everygrad::io::tokenizers
