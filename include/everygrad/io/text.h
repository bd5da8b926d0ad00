// Text as people save it, and the tokens that a language model sees of it.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct Text {
  /// UTF-8 with no byte order mark, in which every line ends with "\n".
  std::string text;
  /// "UTF-8", "UTF-16" or "UTF-32" after a byte order mark; otherwise the one that it was read in.
  std::string encoding;
};

struct TextOptions {
  /// Of a file with no byte order mark, such as "windows-1252" or "shift_jis". With none, it must be UTF-8.
  std::optional<std::string> encoding = {};
};

/// Decodes a text file.
Text read_text(std::span<const std::byte> bytes, const TextOptions& options = {});

/// Turns text into tokens, and back.
class Tokenizer {
 public:
  /// The tokens of a text, between the special ones that its post-processor adds, if any.
  std::vector<int64_t> encode(std::string_view text) const;
  /// The text of some tokens. Bytes that spell no character become U+FFFD.
  std::string decode(const std::vector<int64_t>& tokens) const;
  /// One more than the largest token.
  int64_t vocab_size() const;
  /// The first of `eos_token_ids`, if there is one.
  std::optional<int64_t> eos_token_id() const;
  /// The tokens that end a text: those that its model's configuration names, or else "<|endoftext|>".
  std::vector<int64_t> eos_token_ids() const;
  /// The text of a tokenizer.json file.
  std::string to_json() const;

  /// Internal.
  struct Stages;
  /// Internal.
  explicit Tokenizer(std::shared_ptr<const Stages> stages) : stages_(std::move(stages)) {}
  /// Internal.
  const Stages& stages() const { return *stages_; }

 private:
  std::shared_ptr<const Stages> stages_;
};

/// Reads Hugging Face's tokenizer.json, of byte pairs as GPT-2's is.
Tokenizer load_tokenizer(std::span<const std::byte> bytes);
/// A tokenizer with one token for each character that occurs in `text`, in the order of their code points.
Tokenizer character_tokenizer(std::string_view text);

}  // namespace everygrad::io
