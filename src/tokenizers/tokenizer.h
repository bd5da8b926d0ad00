// The tokenizer functions that other layers use, beside the public ones in everygrad/io/text.h.
#pragma once

#include "everygrad/io/text.h"

namespace everygrad::io {

/// Like `load_tokenizer`. If `end_tokens` is given, those of them that are in the vocabulary become `eos_token_ids`.
Tokenizer read_tokenizer(std::string_view file, const std::optional<std::vector<int64_t>>& end_tokens);

/// Reads the `to_json` text that a model file stores. The result gives the ids that the model was trained with, even if
/// the release that wrote the file ignored some of the tokenizer's settings.
Tokenizer load_saved_tokenizer(std::string_view file);

/// Like `Tokenizer::encode`, but the result takes half the memory.
std::vector<int32_t> encode_int32(const Tokenizer& tokenizer, std::string_view text);

/// Converts GPT-2's older files, vocab.json and merges.txt, to the text of a tokenizer.json. `added_tokens` is a JSON
/// list in the form that tokenizer.json uses.
std::string tokenizer_file_from_parts(std::string_view vocabulary, std::string_view merges,
                                      std::string_view added_tokens = "[]");

}  // namespace everygrad::io
