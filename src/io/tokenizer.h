#pragma once

#include "everygrad/io/text.h"

namespace everygrad::io {

/// GPT-2's tokenizer, from the texts of its older files, vocab.json and merges.txt.
Tokenizer tokenizer_from_parts(std::string_view vocabulary, std::string_view merges);

}  // namespace everygrad::io
