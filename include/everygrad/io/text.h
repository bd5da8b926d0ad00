// Text files and tokenizers.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct Text {
  /// The text as UTF-8, without a byte order mark, and with line endings converted to "\n".
  std::string text;
  /// The file's encoding: "UTF-8", "UTF-16" or "UTF-32" if it has a byte order mark, and otherwise the one requested.
  std::string encoding;
};

struct TextOptions {
  /// The encoding of a file without a byte order mark, such as "windows-1252" or "shift_jis". Defaults to strict UTF-8.
  std::optional<std::string> encoding = {};
};

/// Decodes a text file.
Text read_text(std::span<const std::byte> bytes, const TextOptions& options = {});

/// Converts between text and token ids.
class Tokenizer {
 public:
  /// Returns the token ids of `text`, including any special tokens that the post-processor adds.
  std::vector<int64_t> encode(std::string_view text) const;
  /// Returns the text of `tokens`. Bytes that are not valid UTF-8 become U+FFFD.
  std::string decode(const std::vector<int64_t>& tokens) const;
  /// Returns the largest token id plus 1.
  int64_t vocab_size() const;
  /// Returns the first of `eos_token_ids`, if there is one.
  std::optional<int64_t> eos_token_id() const;
  /// Returns the end-of-sequence token ids from the model's configuration, or else the id of "<|endoftext|>".
  std::vector<int64_t> eos_token_ids() const;
  /// Returns the contents of a tokenizer.json file for this tokenizer.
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

/// Reads a Hugging Face tokenizer.json that uses byte-pair encoding, as GPT-2 does.
Tokenizer load_tokenizer(std::span<const std::byte> bytes);
/// Returns a tokenizer with one token for each distinct character in `text`, ordered by code point.
Tokenizer character_tokenizer(std::string_view text);

}  // namespace everygrad::io
