// The tokenizer functions that other layers use, beside the public ones in everygrad/io/text.h.
#pragma once

#include "everygrad/io/text.h"
#include "io/json_fwd.h"

namespace everygrad::io {

/// Like `load_tokenizer`. If `end_tokens` is given, those of them that are in the vocabulary become `eos_token_ids`.
/// `config` is the content of tokenizer_config.json.
Tokenizer read_tokenizer(std::string_view file, const std::optional<std::vector<int64_t>>& end_tokens,
                         const Json* config = nullptr);

/// Reads the `to_json` text that a model file stores. The result gives the ids that the model was trained with, even if
/// the release that wrote the file ignored some of the tokenizer's settings.
Tokenizer load_saved_tokenizer(std::string_view file);

/// Like `Tokenizer::encode`, but the result takes half the memory.
std::vector<int32_t> encode_int32(const Tokenizer& tokenizer, std::string_view text, bool add_special_tokens = true);

/// Returns the id of the special token that tokenizer_config.json has under a name such as "bos_token".
std::optional<int64_t> special_token_id(const Tokenizer& tokenizer, std::string_view name);

/// Returns tokenizer.json and tokenizer_config.json, as transformers reads them.
Files tokenizer_files(const Tokenizer& tokenizer);

/// Converts GPT-2's older files, vocab.json and merges.txt, to the text of a tokenizer.json. `added_tokens` is a JSON
/// list in the form that tokenizer.json uses.
std::string tokenizer_file_from_parts(std::string_view vocabulary, std::string_view merges,
                                      std::string_view added_tokens = "[]");
/// The same for BERT's older file, vocab.txt. `config` is the content of tokenizer_config.json.
std::string tokenizer_file_from_word_pieces(std::string_view vocabulary, const Json& config, const Json& added_tokens);

}  // namespace everygrad::io
