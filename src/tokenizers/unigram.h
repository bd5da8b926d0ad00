// Unigram, the model of SentencePiece. Each token has a log probability, and a word is split into the likeliest tokens.
#pragma once

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {

std::unique_ptr<const Model> read_unigram(const Json& json, ReadContext& context);

}  // namespace everygrad::io::tokenizers
