// The stage of a tokenizer that turns tokens back into text, by undoing the pre-tokenizer's spelling.
#pragma once

#include <vector>

#include "tokenizers/vocabulary.h"

namespace everygrad::io::tokenizers {

class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Rewrites `tokens` so that their concatenation is the decoded text. That text may be invalid UTF-8.
  virtual void decode(std::vector<Token>& tokens) const = 0;
};

}  // namespace everygrad::io::tokenizers
