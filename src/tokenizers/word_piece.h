// WordPiece, the model of BERT. It takes the longest token that begins a word, and then does the same with the rest.
#pragma once

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {

std::unique_ptr<const Model> read_word_piece(const Json& json, ReadContext& context);

}  // namespace everygrad::io::tokenizers
