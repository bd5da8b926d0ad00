// Text files and tokenizers.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "everygrad/io/files.h"
#include "everygrad/tensor.h"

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

struct BatchOptions {
  /// A second text for each of the first, as with a question and its context.
  std::vector<std::string> text_pair = {};
  bool add_special_tokens = true;
  /// Pads each row to the "longest" one, or to "max_length".
  std::string padding = "longest";
  /// Whether to cut a row that is longer than `max_length`. Of two texts, the longer one is cut first.
  bool truncation = false;
  /// Defaults to the tokenizer's `model_max_length`.
  std::optional<int64_t> max_length = {};
  /// "left" or "right". Defaults to the tokenizer's own side.
  std::optional<std::string> padding_side = {};
  /// Rounds the length up, so that batches of similar lengths share their plans.
  int64_t pad_to_multiple_of = 1;
  /// Defaults to the default device.
  std::optional<Device> device = {};
};

/// Three int32 tensors [N, T], under transformers' names.
struct EncodedBatch {
  Tensor input_ids;
  /// 1 for each real token, and 0 for padding.
  Tensor attention_mask;
  /// 1 for the tokens of the second text, if the model tells the two apart.
  Tensor token_type_ids;
};

/// The text of a JSON object, or "" for an empty one. The other languages pass an object or a map.
struct JsonObject {
  std::string json = {};
};

/// One turn of a chat.
struct ChatMessage {
  /// Such as "system", "user" or "assistant".
  std::string role;
  std::string content;
  /// Further fields, such as "tool_calls". The other languages put them beside `role` and `content`.
  JsonObject fields = {};
};

struct ChatOptions {
  /// Whether to end with the beginning of an assistant's turn, so that the model goes on with a reply.
  bool add_generation_prompt = false;
  /// Further variables for the template, such as "tools" or "enable_thinking".
  JsonObject variables = {};
  /// A Jinja template to use in place of the tokenizer's own.
  std::optional<std::string> chat_template = {};
};

struct EncodedChat {
  std::vector<int64_t> input_ids;
  /// 1 for each token that the assistant wrote, with the one that ends its turn, and 0 for the others.
  std::vector<int64_t> assistant_mask;
};

/// Converts between text and token ids.
class Tokenizer {
 public:
  /// Returns the token ids of `text`. By default they include the special tokens that the post-processor adds.
  std::vector<int64_t> encode(std::string_view text, bool add_special_tokens = true) const;
  /// Encodes several texts as tensors, with padding.
  EncodedBatch encode_batch(const std::vector<std::string>& texts, const BatchOptions& options = {}) const;
  /// Returns the text of `tokens`. Bytes that are not valid UTF-8 become U+FFFD.
  std::string decode(const std::vector<int64_t>& tokens, bool skip_special_tokens = false) const;
  /// Returns a chat as the text that the model was trained on. It has its special tokens, so encode it without more.
  std::string apply_chat_template(const std::vector<ChatMessage>& messages, const ChatOptions& options = {}) const;
  /// Returns the tokens of that text, and marks the assistant's.
  EncodedChat encode_chat(const std::vector<ChatMessage>& messages, const ChatOptions& options = {}) const;
  /// Returns the id of a token as the vocabulary spells it, if there is one.
  std::optional<int64_t> token_to_id(std::string_view token) const;
  /// Returns the token that pads a batch, if the tokenizer has one.
  std::optional<int64_t> pad_token_id() const;
  /// Returns the most tokens that the model takes, if the tokenizer's files say.
  std::optional<int64_t> model_max_length() const;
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

/// Reads a Hugging Face tokenizer.json, whose model is BPE, WordPiece or Unigram.
Tokenizer load_tokenizer(std::span<const std::byte> bytes);
/// Returns a tokenizer with one token for each distinct character in `text`, ordered by code point.
Tokenizer character_tokenizer(std::string_view text);

}  // namespace everygrad::io
