// What a tokenizer is made of. tokenizer_file.cpp reads it, and tokenizer.cpp encodes and decodes with it.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "everygrad/io/text.h"
#include "tokenizers/added_tokens.h"

namespace everygrad::io {

struct Tokenizer::Vocabulary {
  struct Merge {
    int32_t rank;
    int32_t token;
  };

  static uint64_t pair_key(int32_t left, int32_t right) {
    return static_cast<uint64_t>(left) << 32 | static_cast<uint32_t>(right);
  }

  /// The text of its tokenizer.json.
  std::string source;

  /// The text is cut at the tokens of the first set, what lies between them at those of the next, and so on.
  std::vector<AddedTokens> added;
  /// Whether a word begins as a token for each of its bytes, and not for each of its characters.
  bool is_of_bytes = false;
  /// Whether the text between added tokens is split into words as GPT-2 splits it. Otherwise it is one word.
  bool splits_words = false;
  /// The token of each byte, or of each character.
  std::unordered_map<char32_t, int32_t> symbols;
  /// The token for a symbol that has none, and whether one such token serves several symbols in a row.
  std::optional<int32_t> unknown;
  bool fuses_unknown = false;
  /// The words that are one token whatever the merges would make of them, by their bytes.
  std::unordered_map<std::string, int32_t> whole_words;
  /// By the `pair_key` of the two tokens that each joins.
  std::unordered_map<uint64_t, Merge> merges;
  /// The special tokens that go before and after every text.
  std::vector<int32_t> prefix;
  std::vector<int32_t> suffix;

  /// The bytes of each token.
  std::vector<std::string> texts;
  std::vector<int64_t> end_tokens;
};

}  // namespace everygrad::io
