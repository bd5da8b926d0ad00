#pragma once

#include "everygrad/io/text.h"

namespace everygrad::io {

/// As `load_tokenizer`. `end_tokens`, if given, become its `eos_token_ids`, but for those that it does not have.
Tokenizer read_tokenizer(std::string_view file, const std::optional<std::vector<int64_t>>& end_tokens);

/// Reads the `to_json` that a model file holds. It gives the tokens that the model was trained with, even where the
/// release that wrote the file ignored some of the tokenizer's settings.
Tokenizer load_saved_tokenizer(std::string_view file);

/// As `Tokenizer::encode`, in half of the memory.
std::vector<int32_t> encode_int32(const Tokenizer& tokenizer, std::string_view text);

/// The text of a tokenizer.json, from those of GPT-2's older files, vocab.json and merges.txt. `added_tokens` is a JSON
/// list, in the form that tokenizer.json has.
std::string tokenizer_file_from_parts(std::string_view vocabulary, std::string_view merges,
                                      std::string_view added_tokens = "[]");

}  // namespace everygrad::io
