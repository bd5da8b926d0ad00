// Runs the stages of a tokenizer (stages.h) that come before the post-processor.
#pragma once

#include <string_view>
#include <vector>

#include "tokenizers/stages.h"

namespace everygrad::io::tokenizers {

struct Encoding {
  /// A position after an added token. The text on each side of it is encoded on its own.
  struct Cut {
    size_t byte;
    size_t token;
  };

  std::vector<int32_t> ids;
  std::vector<Cut> cuts;
};

/// Throws if the text is not UTF-8.
Encoding encode_piece(const Tokenizer::Stages& stages, TextPiece piece);

}  // namespace everygrad::io::tokenizers
