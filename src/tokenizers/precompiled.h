// SentencePiece's normalizer, which replaces characters by a table that is stored in the tokenizer's file.
#pragma once

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {

std::unique_ptr<const Normalizer> read_precompiled(const Json& json, ReadContext& context);

}  // namespace everygrad::io::tokenizers
